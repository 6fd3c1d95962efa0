package acct.analyzers.waits;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.formats.InputException;
import acct.formats.accesses.AccessSiteRow;
import acct.formats.accesses.Touch;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The lines that touched bytes, numbered for the whole run, and above every directive's site. */
public final class AccessSites {
    public static final int NONE = -1;
    private static final int FIRST = 1 << 24;

    private final Run run;
    private final List<AccessSiteRow> rows = new ArrayList<>();
    private final LongLongHashMap ids = new LongLongHashMap();
    private final BitSet exactProcesses = new BitSet();

    public AccessSites(Run run) throws IOException {
        this.run = run;
        Map<String, Integer> byPlace = new HashMap<>();
        for (AccessSiteRow row : run.dataset().all(Tables.ACCESS_SITES)) {
            String place =
                    row.file() + ":" + row.line() + ":" + (row.line() == null ? row.function() : "") + row.routine();
            if (byPlace.putIfAbsent(place, rows.size()) == null) {
                rows.add(row);
            }
            ids.put((long) row.process() << 32 | row.accessSite(), FIRST + Objects.requireNonNull(byPlace.get(place)));
            if (row.routine() == null) {
                exactProcesses.set(row.process());
            }
        }
    }

    /** Whether the process was built by `acct cc`. */
    public boolean isExact(int process) {
        return exactProcesses.get(process);
    }

    public int of(int process, Touch touch) throws InputException {
        int id = (int) ids.getOrDefault((long) process << 32 | touch.accessSite(), NONE);
        if (id == NONE) {
            throw new InputException(run.dataset().folder()
                    + " has accesses from a line that it does not list; convert the recording again");
        }
        return id;
    }

    /** Takes a directive's site too. */
    public Place place(int site, String role, String label) {
        if (site < FIRST) {
            return run.place(site, role, label);
        }
        AccessSiteRow row = rows.get(site - FIRST);
        return new Place(role, row.file(), row.line(), row.function(), null, label);
    }

    /** The directive's or the routine's name; empty for a load or a store. */
    public String construct(int site) {
        return site < FIRST
                ? run.site(site).construct()
                : Objects.requireNonNullElse(rows.get(site - FIRST).routine(), "");
    }
}
