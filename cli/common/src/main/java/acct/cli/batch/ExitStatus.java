package acct.cli.batch;

import acct.cli.render.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** What acct exits with, unless that is 0 or a checked program's own status. */
public final class ExitStatus {
    public static final int FINDINGS = 1;
    public static final int BAD_INPUT = 2;
    static final int INCOMPLETE = 3;
    private static final int BUG = 70;

    private ExitStatus() {}

    /** Tells the user what went wrong, and returns the status for it. */
    public static int failure(Terminal terminal, Exception problem) {
        Exception cause = problem instanceof UncheckedIOException wrapped ? wrapped.getCause() : problem;
        if (cause instanceof IOException failure) {
            terminal.message(describe(failure));
            return BAD_INPUT;
        }
        terminal.message("this is a bug in acct; please report it with the lines below");
        problem.printStackTrace(terminal.err());
        return BUG;
    }

    private static String describe(IOException problem) {
        if (problem instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        } else if (problem instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        } else if (problem instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " exists and is in the way";
        }
        return String.valueOf(problem.getMessage());
    }
}
