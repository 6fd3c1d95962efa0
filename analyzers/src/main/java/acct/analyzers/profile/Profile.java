package acct.analyzers.profile;

import acct.analyzers.Run;
import acct.analyzers.replay.Replay;
import acct.analyzers.timing.CriticalPath;
import acct.formats.Parallel;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SiteRow;
import com.carrotsearch.hppc.IntIntHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Time and bytes by directive and by process. */
public final class Profile {
    private final Run run;
    private final List<DirectiveProfile> directives = new ArrayList<>();
    private final IntIntHashMap directiveOfSite = new IntIntHashMap();
    private final List<Totals> processes = new ArrayList<>();
    private final Totals totals = new Totals();
    private boolean deviceTimes;

    public Profile(Run run) throws IOException {
        this.run = run;
        Map<String, Integer> byPlace = new HashMap<>();
        for (SiteRow site : run.sites()) {
            String key = run.place(site.site(), "", "").key() + " " + site.construct();
            if (byPlace.putIfAbsent(key, directives.size()) == null) {
                directives.add(new DirectiveProfile(run, site));
            }
            directiveOfSite.put(site.site(), Objects.requireNonNull(byPlace.get(key)));
        }
        Parallel.forEachInOrder(run.processes().size(), this::measure, this::add);
    }

    private Totals[] measure(int process) throws IOException {
        Totals[] byDirective = new Totals[directives.size()];
        Arrays.setAll(byDirective, any -> new Totals());
        try (Replay replay = new Replay(run.dataset(), run.processes().get(process))) {
            CriticalPath path = CriticalPath.listen(replay, step -> {
                if (step.site() != Span.NO_SITE) {
                    byDirective[indexOf(step.site())].addCriticalTime(step.endNs() - step.startNs());
                }
            });
            while (replay.next()) {
                byDirective[indexOf(replay.event.site)].add(replay.event);
            }
            path.finish();
        }
        return byDirective;
    }

    private void add(Totals[] byDirective) {
        Totals process = new Totals();
        for (Totals each : byDirective) {
            process.add(each);
        }
        deviceTimes |= process.deviceNs() > 0;
        for (int i = 0; i < byDirective.length; i++) {
            directives.get(i).add(processes.size(), byDirective[i], deviceTimes);
        }
        processes.add(process);
        totals.add(process);
    }

    public Run run() {
        return run;
    }

    /** In the order of their first sites. */
    public List<DirectiveProfile> directives() {
        return directives;
    }

    /** The position in {@link #directives} of a site's directive. */
    public int indexOf(int site) {
        int index = directiveOfSite.getOrDefault(site, -1);
        // The run knows how to refuse a site that it does not list.
        return index >= 0 ? index : directiveOfSite.get(run.site(site).site());
    }

    public Totals totals() {
        return totals;
    }

    public Totals totals(int process) {
        return processes.get(process);
    }

    public boolean hasDeviceTimes() {
        return deviceTimes;
    }

    /** Whether it ran on the CPU, so that its bytes are those that a discrete GPU would have copied. */
    public boolean isModelled() {
        return run.processes().stream().filter(process -> process.events() > 0).allMatch(ProcessRow::modelled);
    }

    /** From the start to the last event, in the process where that is longest. */
    public long spanNs() {
        return run.processes().stream().mapToLong(ProcessRow::spanNs).max().orElse(0);
    }
}
