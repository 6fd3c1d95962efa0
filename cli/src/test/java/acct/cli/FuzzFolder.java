package acct.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import acct.cli.commands.Acct;
import acct.cli.render.Terminal;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.imports.Import;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** A scratch folder in which acct's commands run in this JVM, and let every exception through. */
final class FuzzFolder {
    final Path testdata;
    private final Path folder;

    FuzzFolder(Path folder, Path testdata) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.testdata = testdata;
    }

    Path write(String name, byte[] content) throws IOException {
        return Files.write(folder.resolve(name), content);
    }

    String acct(String command, Object... arguments) throws Exception {
        StringWriter text = new StringWriter();
        PrintWriter both = new PrintWriter(text);
        String[] words = Stream.concat(Stream.of(command), Stream.of(arguments))
                .map(String::valueOf)
                .toArray(String[]::new);
        CommandSpec parsed = Acct.commandLine(new Terminal(both, both, false, false), List.of(command))
                .parseArgs(words)
                .subcommand()
                .commandSpec();
        ((Callable<?>) parsed.userObject()).call();
        return text.toString();
    }

    String convertAndUse(Path file, byte[] input) throws Exception {
        Path dataset = folder.resolve("raw.acct");
        return acct("convert", file, "-o", dataset, "--source-root", testdata.resolve("imports")) + use(dataset, input);
    }

    String importAndUse(Import foreign, byte[] input) throws Exception {
        return use(
                foreign.convert(folder.resolve("raw.acct"), testdata.resolve("imports"))
                        .folder(),
                input);
    }

    /** All commands for every input would be slow, so its length picks one. Each runs all analyzers. */
    private String use(Path dataset, byte[] input) throws Exception {
        return switch (input.length % 7) {
            case 0 -> acct("analyze", dataset, "--format", "json") + acct("info", dataset);
            case 1 -> acct("analyze", dataset, "--format", "sarif", "--memory", "unified");
            case 2 -> acct("report", dataset, "-o", folder.resolve("report.html"));
            case 3 -> acct("export", dataset, "--format", "perfetto", "-o", folder.resolve("run.pftrace"));
            case 4 -> acct("diff", sample(), dataset);
            default -> acct("analyze", dataset);
        };
    }

    /** A dataset with findings. */
    Path sample() throws Exception {
        return converted("gpu/missing_join.bin", "sample.acct");
    }

    /** A dataset with counters. */
    Path counts() throws Exception {
        return converted("imports/papi.json", "counts.acct");
    }

    private Path converted(String input, String name) throws Exception {
        Path dataset = folder.resolve(name);
        if (!Files.exists(dataset)) {
            acct("convert", testdata.resolve(input), "-o", dataset);
        }
        return dataset;
    }

    /** The input is a file's path in {@link #sample}, a line end, and what is to stand there. */
    String withTableFile(byte[] input) throws Exception {
        String name = new String(input, ISO_8859_1).lines().findFirst().orElse("");
        boolean known = name.matches("\\w{1,30}/[\\w-]{1,30}\\.parquet") && Files.exists(sample().resolve(name));
        return known && input.length > name.length()
                ? withFile(name, Arrays.copyOfRange(input, name.length() + 1, input.length))
                : "";
    }

    /** Uses {@link #sample} with one of its files replaced. */
    String withFile(String name, byte[] content) throws Exception {
        Path file = sample().resolve(name);
        byte[] original = Files.readAllBytes(file);
        try {
            Files.write(file, content);
            for (Table<?> table : Tables.ALL) {
                if (name.startsWith(table.name() + "/")) {
                    Dataset.open(sample()).verify(table);
                }
            }
            return use(sample(), content);
        } finally {
            Files.write(file, original);
        }
    }
}
