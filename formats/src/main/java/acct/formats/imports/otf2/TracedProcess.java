package acct.formats.imports.otf2;

import acct.formats.imports.trace.ImportedProcess;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.model.CudaEvents;

/** What the threads of a process share. */
final class TracedProcess {
    final ImportedProcess process;
    final CudaEvents events = new CudaEvents();
    final TracedLaunches launches;

    /** The device of the last stream that was named, which calls that name none are taken to be for. */
    long device = ImportedStep.UNKNOWN;

    boolean guessedDataEvent;

    TracedProcess(ImportedProcess process) {
        this.process = process;
        this.launches = new TracedLaunches(process);
    }
}
