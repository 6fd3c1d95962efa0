package acct.formats.dataset;

import acct.formats.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * How much a dataset holds of what a second conversion of its run may no longer find: the recording can have been cut,
 * the program rebuilt and the source edited since.
 */
public record Holdings(int processes, long events, long losses, long placedSites, long usableFiles) {

    public static Holdings of(Dataset dataset) throws IOException {
        List<ProcessRow> processes = dataset.all(Tables.PROCESSES);
        return new Holdings(
                processes.size(),
                processes.stream().mapToLong(ProcessRow::events).sum(),
                dataset.all(Tables.HEALTH).stream()
                        .filter(row -> row.problem().losesEvents())
                        .count(),
                dataset.all(Tables.SITES).stream()
                        .filter(site -> site.line() != null)
                        .count(),
                dataset.all(Tables.FILES).stream()
                        .filter(file -> file.state() == FileRow.State.MATCHES || file.state() == FileRow.State.NEWER)
                        .count());
    }

    /** Whether the dataset in that folder holds something that these do not. A damaged one holds nothing. */
    public boolean lackSomethingOf(Path folder) throws IOException {
        try {
            Holdings stored = of(Dataset.open(folder));
            return lackRecordsOf(stored) || placedSites < stored.placedSites || usableFiles < stored.usableFiles;
        } catch (InputException damaged) {
            return false;
        }
    }

    private boolean lackRecordsOf(Holdings other) {
        return processes < other.processes
                || events < other.events
                || (events == other.events && losses > other.losses);
    }

    public boolean haveSameRecordsAs(Holdings other) {
        return processes == other.processes && events == other.events && losses == other.losses;
    }
}
