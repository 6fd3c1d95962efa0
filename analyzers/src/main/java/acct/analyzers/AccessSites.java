package acct.analyzers;

import acct.analyzers.memory.Access;
import acct.analyzers.replay.Touch;
import acct.formats.InputException;
import acct.formats.dataset.AccessSiteRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The lines that touched bytes, numbered for the whole run, and above every directive's site. */
public final class AccessSites {
    public static final String HOST_UNFOLLOWED =
            "the host's own accesses are followed only while the main thread alone makes OpenACC calls";
    public static final String UNSEEN_CODE = "code that `acct cc` did not build may have used the data";

    private static final int NONE = Access.NO_LINE;
    private static final int FIRST = 1 << 24;

    private final Run run;
    private final Lines lines;
    private final LongLongHashMap ids = new LongLongHashMap();

    /** The run's distinct lines. */
    public static final class Lines implements Serializable {
        private static final long serialVersionUID = 1;

        private final List<AccessSiteRow> rows = new ArrayList<>();
        private final Map<String, Integer> byPlace = new HashMap<>();
        private final BitSet exactProcesses = new BitSet();

        public static Lines of(Report report) throws IOException {
            Lines lines = new Lines();
            if (report.run().dataset().isByProcess(Tables.ACCESS_SITES)) {
                report.forEachProcess(report.run().processes(), new Read(), rows -> rows.forEach(lines::add));
            }
            return lines;
        }

        private void add(AccessSiteRow row) {
            if (byPlace.putIfAbsent(key(row), rows.size()) == null) {
                rows.add(row);
            }
            if (row.routine() == null) {
                exactProcesses.set(row.process());
            }
        }
    }

    private record Read() implements ProcessTask<ArrayList<AccessSiteRow>> {
        @Override
        public ArrayList<AccessSiteRow> run(Run run, ProcessRow process) throws IOException {
            return new ArrayList<>(rowsOf(run, process));
        }
    }

    /** For naming the lines. */
    public AccessSites(Run run, Lines lines) {
        this.run = run;
        this.lines = lines;
    }

    /** For reading one process's accesses too. */
    public AccessSites(Run run, Lines lines, ProcessRow process) throws IOException {
        this(run, lines);
        for (AccessSiteRow row : rowsOf(run, process)) {
            Integer index = lines.byPlace.get(key(row));
            ids.put(row.accessSite(), index == null ? NONE : FIRST + index);
        }
    }

    private static List<AccessSiteRow> rowsOf(Run run, ProcessRow process) throws IOException {
        return run.dataset().of(Tables.ACCESS_SITES, process.process(), AccessSiteRow::process);
    }

    private static String key(AccessSiteRow row) {
        return row.file() + ":" + row.line() + ":" + (row.line() == null ? row.function() : "") + row.routine();
    }

    /** Whether the process was built by `acct cc`. */
    public boolean isExact(int process) {
        return lines.exactProcesses.get(process);
    }

    public int of(Touch touch) throws InputException {
        int id = (int) ids.getOrDefault(touch.accessSite(), NONE);
        if (id == NONE) {
            throw new InputException(run.dataset().folder()
                    + " has accesses from a line that it does not list; convert the recording again");
        }
        return id;
    }

    /** Code out of sight has a name and no line. What the conversion has listed with its line is left out. */
    public List<Place> placesOf(Collection<String> unseenCode) {
        return unseenCode.stream()
                .filter(name -> !(name.matches("(?is)`?mpi_.*") && run.has(HealthRow.Problem.UNFOLLOWED_MPI)))
                .filter(name -> !(name.equals("another thread") && run.has(HealthRow.Problem.UNINSTRUMENTED)))
                .map(name -> new Place("gap", null, null, name, null, ""))
                .toList();
    }

    /** Takes a directive's site too. */
    public Place place(int site, String role, String label) {
        if (site < FIRST) {
            return run.place(site, role, label);
        }
        AccessSiteRow row = lines.rows.get(site - FIRST);
        return new Place(role, row.file(), row.line(), row.function(), null, label);
    }

    /** The directive's or the routine's name; empty for a load or a store. */
    public String construct(int site) {
        return site < FIRST
                ? run.site(site).construct()
                : Objects.requireNonNullElse(lines.rows.get(site - FIRST).routine(), "");
    }
}
