package acct.formats;

import java.io.IOException;

/** Input that acct cannot use. The message is one line for the user: what failed, where, and what to do next. */
public final class InputException extends IOException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
