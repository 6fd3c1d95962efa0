package acct.formats.imports.logs;

import acct.formats.dataset.ErrorRow;
import acct.formats.imports.trace.ImportedProcess;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.notes.errors.Failure;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one process's errors from the readers of its log, up to a limit. */
final class LoggedErrors {
    static final int MOST = 100;

    private final ImportedProcess process;
    private int count;

    /** A failed call that a sanitizer saw. The runtime's own report of it may follow, and says more. */
    private @Nullable Failure failedCall;

    LoggedErrors(ImportedProcess process) {
        this.process = process;
    }

    void add(Failure error) {
        Failure earlier = failedCall;
        failedCall = null;
        if (earlier != null && !(error.source == ErrorRow.Source.RUNTIME && Objects.equals(earlier.code, error.code))) {
            keep(earlier);
        }
        if (error.source == ErrorRow.Source.CUDA) {
            failedCall = error;
        } else {
            keep(error);
        }
    }

    /** Adds what was printed beside an error. */
    void addFact(Failure fact) {
        process.add(fact, ImportedStep.UNKNOWN, null);
    }

    private void keep(Failure error) {
        if (count++ < MOST) {
            addFact(error);
        }
    }

    /** Returns how many errors the log had. */
    int finish() {
        if (failedCall != null) {
            keep(failedCall);
            failedCall = null;
        }
        return count;
    }
}
