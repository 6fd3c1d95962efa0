package acct.formats.imports.logs;

import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.TextLines;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A log's lines, with the messages that a terminal, a mail program or a web form has wrapped put together again. A break
 * may have taken the place of a blank or have split a word, so the pieces are joined in the way that makes a whole message.
 */
final class WrappedLines implements Closeable {
    private static final int MOST_PIECES = 8;
    private static final int LINES_MEASURED = 2000;
    private static final Set<Integer> USUAL_WIDTHS = Set.of(72, 79, 80, 100, 120, 132);

    /** What can follow a message that is already whole. */
    private static final Pattern OPTIONAL_END = Pattern.compile(
            "\\s*(?:(?:queue|(?:host-)?threadid|num_\\w+|vector_length|grid|block|kernelname|name|eltsize)="
                    + "|host:0x\\w+\\s*$|from(?: \\S+:\\d+)?\\s*$|in(?: \\S+:\\d.*)?\\s*$)");

    private final TextLines lines;
    private final int width;
    private final List<String> ahead = new ArrayList<>();

    WrappedLines(Path file, ImportProgress progress) throws IOException {
        width = width(file);
        lines = new TextLines(FileStart.reader(file), progress);
    }

    /** The length at which lines were cut; 0 if nothing suggests that they were. */
    private static int width(Path file) throws IOException {
        int longest = 0;
        int continued = 0;
        try (TextLines start = new TextLines(FileStart.reader(file), ImportProgress.UNSEEN)) {
            int before = 0;
            for (String line = start.next(); line != null && start.number() < LINES_MEASURED; line = start.next()) {
                continued = line.length() > longest
                        ? 0
                        : continued + (before == longest && !begins(line) && !LogLines.hasLabel(line) ? 1 : 0);
                longest = Math.max(longest, line.length());
                before = line.length();
            }
        }
        return continued > 1 || USUAL_WIDTHS.contains(longest) ? longest : 0;
    }

    private static boolean begins(String text) {
        return NotifyLine.begins(text)
                || FatalErrors.beginsLine(text)
                || CrayErrors.begins(text)
                || text.contains(SanitizerReports.MARGIN.strip());
    }

    private static boolean isWhole(String text) {
        if (text.contains(SanitizerReports.MARGIN.strip())) {
            return SanitizerReports.isWhole(text);
        } else if (NotifyLine.begins(text)) {
            return NotifyLine.parse(text) != null;
        }
        return CrayErrors.begins(text) ? CrayErrors.isWhole(text) : FatalErrors.isWhole(text);
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        String line = peek(0);
        if (line == null) {
            return null;
        }
        String next = LogLines.isOnlyLabel(line) ? peek(1) : null;
        if (next != null && !LogLines.hasLabel(next)) {
            line = ahead.remove(0) + " " + next;
            ahead.set(0, line);
        }
        String joined = continuation(1) != null && begins(line) ? join(line, 1) : null;
        if (joined == null) {
            ahead.remove(0);
        }
        return joined == null ? line : joined;
    }

    /** The whole message that starts with these pieces, whose lines are then used up; null if there is none. */
    private @Nullable String join(String text, int pieces) throws IOException {
        boolean whole = isWhole(text);
        String next = continuation(pieces);
        if (next != null) {
            boolean optional = OPTIONAL_END.matcher(next).lookingAt();
            // A label can only be told from the rest of a message, such as "1: name=a", by what comes before it.
            boolean cut = ahead.get(pieces - 1).length() == width && !(whole && LogLines.hasLabel(next));
            List<String> joints =
                    cut && !optional ? List.of("", " ") : optional || !whole ? List.of(" ", "") : List.of();
            for (String joint : joints) {
                String longer = join(
                        joint.isEmpty() ? text + next : text.stripTrailing() + " " + next.stripLeading(), pieces + 1);
                if (longer != null) {
                    return longer;
                }
            }
        }
        if (whole) {
            ahead.subList(0, pieces).clear();
        }
        return whole ? text : null;
    }

    private @Nullable String continuation(int index) throws IOException {
        String line = index < MOST_PIECES ? peek(index) : null;
        return line == null || begins(line) ? null : line;
    }

    private @Nullable String peek(int index) throws IOException {
        String line = index < ahead.size() ? ahead.get(index) : lines.next();
        if (index == ahead.size() && line != null) {
            ahead.add(line);
        }
        return line;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
