package acct.formats.place;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/** Things that each cover a range of lines, found by line without a walk through all of them. */
final class Spans<T> {
    private final List<T> items;
    private final ToIntFunction<T> first;
    private final ToIntFunction<T> last;

    /** The middle of each range of a binary search holds the greatest last line of that range. */
    private final int[] reach;

    Spans(List<T> unsorted, ToIntFunction<T> first, ToIntFunction<T> last) {
        this.items = new ArrayList<>(unsorted);
        this.first = first;
        this.last = last;
        items.sort(Comparator.comparingInt(first));
        reach = new int[items.size()];
        measure(0, items.size());
    }

    private int measure(int from, int to) {
        if (from == to) {
            return Integer.MIN_VALUE;
        }
        int middle = (from + to) >>> 1;
        int sides = Math.max(measure(from, middle), measure(middle + 1, to));
        reach[middle] = Math.max(sides, last.applyAsInt(items.get(middle)));
        return reach[middle];
    }

    /** Those that share a line with the range, in the order of their first lines. */
    List<T> touching(int low, int high) {
        List<T> found = new ArrayList<>();
        collect(0, items.size(), low, high, found);
        return found;
    }

    private void collect(int from, int to, int low, int high, List<T> found) {
        int middle = (from + to) >>> 1;
        if (from == to || reach[middle] < low) {
            return;
        }
        collect(from, middle, low, high, found);
        T item = items.get(middle);
        if (first.applyAsInt(item) <= high) {
            if (last.applyAsInt(item) >= low) {
                found.add(item);
            }
            collect(middle + 1, to, low, high, found);
        }
    }
}
