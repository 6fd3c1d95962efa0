package acct.cli.render;

import acct.analyzers.Words;
import acct.formats.convert.Converter;

/** Shows how far a long conversion has come. A short one shows nothing. */
public final class ProgressLine implements Converter.Progress, AutoCloseable {
    private static final long SECOND = 1_000_000_000;

    private final Terminal terminal;
    private long nextNs = System.nanoTime() + 2 * SECOND;
    private boolean drawn;

    public ProgressLine(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void reached(long bytes, long totalBytes) {
        long now = System.nanoTime();
        if (now < nextNs || bytes >= totalBytes) {
            return;
        }
        String text = "converting: " + 100 * bytes / totalBytes + " % of " + Words.bytes(totalBytes);
        if (terminal.isInteractive()) {
            terminal.err().print("\racct: " + text);
            terminal.flush();
            drawn = true;
        } else {
            terminal.message(text);
        }
        nextNs = now + (terminal.isInteractive() ? SECOND / 4 : 10 * SECOND);
    }

    @Override
    public synchronized void close() {
        if (drawn) {
            terminal.err().print("\r\033[K");
            terminal.flush();
        }
    }
}
