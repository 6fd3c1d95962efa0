package acct.cli.commands;

import acct.formats.InputException;
import acct.formats.UserPaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts other programs on the user's terminal. */
final class Subprocesses {
    private Subprocesses() {}

    /** Runs the collector's launcher, and returns the recorded program's exit status. */
    static int record(List<String> arguments) throws IOException, InterruptedException {
        return record(arguments, false, Map.of()).waitFor();
    }

    static Process record(List<String> arguments, boolean outputToStandardError, Map<String, String> variables)
            throws IOException {
        String launcher = System.getProperty("acct.record");
        if (launcher == null) {
            throw new InputException("the collector's place is not known; start acct through its `acct` script");
        }
        List<String> command =
                new ArrayList<>(outputToStandardError ? List.of("/bin/sh", "-c", "exec \"$@\" >&2", "sh") : List.of());
        command.add(launcher);
        command.addAll(arguments);
        return start(command, variables);
    }

    static int run(List<String> command) throws IOException, InterruptedException {
        return start(command, Map.of()).waitFor();
    }

    private static Process start(List<String> command, Map<String, String> variables) throws IOException {
        boolean garbled = command.stream().anyMatch(UserPaths::isGarbled);
        ProcessBuilder builder = new ProcessBuilder(garbled ? throughShell(command) : command).inheritIO();
        builder.environment().putAll(variables);
        // The launcher changes the locale for Java alone, which needs UTF-8 to open every file name.
        String usersLocale = System.getProperty("acct.lc_all");
        if (usersLocale != null) {
            builder.environment().compute("LC_ALL", (name, ours) -> usersLocale.isEmpty() ? null : usersLocale);
        }
        return builder.start();
    }

    /** Java can pass only UTF-8, so the shell spells the other words from their bytes. */
    private static List<String> throughShell(List<String> command) {
        StringBuilder script = new StringBuilder("exec");
        for (int i = 0; i < command.size(); i++) {
            if (UserPaths.isGarbled(command.get(i))) {
                script.append(" \"$(printf '");
                for (byte each : RawArguments.bytes(command.get(i))) {
                    script.append('\\').append(Integer.toOctalString(each & 0xff));
                }
                script.append("')\"");
            } else {
                script.append(" \"${").append(i + 1).append("}\"");
            }
        }
        return Stream.concat(Stream.of("/bin/sh", "-c", script.toString(), "sh"), command.stream())
                .toList();
    }
}
