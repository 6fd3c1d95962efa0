package acct.formats.parquet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;

/** Tables whose columns change character from stretch to stretch, to meet every encoding and every switch. */
final class RandomTables {
    private static final long[] EXTREMES = {Long.MIN_VALUE + 1, Long.MAX_VALUE, -1, 0, 1, 2, 3, 4, 5};
    private static final double[] REALS = {
        0, -1.5, Double.MIN_VALUE, -Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };

    private RandomTables() {}

    /** Has a column of each type, and two more of integers. */
    static SampleTable of(long seed, int rows) {
        List<Column.Type> types = new ArrayList<>(List.of(Column.Type.values()));
        types.addAll(List.of(Column.Type.INTEGER, Column.Type.INTEGER));
        SplittableRandom random = new SplittableRandom(seed);
        List<Column> columns = new ArrayList<>();
        long[][] cells = new long[types.size()][];
        for (Column.Type type : types) {
            cells[columns.size()] = column(type, rows, random);
            columns.add(new Column("c" + columns.size(), type));
        }
        return new SampleTable(columns, cells);
    }

    private static long[] column(Column.Type type, int rows, SplittableRandom random) {
        long[] cells = new long[rows];
        for (int row = 0; row < rows; ) {
            int end = Math.min(rows, row + (random.nextBoolean() ? Limits.PAGE_ROWS : 1 + random.nextInt(rows)));
            IntToLongFunction values = stretch(random);
            double nulls = new double[] {0, 0, 0, 0.001, 0.5, 0.999, 1}[random.nextInt(7)];
            for (; row < end; row++) {
                cells[row] = random.nextDouble() < nulls ? Column.NULL : cell(type, values.applyAsLong(row));
            }
        }
        return cells;
    }

    private static IntToLongFunction stretch(SplittableRandom random) {
        long base = random.nextLong();
        int shift = random.nextInt(64);
        long[] loop = random.longs(1 + random.nextInt(1 << random.nextInt(12))).toArray();
        List<IntToLongFunction> kinds = Arrays.asList(
                row -> base,
                row -> loop[row % loop.length],
                row -> base + 3L * row,
                row -> base + (random.nextLong() >> shift),
                row -> EXTREMES[random.nextInt(EXTREMES.length)]);
        return kinds.get(random.nextInt(kinds.size()));
    }

    private static long cell(Column.Type type, long value) {
        return switch (type) {
            case INTEGER -> value;
            case TEXT -> value % 70_000;
            case BOOLEAN -> value & 1;
            case REAL -> Double.doubleToLongBits(value >= -1 && value <= 5 ? REALS[(int) value + 1] : value / 7e9);
        };
    }
}
