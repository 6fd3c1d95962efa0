package acct.analyzers.counters;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Pass;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All passes through one region, construct or kernel, in all threads and processes. */
final class Region implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST_REGIONS = 10_000;

    record Key(
            Pass.Kind kind,
            @Nullable String name,
            int site,
            @Nullable String file,
            @Nullable Long line) implements Serializable {}

    final Key key;
    final Map<String, Tally> tallies = new LinkedHashMap<>();
    long passes;

    /** Over the passes whose length is known. */
    long durationNs;

    boolean partlyTimed;

    /** Whether a pass has neither a length nor a time on CPUs, which would bound its counts. */
    boolean unbounded;

    long nested;

    private final Place place;

    private Region(Key key, Run run, int firstProcess) {
        this.key = key;
        if (key.site() >= 0) {
            place = run.place(key.site(), "counted", "");
        } else if (key.line() != null) {
            place = new Place("counted", key.file(), key.line().intValue(), null, null, "");
        } else {
            place = new Place(
                    "counted",
                    origin(run, firstProcess),
                    null,
                    key.kind() == Pass.Kind.REGION ? key.name() : null,
                    null,
                    "");
        }
    }

    /** Without source, the place to look is the file that was read. */
    private static @Nullable String origin(Run run, int process) {
        List<Manifest.Input> inputs = run.dataset().manifest().inputs();
        return inputs.isEmpty()
                ? null
                : inputs.get(inputs.size() == run.processes().size() ? process : 0)
                        .path();
    }

    /** Finds or adds a region. Past a limit, all further ones share one. */
    static Region in(Map<Key, Region> regions, Key wanted, Run run, int process) {
        Key key = regions.size() < MOST_REGIONS || regions.containsKey(wanted)
                ? wanted
                : new Key(wanted.kind(), wanted.name() == null ? null : "(all others)", -1, null, null);
        return regions.computeIfAbsent(key, fresh -> new Region(fresh, run, process));
    }

    /** Takes in another process's passes, and notes which tally has taken in each of its own. */
    void add(Region other, Map<Tally, Tally> merged) {
        passes += other.passes;
        durationNs += other.durationNs;
        partlyTimed |= other.partlyTimed;
        unbounded |= other.unbounded;
        nested += other.nested;
        other.tallies.forEach((name, tally) -> {
            Tally sum = tallies.computeIfAbsent(name, any -> new Tally(this, tally.event));
            sum.add(tally);
            merged.put(tally, sum);
        });
    }

    void add(Pass pass) {
        passes++;
        durationNs += pass.durationNs == null ? 0 : pass.durationNs;
        partlyTimed |= pass.durationNs == null;
        unbounded |= pass.durationNs == null && pass.cpuNs == null;
        nested += pass.nested == null ? 0 : pass.nested;
    }

    /** @param label shown under its source line, if there is one */
    Place place(String label) {
        return new Place(
                place.role(),
                place.file(),
                place.line(),
                place.function(),
                place.address(),
                place.line() == null ? "" : label);
    }

    /** As in "in region solve". */
    String title() {
        String name = key.name();
        return switch (key.kind()) {
            case REGION -> "region " + name;
            case KERNEL -> "kernel " + Objects.requireNonNullElse(name, "without a name");
            case CONSTRUCT -> "the construct";
            case INTERVAL -> name == null ? "the intervals" : "the intervals of " + name;
            case THREAD -> "the whole run";
            case RUN -> name == null ? "the whole run" : "the run of " + name;
        };
    }

    /** The tally of the first event that fits, among those that can be compared with this one. */
    @Nullable
    Tally partner(CountedEvent of, Predicate<CountedEvent> fits) {
        return tallies.values().stream()
                .filter(tally -> tally.counted > 0 && fits.test(tally.event) && tally.event.sharesViewWith(of))
                .findFirst()
                .orElse(null);
    }
}
