package acct.cli.sql;

import java.io.IOException;

/** DuckDB's own account of a failure, which may take several lines to point at the mistake. */
public final class QueryException extends IOException {
    private static final long serialVersionUID = 1;

    QueryException(Exception cause) {
        super(unwrap(String.valueOf(cause.getMessage())), cause);
    }

    /** Arrow wraps a failure that comes after the first rows. */
    private static String unwrap(String message) {
        return message.replaceFirst("(?s)^.*?CDataJniException\\{errno=-?\\d+, message=(.*)}$", "$1");
    }
}
