package acct.cli.render;

import java.io.IOException;
import java.io.Writer;

/**
 * Spells out what could steer a terminal, but for the ends of lines. A file or a pipe may end at a terminal too. The
 * escapes are JSON's own, so JSON loses nothing.
 */
public final class SafeWriter extends Writer {
    private final Writer out;

    public SafeWriter(Writer out) {
        this.out = out;
    }

    @Override
    public void write(char[] text, int start, int length) throws IOException {
        int from = start;
        for (int i = start; i < start + length; i++) {
            boolean endsLine = text[i] == '\n' || (text[i] == '\r' && i + 1 < start + length && text[i + 1] == '\n');
            if (Terminal.steers(text[i]) && !endsLine) {
                out.write(text, from, i - from);
                out.write(Terminal.safe(String.valueOf(text[i])));
                from = i + 1;
            }
        }
        out.write(text, from, start + length - from);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
