package acct.formats.imports.otf2;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import acct.formats.UserPaths;
import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.TextLines;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs OTF2's own reader. */
final class Otf2Print {
    private static final String PROGRAM = "otf2-print";

    private Otf2Print() {}

    interface LineReader {
        void take(String line) throws IOException;
    }

    static void run(Path anchor, List<String> options, LineReader reader) throws IOException {
        List<String> command = new ArrayList<>(List.of(PROGRAM));
        command.addAll(options);
        command.add(UserPaths.spell(anchor.resolveSibling(".")) + "/" + anchor.getFileName());
        Path messages = Files.createTempFile("acct-", ".txt");
        try {
            Process process = start(new ProcessBuilder(command).redirectError(messages.toFile()), anchor);
            try (TextLines output = new TextLines(process.inputReader(UTF_8), ImportProgress.UNSEEN)) {
                for (String line = output.next(); line != null; line = output.next()) {
                    reader.take(line);
                }
                if (process.waitFor() != 0) {
                    throw new InputException(PROGRAM + " cannot read " + anchor + ": " + firstMessage(messages)
                            + "; the trace needs its .def file and its folder of events beside it, all whole");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            } finally {
                process.destroy();
            }
        } finally {
            Files.delete(messages);
        }
    }

    private static Process start(ProcessBuilder builder, Path anchor) throws InputException {
        builder.environment().put("LC_ALL", "C");
        try {
            return builder.start();
        } catch (IOException e) {
            throw new InputException(
                    anchor + " is an OTF2 trace, which needs " + PROGRAM
                            + "; install otf2-tools, or load Score-P's module",
                    e);
        }
    }

    private static String firstMessage(Path messages) throws IOException {
        try (BufferedReader reader = FileStart.reader(messages)) {
            String line = reader.readLine();
            return line == null
                    ? "it failed"
                    : line.replaceFirst("^\\[OTF2] \\S+ error: ", "").strip();
        }
    }
}
