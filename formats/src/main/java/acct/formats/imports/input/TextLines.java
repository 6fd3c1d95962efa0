package acct.formats.imports.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a text that are not empty, without a terminal's colours, in bounded memory. */
public final class TextLines implements Closeable {
    /** A message can follow any amount of other output on its line, so it is a long line's middle that is dropped. */
    private static final int KEPT_AT_EACH_END = 4096;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+[A-Za-z]");

    private final Reader reader;
    private final ImportProgress progress;
    private final char[] buffer = new char[1 << 16];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int limit;
    private long linesEnded;
    private long number;
    private boolean afterReturn;

    /** @param progress counts characters */
    public TextLines(Reader reader, ImportProgress progress) {
        this.reader = reader;
        this.progress = progress;
    }

    /** Null at the end. */
    public @Nullable String next() throws IOException {
        line.setLength(0);
        boolean ended = false;
        while (!ended && (position < limit || fill())) {
            int start = position;
            while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            line.append(buffer, start, position - start);
            if (line.length() > 2 * KEPT_AT_EACH_END) {
                line.delete(KEPT_AT_EACH_END, line.length() - KEPT_AT_EACH_END);
            }
            number = linesEnded + 1;
            if (position < limit) {
                char end = buffer[position++];
                ended = !line.isEmpty();
                linesEnded += end == '\n' && afterReturn && !ended ? 0 : 1;
                afterReturn = end == '\r';
            }
        }
        return line.isEmpty() ? null : plain(line.toString());
    }

    /** Text that was copied from a web page has no-break spaces. */
    private static String plain(String line) {
        String text = line.replace('\u00a0', ' ');
        return text.indexOf('\u001b') < 0 ? text : COLOUR.matcher(text).replaceAll("");
    }

    /** The last line's number, from 1. */
    public long number() {
        return number;
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(0, reader.read(buffer));
        progress.advance(limit);
        return limit > 0;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
