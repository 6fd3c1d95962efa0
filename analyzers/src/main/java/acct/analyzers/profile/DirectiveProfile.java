package acct.analyzers.profile;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.SiteRow;

/** One directive or routine call with what it cost, however many sites the compiler made of it. */
public final class DirectiveProfile {
    private final Place place;
    private final String name;
    private final String text;
    private final Totals totals = new Totals();
    private long mostNs;
    private int slowestProcess;

    DirectiveProfile(Run run, SiteRow site) {
        place = run.place(site.site(), "", "");
        name = site.construct();
        DirectiveRow row = run.directive(place);
        Integer line = place.line();
        String source = line == null ? null : run.sourceLine(place.file(), line);
        text = row != null ? row.text() : source != null ? source.strip() : name;
    }

    void add(int process, Totals ofProcess, boolean deviceTimes) {
        totals.add(ofProcess);
        long time = Math.max(ofProcess.hostNs(), deviceTimes ? ofProcess.deviceNs() : 0);
        if (time > mostNs) {
            mostNs = time;
            slowestProcess = process;
        }
    }

    public Place place() {
        return place;
    }

    /** Such as "parallel loop" or "acc_wait". */
    public String name() {
        return name;
    }

    /** With its clauses, where the source is known. */
    public String text() {
        return text;
    }

    /** Over all processes. */
    public Totals totals() {
        return totals;
    }

    /** The longest that one process spent in it, on the host or on the device. */
    public long mostNs() {
        return mostNs;
    }

    public int slowestProcess() {
        return slowestProcess;
    }
}
