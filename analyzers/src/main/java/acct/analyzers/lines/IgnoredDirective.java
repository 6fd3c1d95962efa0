package acct.analyzers.lines;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.formats.dataset.LookalikeRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** The ignored-directive check. */
final class IgnoredDirective {
    private IgnoredDirective() {}

    static void report(Run run, Report report) throws IOException {
        for (LookalikeRow line : run.dataset().all(Tables.LOOKALIKES)) {
            report.add(new Finding(
                    Check.IGNORED_DIRECTIVE,
                    Severity.WARNING,
                    "this line looks like an OpenACC directive, but is none",
                    1,
                    new BitSet(),
                    new Place("ignored", line.file(), line.line(), line.function(), null, "does nothing"),
                    List.of(),
                    line.problem(),
                    "write `" + line.correction() + "`, or delete the line",
                    Map.of("correction", line.correction()),
                    null));
        }
    }
}
