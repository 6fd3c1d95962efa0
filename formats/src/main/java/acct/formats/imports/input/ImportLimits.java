package acct.formats.imports.input;

import acct.formats.InputException;
import java.nio.file.Path;
import java.util.Locale;

/** What an import may hold. docs/limits.md lists these. */
public enum ImportLimits {
    PROCESSES(1 << 14, "processes"),
    THREADS(1 << 16, "threads in one process"),
    DEVICES(1024, "devices in one process"),
    SITES(200_000, "different sites"),
    SITE_TEXT(64_000_000, "characters in the names of its sites"),
    DEFINITIONS(500_000, "definitions of regions and locations"),
    DEPTH(10_000, "OpenACC regions open in one thread"),
    RUNS(10_000, "runs of perf stat"),
    COUNTERS(10_000, "different counters in one process"),
    COUNTS(200_000, "counts in one interval");

    private final int most;
    private final String what;

    ImportLimits(int most, String what) {
        this.most = most;
        this.what = what;
    }

    public void check(long count, Path file) throws InputException {
        if (count > most) {
            throw new InputException(String.format(
                    Locale.ROOT, "%s has more than %,d %s, which is acct's limit for an import", file, most, what));
        }
    }
}
