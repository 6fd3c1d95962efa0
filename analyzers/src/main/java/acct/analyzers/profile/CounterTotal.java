package acct.analyzers.profile;

import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One counter over all passes through one region or directive, in all processes. */
public final class CounterTotal {
    /** The directive is a position in the profile, or -1. */
    public record Key(
            String kind,
            String region,
            int directive,
            String name,
            @Nullable String unit,
            boolean isLevel) {}

    private final Key key;
    private long passes;
    private long missing;
    private double sum;
    private double leastCoverage = 1;
    private @Nullable String reason;

    private CounterTotal(Key key) {
        this.key = key;
    }

    public static Collection<CounterTotal> of(Profile profile) throws IOException {
        Map<Key, CounterTotal> totals = new LinkedHashMap<>();
        for (ProcessRow process : profile.run().processes()) {
            try (CounterCursor counter = new CounterCursor(profile.run().dataset(), process.process())) {
                while (counter.next()) {
                    int directive = counter.site() == Span.NO_SITE ? -1 : profile.indexOf(counter.site());
                    Key key = new Key(
                            counter.kind(),
                            counter.region(),
                            directive,
                            counter.name(),
                            counter.unit(),
                            counter.isLevel());
                    totals.computeIfAbsent(key, CounterTotal::new).add(counter);
                }
            }
        }
        return totals.values();
    }

    private void add(CounterCursor counter) {
        passes++;
        if (Double.isFinite(counter.value())) {
            sum += counter.value();
            leastCoverage = counter.coverage() < leastCoverage ? counter.coverage() : leastCoverage;
        } else {
            missing++;
            reason = reason != null ? reason : counter.reason();
        }
    }

    public Key key() {
        return key;
    }

    public long passes() {
        return passes;
    }

    /** The sum, or the mean of a level; null if nothing was counted. */
    public @Nullable Double value() {
        if (missing == passes || !Double.isFinite(sum)) {
            return null;
        }
        return key.isLevel() ? sum / (passes - missing) : sum;
    }

    /** The passes in which nothing was counted. */
    public long missing() {
        return missing;
    }

    public @Nullable String reason() {
        return reason;
    }

    public double leastCoverage() {
        return leastCoverage;
    }
}
