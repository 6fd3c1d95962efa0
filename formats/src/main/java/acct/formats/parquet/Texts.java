package acct.formats.parquet;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column's distinct strings, numbered from 0. One thread may add while others look up ids handed to them. */
final class Texts {
    private static final int RECENT = 32;

    private final Map<String, Integer> ids = new HashMap<>();
    private volatile String[] strings = new String[8];

    /** Loops bring the same objects again and again. */
    private final @Nullable String[] recent = new String[RECENT];

    private final int[] recentIds = new int[RECENT];

    @SuppressWarnings("ReferenceEquality") // Only a short cut.
    int id(String text) {
        int slot = text.hashCode() & (RECENT - 1);
        if (recent[slot] != text) {
            recentIds[slot] = find(text);
            recent[slot] = text;
        }
        return recentIds[slot];
    }

    private int find(String text) {
        Integer known = ids.get(text);
        if (known != null) {
            return known;
        }
        int id = ids.size();
        String[] grown = id < strings.length ? strings : Arrays.copyOf(strings, 2 * id);
        grown[id] = text;
        strings = grown;
        ids.put(text, id);
        return id;
    }

    String text(long id) {
        String[] known = strings;
        if (id < 0 || id >= known.length || known[(int) id] == null) {
            throw new IllegalArgumentException("no text has the id " + id);
        }
        return known[(int) id];
    }
}
