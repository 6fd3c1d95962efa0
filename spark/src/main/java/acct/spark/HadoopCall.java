package acct.spark;

import acct.formats.InputException;
import acct.formats.StorageException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.security.AccessControlException;

/** An operation of one of Hadoop's file systems. */
interface HadoopCall<T> {
    T run(org.apache.hadoop.fs.Path path) throws IOException;

    /**
     * Tells what is wrong with a file from a failure of the storage. That one is unchecked, or {@link Files#exists}
     * would take it for a missing file.
     */
    static <T> T on(Path path, HadoopCall<T> call) throws IOException {
        try {
            return call.run(((HadoopPath) path).toHadoop());
        } catch (FileNotFoundException e) {
            throw causedBy(e, new NoSuchFileException(path.toString()));
        } catch (AccessControlException | AccessDeniedException e) {
            throw causedBy(e, new AccessDeniedException(path.toString()));
        } catch (ChecksumException | BlockMissingException e) {
            throw new InputException(path + " is damaged: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(new StorageException("cannot reach " + path + ": " + e.getMessage(), e));
        }
    }

    private static IOException causedBy(IOException cause, IOException failure) {
        failure.initCause(cause);
        return failure;
    }
}
