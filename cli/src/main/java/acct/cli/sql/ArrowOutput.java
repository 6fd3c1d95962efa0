package acct.cli.sql;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;

/** Arrow's two IPC formats. A query that fails leaves neither with an end marker. */
public final class ArrowOutput {
    private ArrowOutput() {}

    public static void stream(Result result, OutputStream out) throws IOException {
        ArrowReader reader = result.reader();
        copy(result, new ArrowStreamWriter(reader.getVectorSchemaRoot(), reader, Channels.newChannel(out)));
    }

    public static void file(Result result, FileChannel out) throws IOException {
        ArrowReader reader = result.reader();
        copy(result, new ArrowFileWriter(reader.getVectorSchemaRoot(), reader, out));
    }

    private static void copy(Result result, ArrowWriter writer) throws IOException {
        writer.start();
        while (result.nextBatch()) {
            writer.writeBatch();
        }
        writer.end();
    }
}
