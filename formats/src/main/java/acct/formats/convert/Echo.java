package acct.formats.convert;

import acct.formats.parquet.RowPattern;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a call that changed nothing. While the model stays as it was, the same call gives the same rows. */
@SuppressWarnings("ArrayRecordComponent")
record Echo(
        EntryCall call,
        int thread,
        Device device,
        long modelVersion,
        SiteState site,
        RowPattern event,
        long queue,
        @Nullable List<Use> uses,
        DetailTables.Row[] details) {

    /** Whether such a call's rows follow from the call and the model alone, and leave no reference behind. */
    static boolean suits(Entry entry) {
        return entry == Entry.GOACC_PARALLEL
                || entry == Entry.GOACC_WAIT
                || entry == Entry.GOACC_UPDATE
                || entry == Entry.ACC_WAIT
                || entry == Entry.ACC_WAIT_ALL
                || entry == Entry.ACC_UPDATE_DEVICE
                || entry == Entry.ACC_UPDATE_SELF;
    }
}
