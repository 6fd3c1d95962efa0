package acct.formats.notes;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.WaitRow;
import acct.formats.model.DeviceModel;
import acct.formats.model.Dialect;
import acct.formats.model.ProcessTables;
import acct.formats.raw.CodeAddress;
import acct.formats.raw.RawHeader;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link NoteConverter} may know of the process that it converts. */
public final class NoteContext {
    public final DatasetBuilder dataset;
    public final int process;
    public final RawHeader header;
    private final ProcessTables tables;
    private final Dialect dialect;
    private long lastPossibleWait = -1;

    /** The process's row of a table that has one file for the run. */
    public @Nullable CounterSetupRow counterSetup;

    public NoteContext(DatasetBuilder dataset, int process, RawHeader header, ProcessTables tables, Dialect dialect) {
        this.dataset = dataset;
        this.process = process;
        this.header = header;

        this.tables = tables;
        this.dialect = dialect;
    }

    /** The seq of the event that the note lies in if its depth is above 0, and else of the last event; -1 if none. */
    public long seq() {
        return tables.currentSeq();
    }

    /** That event's site; -1 if there is none. */
    public int site() {
        return tables.currentSite;
    }

    /** That event's queue, as in the events table. */
    public long queue() {
        return tables.currentQueue;
    }

    /** Adds a wait of one queue for another to the event that is being read, if its rows are still open. */
    public void await(long awaited, long waitingQueue, WaitRow.Evidence evidence) throws IOException {
        if (tables.pending) {
            tables.await(awaited, waitingQueue, evidence, null);
        }
    }

    /** The call that returns to an address in a note, then the calls that it was inlined into; empty if unknown. */
    public List<CodePlace> frames(@Nullable CodeAddress returnAddress) {
        return tables.program.binaries.callFrames(returnAddress).stream()
                .map(tables.program.sources::located)
                .toList();
    }

    public DeviceModel deviceModel() {
        return dialect.deviceModel();
    }

    /** Stores the source around a place in the dataset, so that findings can show it. */
    public void keepSource(CodePlace place) {
        tables.program.shownPlaces.add(place);
    }

    /** Says that the host has just waited for a whole device through another API, which is OpenACC's if there is only one. */
    public void hostMayHaveWaited() throws IOException {
        if (tables.isAccelerated() && tables.nextSeq() > lastPossibleWait) {
            lastPossibleWait = tables.nextSeq();
            long used = tables.devices().stream()
                    .filter(device -> device.type != null && !device.isHost())
                    .count();
            tables.await(NULL, NULL, used == 1 ? WaitRow.Evidence.IMPLICIT : WaitRow.Evidence.POSSIBLE, null);
        }
    }

    /** Notes a problem in the health table, unless the process has one of this kind already. */
    public void report(HealthRow.Problem problem, long fromNs, String message) {
        tables.report(problem, fromNs, message);
    }

    /** Notes a gap at a place, once. */
    public void reportAt(HealthRow.Problem problem, String message, CodePlace place) {
        tables.reportAt(problem, message, place);
    }
}
