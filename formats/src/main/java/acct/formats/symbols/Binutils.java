package acct.formats.symbols;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;

/** Runs a program of GNU binutils. */
final class Binutils {
    private Binutils() {}

    /** Hands each line of the program's output to {@code reader}. A program that fails simply prints less. */
    static void run(List<String> command, String input, Consumer<String> reader) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("LC_ALL", "C");
        // Otherwise newer versions ask a server for debug information.
        builder.environment().remove("DEBUGINFOD_URLS");
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new InputException(command.get(0) + " was not found; install binutils", e);
        }
        // A thread feeds it, as both pipes can fill.
        Thread feeder = new Thread(() -> feed(process, input));
        feeder.setDaemon(true);
        feeder.start();
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                reader.accept(line);
            }
        }
    }

    private static void feed(Process process, String input) {
        try (Writer writer = process.outputWriter(UTF_8)) {
            writer.write(input);
        } catch (IOException endedEarly) {
            // Its short output tells the caller.
        }
    }
}
