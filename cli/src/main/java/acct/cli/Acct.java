package acct.cli;

import acct.analyzers.Words;
import acct.formats.Scheduler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line's entry. */
@Command(
        name = "acct",
        synopsisSubcommandLabel = "COMMAND",
        header = "acct checks runs of OpenACC programs, on a GPU or on any CPU.%n",
        description = {
            "",
            "Build with -g -fopenacc, then:",
            "  acct check -- ./app              record a run and report what is wrong",
            "or, in two steps and perhaps on two machines:",
            "  acct record -- mpirun ./app      writes raw.bin",
            "  acct analyze                     reads it",
            "`acct demo` shows an example, and `acct COMMAND --help` the options.",
            "",
        },
        commandListHeading = "%nCommands:%n",
        footer =
                "%nExit status: 1 for findings or damage, 2 for bad usage or unreadable input,%n3 for an incomplete recording.",
        usageHelpWidth = 80)
public final class Acct implements Callable<Integer> {
    static final int FINDINGS = 1;
    static final int BAD_INPUT = 2;
    static final int INCOMPLETE = 3;
    private static final int BUG = 70;

    static final List<String> COMMANDS = List.of(
            "check",
            "cc",
            "record",
            "analyze",
            "convert",
            "sql",
            "repl",
            "report",
            "diff",
            "export",
            "explain",
            "info",
            "dump",
            "verify",
            "calibrate",
            "doctor",
            "demo");

    @Spec
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", description = "Show the version.")
    boolean version;

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.system();
        int status = run(terminal, arguments);
        terminal.flush();
        System.exit(status);
    }

    static int run(Terminal terminal, String... arguments) {
        // Reading a command's annotations takes time, so only the one that was named is set up.
        boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
        List<String> unnamed = List.of(arguments).equals(List.of("--version")) ? List.of() : COMMANDS;
        try {
            return commandLine(terminal, named ? List.of(arguments[0]) : unnamed)
                    .execute(arguments);
        } catch (OutOfMemoryError e) {
            terminal.message("this input needs more than "
                    + Words.bytes(Runtime.getRuntime().maxMemory())
                    + " of memory; allow more with ACCT_JAVA_OPTIONS=-XmxSIZE");
            return BAD_INPUT;
        }
    }

    static CommandLine commandLine(Terminal terminal, List<String> commands) {
        CommandLine line = new CommandLine(new Acct());
        for (String name : commands) {
            CommandLine command = new CommandLine(command(name, terminal));
            line.addSubcommand(name, command.setStopAtPositional(name.equals("check")));
        }

        return configure(line.registerConverter(Path.class, Arguments::path), terminal);
    }

    static CommandLine configure(CommandLine line, Terminal terminal) {
        return line.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((problem, all) -> usageError(terminal, problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> failure(terminal, problem));
    }

    private static Object command(String name, Terminal terminal) {
        return switch (name) {
            case "check" -> new CheckCommand(terminal);
            case "record" -> new RecordCommand();
            case "cc" -> new CcCommand();
            case "analyze" -> new AnalyzeCommand(terminal, Scheduler.LOCAL);
            case "convert" -> new ConvertCommand(terminal, Scheduler.LOCAL);
            case "sql" -> new SqlCommand(terminal);
            case "repl" -> new ReplCommand(terminal);
            case "report" -> new ReportCommand(terminal);
            case "diff" -> new DiffCommand(terminal);
            case "export" -> new ExportCommand(terminal);
            case "explain" -> new ExplainCommand(terminal);
            case "info" -> new InfoCommand(terminal);
            case "dump" -> new DumpCommand(terminal);
            case "verify" -> new VerifyCommand(terminal);
            case "calibrate" -> new CalibrateCommand(terminal);
            case "doctor" -> new DoctorCommand(terminal);
            case "demo" -> new DemoCommand(terminal);
            default -> throw new IllegalArgumentException(name);
        };
    }

    @Override
    public Integer call() {
        if (version) {
            spec.commandLine()
                    .getOut()
                    .println("acct " + Acct.class.getPackage().getImplementationVersion());
        } else {
            spec.commandLine().usage(spec.commandLine().getOut());
        }
        return 0;
    }

    private static int usageError(Terminal terminal, ParameterException problem) {
        terminal.message(String.valueOf(problem.getMessage()));
        CommandLine.UnmatchedArgumentException.printSuggestions(problem, terminal.err());
        terminal.message("see `" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help`");
        return BAD_INPUT;
    }

    static int failure(Terminal terminal, Exception problem) {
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
