package acct.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** A folder in which a test builds programs and runs the packaged acct, as a user does. */
final class Workspace {
    static final Path HOME = Path.of(System.getProperty("acct.home")).normalize();
    static final Path TESTDATA = HOME.resolve("testdata");

    static {
        // Maven has just packaged acct. Without this stamp the launcher would run it again, under the running tests.
        try {
            Files.writeString(HOME.resolve("cli/target/built"), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    final Path folder;
    private final Map<String, String> environment = new HashMap<>(Map.of("ACC_DEVICE_TYPE", "host"));

    private List<String> analyzers = List.of();
    private String compilers = "";

    record Result(int status, String out, String err) {
        Result succeeded() {
            assertThat(status).as(out + err).isZero();
            return this;
        }
    }

    Workspace(Path folder) {
        try {
            this.folder = folder.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Limits what {@link #analyze} and {@link #check} run, for tests that list every finding. */
    Workspace analyzers(String... options) {
        analyzers = List.of(options);
        return this;
    }

    Workspace env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Copies a file of testdata/ here, and returns its name. */
    String copy(String fromTestdata) throws IOException {
        Path source = TESTDATA.resolve(fromTestdata);
        Files.copy(source, folder.resolve(source.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        return source.getFileName().toString();
    }

    void assumeInstalled(String tool) throws IOException {
        assumeTrue(run("sh", "-c", "command -v " + tool).status() == 0, tool + " is not installed");
    }

    /** The compiler's option for the CUDA toolkit's headers; skips the test unless they include this one. */
    static String cudaIncludes(String header) {
        Path include = Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"), "include");
        assumeTrue(Files.exists(include.resolve(header)), "needs hardware: the CUDA toolkit's headers");
        return "-I" + include;
    }

    /** Builds with Debian's GCC for 12, and for 15 with conda-forge's, which has no offload targets. */
    Workspace gcc(int version) {
        compilers = version == 15 ? HOME.resolve("target/gcc-15/bin") + "/" : "";
        return this;
    }

    String compilerFor(String source) throws IOException {
        String name = source.matches("(?i).*\\.f\\d*") ? "gfortran" : source.endsWith(".cpp") ? "g++" : "gcc";
        assumeInstalled(compilers + name);
        return compilers + name;
    }

    /** Builds ./app for the CPU with -O1 -g; further arguments can override that. */
    void build(String source, String... more) throws IOException {
        String compiler = compilerFor(source);
        List<String> command =
                new ArrayList<>(List.of(compiler, "-O1", "-g", "-fopenacc", "-foffload=disable", source, "-o", "app"));
        command.addAll(List.of(more));
        run(command.toArray(String[]::new)).succeeded();
    }

    /** Builds, records and analyzes a program's text. */
    Findings check(String name, String text, String... compilerArguments) throws IOException {
        write(name, text);
        build(name, compilerArguments);
        record();
        return analyze();
    }

    Result record(String... arguments) throws IOException {
        return acct(Stream.concat(Stream.of("record", "--", "./app"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    Findings analyze(String... arguments) throws IOException {
        Result result = acct(Stream.of(List.of("analyze", "--format", "json"), analyzers, List.of(arguments))
                .flatMap(List::stream)
                .toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isIn(0, 1, 3);
        return new Findings(JsonParser.parseString(result.out()).getAsJsonObject());
    }

    Result acct(String... arguments) throws IOException {
        return run(Stream.concat(Stream.of(HOME.resolve("acct").toString()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    Result run(String... command) throws IOException {
        Path out = Files.createTempFile("acct", ".out");
        Path err = Files.createTempFile("acct", ".err");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.matches("(ACCT?|SLURM|PMIX?|OMPI)_.*|LD_PRELOAD|JAVA_TOOL_OPTIONS"));
        builder.environment().putAll(environment);
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ends", builder.command())
                    .isTrue();
            return new Result(
                    process.exitValue(),
                    new String(Files.readAllBytes(out), UTF_8),
                    new String(Files.readAllBytes(err), UTF_8));
        } catch (InterruptedException e) {
            throw new InterruptedIOException(e.toString());
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** Runs a query in plain DuckDB, in which a name in braces stands for that table of raw.acct. A row is one string. */
    List<String> query(String sql) throws SQLException {
        String files = Matcher.quoteReplacement(folder.resolve("raw.acct").toString());
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result =
                        statement.executeQuery(sql.replaceAll("\\{(\\w+)}", "'" + files + "/$1/*.parquet'"))) {
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(String.valueOf(result.getObject(column)));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }
}
