package acct.formats.symbols;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks the file names of some addresses out of the line table as readelf decodes it. */
final class LineTableReader implements Consumer<String> {
    private static final Pattern ROW = Pattern.compile("(\\S.*?) +(\\d+|-) +0x(\\p{XDigit}{1,15})\\b.*");

    private final TreeSet<Long> wanted;
    private final Map<Long, String> files = new HashMap<>();
    private @Nullable String file;
    private long from;

    LineTableReader(Collection<Long> offsets) {
        wanted = new TreeSet<>(offsets);
    }

    @Override
    public void accept(String line) {
        Matcher row = ROW.matcher(line);
        if (!row.matches()) {
            return;
        }
        long address = Long.parseLong(row.group(3), 16);
        if (file != null && address > from) {
            for (long offset : wanted.subSet(from, address)) {
                files.put(offset, file);
            }
        }
        // A dash ends a sequence.
        file = row.group(2).equals("-") ? null : row.group(1);
        from = address;
    }

    /** By address; a name has no folder. */
    Map<Long, String> files() {
        return files;
    }
}
