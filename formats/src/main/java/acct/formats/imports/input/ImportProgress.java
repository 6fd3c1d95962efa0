package acct.formats.imports.input;

import acct.formats.convert.Converter;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.DoubleConsumer;

/** Adds up how far an import has come, from any thread. Each step counts its work in a unit of its own. */
public final class ImportProgress {
    public static final ImportProgress UNSEEN = new ImportProgress(part -> {}, 1);

    private final DoubleConsumer whole;
    private final double units;

    private ImportProgress(DoubleConsumer whole, double units) {
        this.whole = whole;
        this.units = Math.max(1, units);
    }

    /** It counts the input's bytes. */
    public static ImportProgress of(long bytes, Converter.Progress listener) {
        DoubleAdder done = new DoubleAdder();
        return new ImportProgress(
                part -> {
                    done.add(part);
                    listener.reached(Math.min(bytes, (long) (done.sum() * (double) bytes)), bytes);
                },
                (double) bytes);
    }

    /** A step that takes this share of the work, and counts in the same unit. */
    public ImportProgress step(double share) {
        return new ImportProgress(part -> whole.accept(part * share), units);
    }

    /** The same work, as so many other units. */
    public ImportProgress in(long otherUnits) {
        return new ImportProgress(whole, (double) otherUnits);
    }

    public void advance(long count) {
        whole.accept((double) count / units);
    }
}
