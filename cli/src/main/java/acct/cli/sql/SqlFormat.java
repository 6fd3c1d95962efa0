package acct.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.render.SafeWriter;
import acct.cli.render.Terminal;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/** The forms that a query's result can take. */
public enum SqlFormat {
    TABLE,
    CSV,
    JSON,
    ARROW;

    /** The width of output that goes to no terminal. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** The width of a terminal that does not know its own. */
    public static final int USUAL_WIDTH = 80;

    /** What Java says of a write to a pipe that nobody reads. */
    public static final String READER_GONE = "Broken pipe";

    /** Standard output as bytes. Unlike a PrintWriter it reports failure, which is what stops an endless query. */
    public static OutputStream standardOutput() {
        return new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    }

    /** Whether the reader, such as `head` or a pager, has seen enough. */
    public static boolean isReaderGone(Exception problem) {
        Throwable cause = problem instanceof UncheckedIOException ? problem.getCause() : problem;
        return cause instanceof IOException && READER_GONE.equals(cause.getMessage());
    }

    /** Writes a result for a terminal of that width, or for none if it is {@link #UNLIMITED}. */
    public void write(QueryResult result, OutputStream out, int width) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        Writer guarded = new SafeWriter(text);
        try {
            switch (this) {
                case TABLE -> TableOutput.write(result, text, width, cell -> Terminal.safe(Terminal.shortPath(cell)));
                case CSV -> CsvOutput.write(result, guarded);
                case JSON -> JsonOutput.write(result, guarded);
                case ARROW -> ArrowOutput.stream(result, out);
            }
        } finally {
            text.flush();
        }
    }
}
