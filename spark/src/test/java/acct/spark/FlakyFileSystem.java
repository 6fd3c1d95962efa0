package acct.spark;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.TaskContext;

/** Local files as flaky:/PATH. A task's first attempt cannot open a file, and its second tears those that it writes. */
public final class FlakyFileSystem extends RawLocalFileSystem {
    private static boolean isAttempt(int number) {
        return TaskContext.get() != null && TaskContext.get().attemptNumber() == number;
    }

    @Override
    public URI getUri() {
        return URI.create("flaky:///");
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        if (isAttempt(0)) {
            throw new IOException("the network is down");
        }
        return super.open(file, bufferSize);
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path file, boolean append, FsPermission permission)
            throws IOException {
        OutputStream whole = super.createOutputStreamWithMode(file, append, permission);
        return !isAttempt(1)
                ? whole
                : new FilterOutputStream(whole) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        whole.write(bytes, offset, length / 2);
                        throw new IOException("the network is down again");
                    }
                };
    }

    /** Hadoop would start chmod for each file. */
    @Override
    public void setPermission(Path file, FsPermission permission) {}
}
