package acct.formats.imports.logs;

import acct.formats.InputException;
import acct.formats.dataset.HealthRow;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedRun;
import acct.formats.raw.RawHeader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Sorts the lines of a job's logs by process. A rank is one process in all files; lines without a label are their file's. */
final class JobLog {
    private final ImportedRun run;
    private final Map<Object, RankLog> ranks = new LinkedHashMap<>();
    private final Set<ImportedAction> seen = EnumSet.noneOf(ImportedAction.class);
    private boolean openMp;
    private boolean failing;

    JobLog(ImportedRun run) {
        this.run = run;
    }

    void read(Path file, ImportProgress progress) throws IOException {
        try (LogLines lines = new LogLines(file, progress)) {
            while (lines.next()) {
                run.countRow();
                NotifyLine notify = NotifyLine.parse(lines.text());
                if (notify != null) {
                    seen.add(notify.origin().action());
                    openMp |= notify.openMp();
                    rankOf(lines, file).take(notify);
                } else if (NotifyLine.resembles(lines.text())) {
                    rankOf(lines, file)
                            .process
                            .reportCut(file.getFileName() + " has notify lines that are cut, which were left out");
                } else if (RankLog.beginsError(lines.text())) {
                    failing = true;
                    rankOf(lines, file).take(lines.text());
                } else if (failing && ranks.containsKey(key(lines, file))) {
                    rankOf(lines, file).take(lines.text());
                }
            }
        }
    }

    private static Object key(LogLines line, Path file) {
        return line.rank() == LogLines.NO_RANK ? file : line.rank();
    }

    private RankLog rankOf(LogLines line, Path file) throws InputException {
        Object key = key(line, file);
        RankLog rank = ranks.get(key);
        if (rank == null) {
            rank = new RankLog(run.newProcess());
            rank.process.rank = line.rank() == LogLines.NO_RANK ? null : line.rank();
            ranks.put(key, rank);
        }
        return rank;
    }

    void finish() {
        boolean anyError = false;
        for (RankLog rank : ranks.values()) {
            int errors = rank.finish();
            anyError |= errors > 0;
            if (errors > LoggedErrors.MOST) {
                rank.process.report(
                        HealthRow.Problem.UNREAD_ERRORS,
                        "only the first " + LoggedErrors.MOST + " errors of a process were read");
            }
            if (rank.nvhpc.cutTable()) {
                rank.process.report(
                        HealthRow.Problem.UNREAD_ERRORS,
                        "of the present table, only the " + FatalErrors.MOST_ENTRIES
                                + " largest entries were read, so more memory was held than is shown");
            }
            if (rank.sanitizer.missedAll()) {
                anyError = true;
                rank.process.report(
                        HealthRow.Problem.UNREAD_ERRORS,
                        "the sanitizer counted errors whose reports are missing, or of a kind that acct does not read; see the log");
            }
        }
        if (anyError) {
            run.holds("errors");
        } else {
            run.lacks(
                    "errors", "the log has no error of a runtime or a sanitizer, but a program can fail in other ways");
        }
        run.lacks("times", "a log has no times");

        if (ranks.values().stream().anyMatch(rank -> rank.process.runtime == RawHeader.Vendor.CRAY)) {
            run.cannotSupport("waits", "the log shows no kernels; run with `acct record` to check the queues");
        } else if (!seen.contains(ImportedAction.LAUNCH) || !seen.contains(ImportedAction.WAIT)) {
            run.cannotSupport(
                    "waits",
                    "the log shows no " + (seen.contains(ImportedAction.LAUNCH) ? "waits" : "kernels")
                            + "; run with NVCOMPILER_ACC_NOTIFY=31 to list the queues, or with `acct record` to check them");
        }
        if (openMp) {
            run.cannotSupport("lines", "the log is of OpenMP target regions, and acct reads only OpenACC directives");
        }
    }
}
