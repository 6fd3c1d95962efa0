package acct.cli.sql;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;

/**
 * Lays rows out within a width without losing a character. Long text wraps in its cell; columns that still do not fit
 * go on in a band below, with row numbers to match them by.
 */
public final class Grid {
    private static final int NARROWEST = 20;
    private static final String GAP = "  ";

    private final List<String> names;
    private final int width;
    private final Writer out;
    private final int[] natural;
    private final BitSet numeric = new BitSet();
    private int[] lastWidths = {};
    private long written;

    public Grid(List<String> names, int width, Writer out) {
        this.names = names;
        this.width = width;
        this.out = out;
        this.natural = names.stream().mapToInt(Grid::widthOf).toArray();
    }

    void alignRight(int column) {
        numeric.set(column);
    }

    /** Writes some more rows. The header is repeated only if the layout has to change. */
    public void write(List<List<String>> rows) throws IOException {
        for (List<String> row : rows) {
            for (int column = 0; column < natural.length; column++) {
                natural[column] = Math.max(natural[column], widthOf(row.get(column)));
            }
        }
        int[] widths = fit(0, natural.length, width);
        if (span(widths) <= width || widths.length == 1) {
            if (!Arrays.equals(widths, lastWidths)) {
                out.write(written == 0 ? "" : "\n");
                header("", 0, widths);
            }
            for (List<String> row : rows) {
                row("", row, 0, widths);
            }
            lastWidths = widths;
        } else {
            writeBands(rows);
        }
        written += rows.size();
    }

    private void writeBands(List<List<String>> rows) throws IOException {
        int digits = Long.toString(written + rows.size()).length();
        int room = width - digits - GAP.length();
        for (int first = 0, end; first < natural.length; first = end) {
            end = first + 1;
            while (end < natural.length && span(capped(first, end + 1, Math.max(NARROWEST, room / 2))) <= room) {
                end++;
            }
            int[] widths = fit(first, end, room);
            out.write(first == 0 && written == 0 ? "" : "\n");
            header(pad("#", digits, true) + GAP, first, widths);
            for (int i = 0; i < rows.size(); i++) {
                row(pad(Long.toString(written + i + 1), digits, true) + GAP, rows.get(i), first, widths);
            }
        }
    }

    /** Narrows the widest text columns until the range fits, or they can be no narrower. */
    private int[] fit(int first, int end, int room) {
        int cap = Math.min(room, Arrays.stream(natural).max().orElse(0));
        while (cap > NARROWEST && span(capped(first, end, cap)) > room) {
            cap--;
        }
        return capped(first, end, Math.max(cap, 2));
    }

    private int[] capped(int first, int end, int cap) {
        return IntStream.range(first, end)
                .map(column -> numeric.get(column) ? natural[column] : Math.min(natural[column], cap))
                .toArray();
    }

    private static long span(int[] widths) {
        return Arrays.stream(widths).asLongStream().sum() + (widths.length - 1L) * GAP.length();
    }

    private void header(String label, int first, int[] widths) throws IOException {
        row(label, names, first, widths);
        out.write(" ".repeat(label.length())
                + Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining(GAP)) + "\n");
    }

    private void row(String label, List<String> cells, int first, int[] widths) throws IOException {
        List<List<String>> wrapped = new ArrayList<>();
        int height = 1;
        for (int i = 0; i < widths.length; i++) {
            wrapped.add(wrap(cells.get(first + i), widths[i]));
            height = Math.max(height, wrapped.get(i).size());
        }
        for (int line = 0; line < height; line++) {
            StringBuilder text = new StringBuilder(line == 0 ? label : " ".repeat(label.length()));
            for (int i = 0; i < widths.length; i++) {
                String part = line < wrapped.get(i).size() ? wrapped.get(i).get(line) : "";
                text.append(pad(part, widths[i], numeric.get(first + i))).append(GAP);
            }
            out.write(text.toString().stripTrailing() + "\n");
        }
    }

    /** Breaks at line ends, then after a blank or a slash, then anywhere. */
    private static List<String> wrap(String text, int columns) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        int fallback = 0;
        int used = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            boolean isEnd = c == '\n';
            if (isEnd || (used + widthOf(c) > columns && at > start)) {
                int cut = isEnd || c == ' ' || fallback <= start ? at : fallback;
                lines.add(text.substring(start, cut));
                start = isEnd || c == ' ' ? cut + 1 : cut;
                at = start;
                used = 0;
            } else {
                used += widthOf(c);
                at += Character.charCount(c);
                fallback = c == ' ' || c == '/' ? at : fallback;
            }
        }
        lines.add(text.substring(start));
        return lines;
    }

    private static String pad(String text, int columns, boolean right) {
        String blanks = " ".repeat(Math.max(0, columns - widthOf(text)));
        return right ? blanks + text : text + blanks;
    }

    /** The terminal columns that its longest line takes. */
    static int widthOf(String text) {
        int longest = 0;
        int used = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            used = text.charAt(at) == '\n' ? 0 : used + widthOf(text.codePointAt(at));
            longest = Math.max(longest, used);
        }
        return longest;
    }

    private static int widthOf(int codePoint) {
        return codePoint < 0x7f ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }
}
