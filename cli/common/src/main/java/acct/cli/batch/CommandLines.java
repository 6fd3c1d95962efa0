package acct.cli.batch;

import acct.cli.render.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** How acct reads its arguments and reports failure, on one machine as on Spark. */
public final class CommandLines {
    private CommandLines() {}

    public static CommandLine configure(CommandLine line, Terminal terminal) {
        return line.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((problem, all) -> usageError(terminal, problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> ExitStatus.failure(terminal, problem));
    }

    private static int usageError(Terminal terminal, ParameterException problem) {
        terminal.message(String.valueOf(problem.getMessage()));
        CommandLine.UnmatchedArgumentException.printSuggestions(problem, terminal.err());
        terminal.message("see `" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help`");
        return ExitStatus.BAD_INPUT;
    }
}
