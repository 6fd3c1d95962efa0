package acct.formats;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure of the storage or the network, which says nothing about the file. Another try may succeed. */
public final class StorageException extends IOException {
    private static final long serialVersionUID = 1;

    public StorageException(String message, Throwable cause) {
        super(message, cause);
    }

    static boolean caused(@Nullable Throwable failure) {
        return failure != null && (failure instanceof StorageException || caused(failure.getCause()));
    }
}
