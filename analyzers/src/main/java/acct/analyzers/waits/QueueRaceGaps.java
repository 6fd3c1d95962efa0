package acct.analyzers.waits;

import acct.analyzers.AccessSites;
import acct.analyzers.Check;
import acct.analyzers.DataReach;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.memory.PendingAccesses;
import acct.analyzers.races.RaceGaps;
import java.util.ArrayList;
import java.util.List;

/** Lists what each process hid from the queue-race check. */
final class QueueRaceGaps {
    private final Report report;
    private final Run run;
    private final AccessSites sites;
    private final DataReach reach;

    QueueRaceGaps(Report report, AccessSites sites, DataReach reach) {
        this.report = report;
        this.run = report.run();
        this.sites = sites;
        this.reach = reach;
    }

    void add(QueueUse use) {
        RaceGaps gaps = use.gaps();
        List<Place> foreign = new ArrayList<>(use.foreignWork().places);
        if (!sites.isExact(use.process().process())) {
            list("host code beside pending work is out of sight; build with `acct cc`", run.places(gaps.pendingOnHost));
            foreign.addAll(run.places(reach.lendingSites()));
        }
        list("what libraries and CUDA code do with device data is out of sight", foreign);
        list(
                "an asynchronous kernel's data is out of sight; name it in a `present` clause, or build with `acct cc`",
                run.places(gaps.blindKernels));
        if (reach.isIndirect()) {
            list(
                    "a kernel may reach data that its clauses do not list; build with `acct cc`",
                    run.places(gaps.kernelsByClauses));
        }
        list(AccessSites.UNSEEN_CODE, sites.placesOf(gaps.unseenCode));
        if (gaps.hostUnfollowed) {
            skip(AccessSites.HOST_UNFOLLOWED);
        }
        if (use.process().threads() > 1) {
            skip("host threads are taken in the order in which they happened to run");
        }
        if (use.overflowed()) {
            skip(
                    "more than " + Words.number(PendingAccesses.MOST_KEPT)
                            + " ranges were pending at once, and older ones were not compared; wait more often, or record a shorter run");
        }
    }

    private void list(String reason, List<Place> places) {
        report.skipAt(List.of(Check.QUEUE_RACE), reason, places);
    }

    private void skip(String reason) {
        report.skip(List.of(Check.QUEUE_RACE), reason, List.of());
    }
}
