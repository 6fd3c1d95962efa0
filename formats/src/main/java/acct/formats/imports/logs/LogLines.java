package acct.formats.imports.logs;

import acct.formats.imports.input.ImportProgress;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of a job's output, with the label that the launcher put before each. */
final class LogLines implements Closeable {
    static final int NO_RANK = -1;

    private static final Pattern TIME = Pattern.compile(
            "\\[?(\\d{4}-\\d\\d-\\d\\d[T ]|\\w{3} \\w{3} [ \\d]\\d )?\\d\\d:\\d\\d:\\d\\d[\\d.,:+Z-]*( \\d{4})?]?:? ?");

    /** Slurm's and PALS's, Open MPI's, and MPICH's. */
    private static final Pattern LABEL = Pattern.compile(
            "(?:[\\w.-]{0,63}\\d[\\w.-]{0,63} )?? *+(\\d{1,7}): | *+\\[[^\\],]{1,200},(\\d{1,7})](?:\\[[^]]{0,200}])?<std(?:out|err)>: ?| *+\\[(\\d{1,7})] ");

    private final WrappedLines lines;
    private String text = "";
    private int rank;
    private boolean labelRead;

    LogLines(Path file, ImportProgress progress) throws IOException {
        lines = new WrappedLines(file, progress);
    }

    static boolean hasLabel(String line) {
        return LABEL.matcher(line).lookingAt() || TIME.matcher(line).lookingAt();
    }

    static boolean isOnlyLabel(String line) {
        return line.length() < 20 && line.strip().matches("(?:\\d+: *)+");
    }

    boolean next() throws IOException {
        String line = lines.next();
        if (line == null) {
            return false;
        }
        text = line;
        labelRead = false;
        return true;
    }

    /** With its label, and with whatever the program had left on the line. */
    String text() {
        return text;
    }

    /** Where one rank's line breaks into another's, the last label is the one that counts. */
    int rank() {
        if (!labelRead) {
            labelRead = true;
            rank = NO_RANK;
            Matcher time = TIME.matcher(text);
            Matcher label = LABEL.matcher(text).region(time.lookingAt() ? time.end() : 0, text.length());
            while (label.lookingAt()) {
                rank = Integer.parseInt(label.group(label.start(1) >= 0 ? 1 : label.start(2) >= 0 ? 2 : 3));
                label.region(label.end(), text.length());
            }
        }
        return rank;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
