package acct.formats.parquet;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A column's distinct strings, numbered from 0. One thread may add while others look up ids handed to them. */
final class Texts {
    private final Map<String, Integer> ids = new HashMap<>();
    private volatile String[] strings = new String[8];

    int id(String text) {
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
