package acct.analyzers;

import acct.formats.dataset.EventRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Numbers and lists as they appear in sentences. */
public final class Words {
    private static final List<String> BYTE_UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");
    private static final int MOST_RANGES = 8;

    private Words() {}

    /** With thousands separators. */
    public static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Such as "1 error" and "2 errors". */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    public static String bytes(long bytes) {
        if (bytes < 1024) {
            return count(bytes, "byte");
        }
        int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return decimal(bytes / (double) (1L << (10 * unit))) + " " + BYTE_UNITS.get(unit - 1);
    }

    public static String duration(long nanoseconds) {
        if (nanoseconds < 1000) {
            return nanoseconds + " ns";
        } else if (nanoseconds < 1_000_000) {
            return decimal(nanoseconds / 1e3) + " us";
        }
        return nanoseconds < 1_000_000_000 ? decimal(nanoseconds / 1e6) + " ms" : decimal(nanoseconds / 1e9) + " s";
    }

    private static String decimal(double value) {
        long tenths = Math.round(value * 10);
        return tenths % 10 == 0 || value >= 100 ? Long.toString(Math.round(value)) : tenths / 10 + "." + tenths % 10;
    }

    /** Such as "a, b and c". */
    public static String list(Collection<String> items) {
        List<String> all = List.copyOf(items);
        int last = all.size() - 1;
        return last < 1 ? String.join("", all) : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
    }

    /** Such as "a, b and 3 more". */
    public static String some(List<String> items, int most) {
        return items.size() <= most
                ? list(items)
                : String.join(", ", items.subList(0, most)) + " and " + number(items.size() - most) + " more";
    }

    /** Sorted numbers as "0-3, 7". */
    static String ranges(int[] numbers) {
        List<String> ranges = new ArrayList<>();
        int first = 0;
        while (first < numbers.length && ranges.size() < MOST_RANGES) {
            int last = first;
            while (last + 1 < numbers.length && numbers[last + 1] == numbers[last] + 1) {
                last++;
            }
            ranges.add(numbers[first] + (last > first ? "-" + numbers[last] : ""));
            first = last + 1;
        }
        return String.join(", ", ranges) + (first < numbers.length ? " and " + (numbers.length - first) + " more" : "");
    }

    /** A queue as in the events table. */
    public static String queue(long queue) {
        return queue == EventRow.DEFAULT_QUEUE ? "the default queue" : "queue " + queue;
    }
}
