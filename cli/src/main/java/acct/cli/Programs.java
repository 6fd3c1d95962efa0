package acct.cli;

import acct.formats.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Starts other programs on the user's terminal. */
final class Programs {
    private Programs() {}

    /** Runs the collector's launcher, and returns the recorded program's exit status. */
    static int record(List<String> arguments, boolean outputToStandardError) throws IOException, InterruptedException {
        String launcher = System.getProperty("acct.record");
        if (launcher == null) {
            throw new InputException("the collector's place is not known; start acct through its `acct` script");
        }
        List<String> command =
                new ArrayList<>(outputToStandardError ? List.of("/bin/sh", "-c", "exec \"$@\" >&2", "sh") : List.of());
        command.add(launcher);
        command.addAll(arguments);
        return run(command);
    }

    static int run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        // The launcher changes the locale for Java alone, which needs UTF-8 to open every file name.
        String usersLocale = System.getProperty("acct.lc_all");
        if (usersLocale != null) {
            builder.environment().compute("LC_ALL", (name, ours) -> usersLocale.isEmpty() ? null : usersLocale);
        }
        return builder.start().waitFor();
    }
}
