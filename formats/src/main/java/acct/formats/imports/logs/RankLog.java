package acct.formats.imports.logs;

import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedProcess;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.raw.RawHeader;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** One process's lines. Its notify lines are put back together into constructs. */
final class RankLog {
    final ImportedProcess process;
    final LoggedErrors errors;
    final FatalErrors nvhpc;
    final SanitizerReports sanitizer;
    private final CrayErrors cray;
    private final Map<Long, ImportedStep> openByThread = new HashMap<>();

    RankLog(ImportedProcess process) {
        this.process = process;
        this.errors = new LoggedErrors(process);
        this.nvhpc = new FatalErrors(errors);
        this.sanitizer = new SanitizerReports(errors);
        this.cray = new CrayErrors(errors);
    }

    static boolean beginsError(String text) {
        return FatalErrors.begins(text) || CrayErrors.isError(text) || SanitizerReports.isReport(text);
    }

    /** Takes a line that may be part of an error. */
    void take(String text) {
        if (CrayErrors.isError(text)) {
            sanitizer.close();
            process.runtime = RawHeader.Vendor.CRAY;
            cray.take(text);
        } else if (FatalErrors.begins(text)) {
            sanitizer.close();
            nvhpc.take(text);
        } else {
            sanitizer.take(text);
            nvhpc.take(text);
        }
    }

    /** Returns how many errors the log had. */
    int finish() {
        sanitizer.close();
        nvhpc.finish();
        return errors.finish();
    }

    void take(NotifyLine line) throws IOException {
        nvhpc.forgetTable();
        ImportedAction action = line.origin().action();
        ImportedStep open = openByThread.get(line.thread());
        boolean piece = open != null && !line.leaves() && open.hasRoom() && belongs(line.origin(), open.origin);
        // Constructs do not nest, so whatever is no piece shows that the open one has ended.
        if (open != null && !piece) {
            openByThread.remove(line.thread());
            process.finish(open);
        }
        if (line.leaves() || (piece && action.isBookkeeping())) {
            return;
        }
        ImportedStep step = new ImportedStep(line.origin(), line.thread(), ImportedStep.UNKNOWN);
        step.device = line.device();
        step.lane = line.queue();
        step.bytes = line.bytes();
        if (piece && open != null) {
            open.add(step);
        } else if (action.isConstruct()) {
            process.begin(step);
            openByThread.put(line.thread(), step);
        } else {
            process.add(step);
        }
    }

    /** The lines of ranks that have no labels are mixed, so a piece must come from its construct's function. */
    private static boolean belongs(ImportedSite piece, ImportedSite construct) {
        return !piece.action().isConstruct()
                && (piece.action() != ImportedAction.LAUNCH || construct.action() == ImportedAction.COMPUTE)
                && Objects.equals(piece.file(), construct.file())
                && Objects.equals(piece.function(), construct.function());
    }
}
