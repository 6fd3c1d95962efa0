package acct.cli;

import acct.formats.Scheduler;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** `convert` and `analyze` for a program that runs their tasks elsewhere, as the job for Spark does. */
public final class Embedded {
    private Embedded() {}

    /**
     * Runs a command, and returns its exit status.
     *
     * @param paths turns an argument into a path, of any file system
     */
    public static int run(
            Scheduler scheduler, Function<String, Path> paths, PrintWriter out, PrintWriter err, String... arguments) {
        Terminal terminal = new Terminal(out, err, false, false);
        CommandLine line = new CommandLine(CommandSpec.create().name("acct-spark.jar"))
                .addSubcommand("convert", new ConvertCommand(terminal, scheduler))
                .addSubcommand("analyze", new AnalyzeCommand(terminal, scheduler))
                .registerConverter(Path.class, paths::apply);
        int status = Acct.configure(line, terminal).execute(arguments);
        terminal.flush();
        return status;
    }
}
