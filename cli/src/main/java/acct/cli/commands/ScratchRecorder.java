package acct.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.batch.Traces;
import acct.formats.InputException;
import acct.formats.convert.Converter;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.raw.RunFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Records a short program with some counters, in a folder that goes away again. */
final class ScratchRecorder implements Closeable {
    private final Path folder = Files.createTempDirectory("acct-");
    private int runs;

    ScratchRecorder() throws IOException {}

    Path folder() {
        return folder;
    }

    static Path launcher() {
        return Path.of(System.getProperty("acct.record", "acct-record"));
    }

    /** Splits a list as the collector does: commas between slashes belong to the name. */
    static List<String> names(String list) {
        return Pattern.compile("(?:[^,/\\s]++|/[^/]*+/?)++")
                .matcher(list)
                .results()
                .map(name -> name.group())
                .distinct()
                .toList();
    }

    Dataset record(String counters, String program) throws IOException, InterruptedException {
        Path recording = folder.resolve(runs++ + ".bin");
        Output output =
                Output.of(launcher().toString(), "-o", recording.toString(), "--counters", counters, "--", program);
        if (output.status() != 0 || !RunFiles.exists(recording)) {
            throw new InputException("could not record " + program + ": " + output.lastLine());
        }
        return Converter.convert(RunFiles.of(recording), Traces.datasetOf(recording), null, (bytes, total) -> {});
    }

    /** What a program printed on either stream. One that is not installed has the shell's status for that. */
    record Output(int status, String text) {
        static Output of(String... command) throws InterruptedException {
            try {
                Process process =
                        new ProcessBuilder(command).redirectErrorStream(true).start();
                process.getOutputStream().close();
                String text = new String(process.getInputStream().readAllBytes(), UTF_8);
                return new Output(process.waitFor(), text.strip());
            } catch (IOException e) {
                return new Output(127, command[0] + " was not found");
            }
        }

        String firstLine() {
            return text.lines().findFirst().orElse("");
        }

        String lastLine() {
            return text.substring(text.lastIndexOf('\n') + 1);
        }
    }

    @Override
    public void close() throws IOException {
        DatasetBuilder.deleteTree(folder);
    }
}
