package acct.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.batch.AnalyzeCommand;
import acct.cli.batch.CommandLines;
import acct.cli.batch.ConvertCommand;
import acct.cli.batch.ExitStatus;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.Scheduler;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The entry for spark-submit: {@code [--results FILE] convert|analyze ...}, with the options of the command line. */
public final class Main {
    /** How results begin, in any format. */
    private static final Pattern RESULTS = Pattern.compile(
            "$|(error|warning|note)\\[|no findings|(waits|lines|errors|counters|data|kernels)\\n  |\\{\\s+\"(findings\"|\\$schema\": \"https://docs.oasis-open.org/sarif)");

    private Main() {}

    public static void main(String[] arguments) {
        int status;
        try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "acct"))) {
            status = run(
                    new SparkScheduler(spark),
                    new Locations(spark.hadoopConfiguration()),
                    writer(System.out),
                    writer(System.err),
                    arguments);
        }
        // A cluster manager takes a driver that exits by itself for one that has failed.
        if (status != 0) {
            System.exit(status);
        }
    }

    static int run(
            Scheduler scheduler, Locations locations, PrintWriter standardOut, PrintWriter err, String... arguments) {
        if (arguments.length < 2 || !arguments[0].equals("--results")) {
            return execute(scheduler, locations, standardOut, err, arguments);
        }
        try (PrintWriter out = writer(replace(locations.path(arguments[1])))) {
            int status = execute(scheduler, locations, out, err, Arrays.copyOfRange(arguments, 2, arguments.length));
            out.close();
            if (out.checkError()) {
                throw new IOException("the storage failed");
            }
            return status;
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            err.println(
                    "acct: cannot write " + arguments[1] + ": " + (e instanceof InputException ? e.getMessage() : e));
            err.flush();
            return ExitStatus.BAD_INPUT;
        }
    }

    private static int execute(
            Scheduler scheduler, Locations locations, PrintWriter out, PrintWriter err, String... arguments) {
        Terminal terminal = new Terminal(out, err, false, false);
        CommandLine line = new CommandLine(CommandSpec.create().name("acct-spark.jar"))
                .addSubcommand("convert", new ConvertCommand(terminal, scheduler, null))
                .addSubcommand("analyze", new AnalyzeCommand(terminal, scheduler))
                .registerConverter(Path.class, locations::path);
        int status = CommandLines.configure(line, terminal).execute(arguments);
        terminal.flush();
        return status;
    }

    private static OutputStream replace(Path results) throws IOException {
        if (Files.isRegularFile(results)) {
            try (InputStream earlier = Files.newInputStream(results)) {
                if (!RESULTS.matcher(new String(earlier.readNBytes(80), UTF_8)).lookingAt()) {
                    throw new InputException(
                            "it exists and holds no results of acct's; remove it, or name another file");
                }
            }
        }
        return Files.newOutputStream(results);
    }

    private static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
    }
}
