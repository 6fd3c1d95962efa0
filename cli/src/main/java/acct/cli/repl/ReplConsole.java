package acct.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.render.Terminal;
import acct.cli.sql.SqlFormat;
import acct.cli.sql.SqlSession;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;

/** The REPL at a terminal. */
public final class ReplConsole {
    private static final int HISTORY_ENTRIES = 2000;

    private ReplConsole() {}

    public static int run(Repl repl, SqlSession session, Terminal terminal) throws IOException {
        try (org.jline.terminal.Terminal console = TerminalBuilder.builder()
                .system(true)
                .provider("jni")
                .encoding(UTF_8)
                .dumb(true)
                .build()) {
            ReplEditing editing = new ReplEditing(session, terminal.hasColour());
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(console)
                    .parser(editing)
                    .highlighter(editing)
                    .completer(editing)
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                    .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                    .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.CASE_INSENSITIVE, true)
                    .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                    .build();
            try {
                reader.setVariable(LineReader.HISTORY_FILE, historyFile());
            } catch (IOException e) {
                terminal.message("history will not be kept: cannot write " + e.getMessage());
            }
            console.handle(Signal.INT, signal -> session.cancel());
            terminal.line("SQL ends with `;`. Try .tables, .finding or .help; Ctrl-D leaves.");
            terminal.flush();
            while (true) {
                try {
                    String entry = reader.readLine(
                            (session.traces().isEmpty()
                                            ? "acct"
                                            : Terminal.safe(session.current().name())) + "> ");
                    int width = console.getWidth() > 0 ? console.getWidth() : SqlFormat.USUAL_WIDTH;
                    for (String part : Repl.parts(entry)) {
                        Repl.Outcome outcome;
                        try (ReplPager pager = new ReplPager(console.getHeight())) {
                            outcome = repl.run(part, pager, width, "");
                        }
                        if (outcome == Repl.Outcome.QUIT) {
                            return 0;
                        } else if (outcome == Repl.Outcome.FAILED) {
                            break;
                        }
                    }
                } catch (UserInterruptException abandoned) {
                    // Ctrl-C at the prompt drops what was typed.
                } catch (EndOfFileException end) {
                    return 0;
                }
            }
        }
    }

    static String home() {
        return System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    }

    private static Path historyFile() throws IOException {
        String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
        Path folder = Path.of(state.isEmpty() ? home() + "/.local/state" : state, "acct");
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
        return folder.resolve("history");
    }
}
