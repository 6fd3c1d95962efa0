package acct.cli.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.UserPaths;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HexFormat;

/** Results go to standard output; progress and messages go to standard error. */
public final class Terminal {
    private static final String HERE = UserPaths.absolute(Path.of("")) + "/";

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean colour;
    private final boolean interactive;

    /** @param interactive standard error is a terminal, on which a line can be redrawn */
    public Terminal(PrintWriter out, PrintWriter err, boolean colour, boolean interactive) {
        this.out = out;
        this.err = err;
        this.colour = colour;
        this.interactive = interactive;
    }

    /** Java cannot tell which streams are terminals, so the launcher says. */
    public static Terminal system() {
        String terminals = System.getProperty("acct.terminals", "");
        boolean plain = !System.getenv().getOrDefault("NO_COLOR", "").isEmpty() || "dumb".equals(System.getenv("TERM"));
        return new Terminal(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                terminals.contains("1") && !plain,
                terminals.contains("2"));
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16));
    }

    /** The same terminal, with its results sent elsewhere, such as to a pager. */
    public Terminal withOut(PrintWriter results) {
        return new Terminal(results, err, colour, interactive);
    }

    public boolean hasColour() {
        return colour;
    }

    public PrintWriter out() {
        return out;
    }

    /** For results in JSON. */
    public PrintWriter safeOut() {
        return new PrintWriter(new SafeWriter(out));
    }

    public PrintWriter err() {
        return err;
    }

    boolean isInteractive() {
        return interactive;
    }

    /** Prints a line of results that may hold text from a trace. */
    public void line(String text) {
        out.println(safe(text));
    }

    /** The same, with a start in the given SGR style if colour is on. */
    public void line(String style, String start, String rest) {
        out.println((colour ? "\033[" + style + "m" + safe(start) + "\033[0m" : safe(start)) + safe(rest));
    }

    public void message(String text) {
        out.flush();
        err.println("acct: " + safe(text));
        err.flush();
    }

    public void flush() {
        out.flush();
        err.flush();
    }

    /** Spells out the characters with which text could steer a terminal. */
    public static String safe(String text) {
        StringBuilder safe = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean steers = steers(c);
            if (steers && safe == null) {
                safe = new StringBuilder(text.substring(0, i));
            }
            if (safe != null) {
                safe.append(steers ? "\\u" + HexFormat.of().toHexDigits(c) : String.valueOf(c));
            }
        }
        return safe == null ? text : safe.toString();
    }

    static boolean steers(char c) {
        return (c < ' ' || c > '~')
                && c != '\t'
                && (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT);
    }

    /** A path as the user would type it from here. */
    public static String shortPath(String path) {
        return path.startsWith(HERE) ? path.substring(HERE.length()) : path;
    }
}
