package acct.formats.nvhpc;

import acct.formats.convert.Action;
import acct.formats.convert.ImportedProcess;
import acct.formats.convert.ImportedStep;
import acct.formats.convert.Origin;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Puts one process's notify lines back together into constructs. */
final class RankLog {
    final ImportedProcess process;
    final FatalErrors errors;
    private final Map<Long, ImportedStep> openByThread = new HashMap<>();

    RankLog(ImportedProcess process) {
        this.process = process;
        this.errors = new FatalErrors(process);
    }

    void take(NotifyLine line) throws IOException {
        errors.forgetTable();
        Action action = line.origin().action();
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
    private static boolean belongs(Origin piece, Origin construct) {
        return !piece.action().isConstruct()
                && (piece.action() != Action.LAUNCH || construct.action() == Action.COMPUTE)
                && Objects.equals(piece.file(), construct.file())
                && Objects.equals(piece.function(), construct.function());
    }
}
