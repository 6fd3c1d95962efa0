package acct.cli.report;

import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.profile.SpanStream;
import acct.analyzers.profile.Window;
import acct.formats.InputException;
import acct.formats.UserPaths;
import acct.formats.dataset.ProcessRow;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** The part of a run that a timeline shows. */
public record TimelineSelection(Run run, List<ProcessRow> processes, Window window) {

    /** Such as "rank 3"; the program's name in a run of one process. */
    String name(ProcessRow process) {
        BitSet one = new BitSet();
        one.set(process.process());
        return Objects.requireNonNullElse(run.describe(one), program(process));
    }

    static String program(ProcessRow process) {
        return UserPaths.baseName(Objects.requireNonNullElse(process.program(), "unknown program"));
    }

    /** An empty window is a mistake, though an empty run is none. */
    void requireEvents(long found) throws InputException {
        if (found == 0 && !window.equals(Window.ALL)) {
            long end = processes.stream()
                    .mapToLong(process -> SpanStream.offsetNs(run, process) + process.spanNs())
                    .max()
                    .orElse(0);
            throw new InputException(
                    "no event lies between --from and --to; the last one ends at " + Words.duration(end));
        }
    }
}
