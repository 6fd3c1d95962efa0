package acct.cli.repl;

import acct.cli.sql.SqlFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds one result back until it proves longer than the screen, and then streams it to $PAGER. Quitting the pager
 * breaks the pipe, which stops the query.
 */
final class ReplPager extends OutputStream {
    private static final int LINES_FOR_PROMPT = 2;
    /** The trap keeps Ctrl-C from ending the shell while its pager still owns the terminal. */
    private static final String COMMAND =
            "trap : INT; eval \"${PAGER:-$(command -v less >/dev/null && echo less -FKRX || echo more)}\"";

    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private final OutputStream screen = SqlFormat.standardOutput();
    private final int height;
    private int lines;
    private @Nullable Process pager;

    /** @param height zero if it is not known, in which case nothing is paged */
    ReplPager(int height) {
        this.height = height;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        if (height == 0) {
            screen.write(bytes, start, length);
            return;
        }
        held.write(bytes, start, length);
        for (int i = start; pager == null && i < start + length; i++) {
            if (bytes[i] == '\n' && ++lines > height - LINES_FOR_PROMPT) {
                pager = new ProcessBuilder("sh", "-c", COMMAND)
                        .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
            }
        }
        if (pager != null) {
            try {
                held.writeTo(pager.getOutputStream());
                pager.getOutputStream().flush();
            } catch (IOException gone) {
                throw new IOException(SqlFormat.READER_GONE, gone);
            } finally {
                held.reset();
            }
        }
    }

    /** Returns when the terminal is free again. */
    @Override
    public void close() throws IOException {
        if (pager == null) {
            held.writeTo(screen);
            held.reset();
            screen.flush();
            return;
        }
        try {
            pager.getOutputStream().close();
        } catch (IOException gone) {
            // The user has seen enough.
        }
        pager.onExit().join();
    }
}
