package acct.cli.commands;

import acct.analyzers.Words;
import acct.cli.batch.AnalyzeCommand;
import acct.cli.batch.CommandLines;
import acct.cli.batch.ConvertCommand;
import acct.cli.batch.ExitStatus;
import acct.cli.render.Terminal;
import acct.cli.sql.RewrittenDataset;
import acct.formats.Scheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
            return ExitStatus.BAD_INPUT;
        }
    }

    public static CommandLine commandLine(Terminal terminal, List<String> commands) {
        CommandLine line = new CommandLine(new Acct());
        for (String name : commands) {
            CommandLine command = new CommandLine(command(name, terminal));
            line.addSubcommand(name, command.setStopAtPositional(name.equals("check")));
        }

        return CommandLines.configure(line.registerConverter(Path.class, RawArguments::path), terminal);
    }

    private static Object command(String name, Terminal terminal) {
        return switch (name) {
            case "check" -> new CheckCommand(terminal);
            case "record" -> new RecordCommand();
            case "cc" -> new CcCommand();
            case "analyze" -> new AnalyzeCommand(terminal, Scheduler.LOCAL);
            case "convert" -> new ConvertCommand(terminal, Scheduler.LOCAL, RewrittenDataset::convert);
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
}
