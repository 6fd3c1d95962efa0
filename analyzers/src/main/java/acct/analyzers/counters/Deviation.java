package acct.analyzers.counters;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The rule by which counts miss their expectations: measured = ratio * expected + offset.
 *
 * @param confirmed by more than one size
 */
record Deviation(Shape shape, double ratio, double offset, boolean confirmed) {
    /** Counts may stray from a rule by this share of what they miss by. */
    private static final double SLACK = 0.1;

    private static final double NEAR_FRACTION = 0.002;

    enum Shape {
        RATIO,
        OFFSET,
        LINEAR,
        NOISE,
        IRREGULAR,
        UNDETERMINED
    }

    static Deviation of(Samples samples) {
        List<Samples.Size> sizes = samples.sizes();
        double expected =
                sizes.stream().mapToDouble(size -> size.expected * size.count).sum();
        double measured = sizes.stream().mapToDouble(size -> size.sum).sum();
        double ratio = expected == 0 ? 1 : measured / expected;
        double offset = (measured - expected)
                / sizes.stream().mapToLong(size -> size.count).sum();
        if (sizes.stream().anyMatch(size -> isNoisy(size, samples.event))) {
            return new Deviation(Shape.NOISE, ratio, 0, true);
        }
        boolean byRatio = expected > 0 && fits(sizes, new Line(ratio, 0));
        boolean byOffset = fits(sizes, new Line(1, offset));
        if (byRatio && byOffset) {
            boolean telling = isSimpleFraction(ratio) && Math.abs(offset) >= 100;
            return new Deviation(telling ? Shape.RATIO : Shape.UNDETERMINED, ratio, telling ? 0 : offset, false);
        } else if (byRatio || byOffset) {
            return byRatio
                    ? new Deviation(Shape.RATIO, ratio, 0, true)
                    : new Deviation(Shape.OFFSET, 1, offset, sizes.size() > 1);
        }
        Line line = Line.through(sizes, size -> size.expected, Samples.Size::mean);
        if (sizes.size() > 2 && line.slope() > 0 && fits(sizes, line)) {
            return new Deviation(Shape.LINEAR, line.slope(), line.offset(), true);
        }
        boolean bothWays =
                sizes.stream().anyMatch(size -> size.mean() > size.expected + samples.event.allowance(size.expected))
                        && sizes.stream()
                                .anyMatch(size -> size.mean() < size.expected - samples.event.allowance(size.expected));
        return new Deviation(bothWays ? Shape.NOISE : Shape.IRREGULAR, ratio, 0, true);
    }

    private static boolean isNoisy(Samples.Size size, CountedEvent event) {
        double range = size.most - size.least;
        return range > event.allowance(size.expected) && range > Math.abs(size.mean() - size.expected) / 3;
    }

    private static boolean fits(List<Samples.Size> sizes, Line line) {
        return sizes.stream()
                .allMatch(size -> Math.abs(size.mean() - line.at(size.expected))
                        <= 2 + SLACK * Math.abs(size.mean() - size.expected));
    }

    /** Halves, thirds, quarters and eighths are what miscounted instructions give, and chance seldom does. */
    static boolean isSimpleFraction(double ratio) {
        return ratio < 20
                && IntStream.of(1, 2, 3, 4, ratio < 1 ? 8 : 1).anyMatch(parts -> {
                    double whole = Math.rint(ratio * parts);
                    return whole >= 1 && whole != parts && Math.abs(ratio * parts / whole - 1) <= NEAR_FRACTION;
                });
    }

    /** Whether more work still reads as more, by a steady rule. */
    boolean allowsComparison() {
        return ratio > 0 && (shape == Shape.RATIO || shape == Shape.OFFSET || shape == Shape.LINEAR);
    }
}
