package acct.cli.sql;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.InvalidArrowFileException;

/** Arrow's two IPC formats. A query that fails leaves neither with an end marker. */
public final class ArrowOutput {
    private static final Map<String, String> MARK = Map.of("created_by", "acct");

    private ArrowOutput() {}

    public static void stream(QueryResult result, OutputStream out) throws IOException {
        ArrowReader reader = result.reader();
        copy(result, new ArrowStreamWriter(reader.getVectorSchemaRoot(), reader, Channels.newChannel(out)));
    }

    public static void file(QueryResult result, FileChannel out) throws IOException {
        ArrowReader reader = result.reader();
        copy(result, new ArrowFileWriter(reader.getVectorSchemaRoot(), reader, out, MARK));
    }

    /** Whether {@link #file} wrote it. */
    static boolean isOwn(Path file) throws IOException {
        try (ArrowFileReader reader = new ArrowFileReader(FileChannel.open(file), ArrowMemory.allocator())) {
            reader.initialize();
            return MARK.equals(reader.getMetaData());
        } catch (InvalidArrowFileException | IndexOutOfBoundsException | IllegalArgumentException e) {
            return false;
        }
    }

    private static void copy(QueryResult result, ArrowWriter writer) throws IOException {
        writer.start();
        while (result.nextBatch()) {
            writer.writeBatch();
        }
        writer.end();
    }
}
