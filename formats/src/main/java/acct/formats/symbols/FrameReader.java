package acct.formats.symbols;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads addr2line's answers: each address, then a function and a location for each of its frames. */
final class FrameReader implements Consumer<String> {
    private static final Pattern LOCATION = Pattern.compile("(.+):(\\d{1,9})(?: \\(discriminator \\d+\\))?");

    private final List<List<CodePlace>> stacks = new ArrayList<>();
    private @Nullable String symbol;

    @Override
    public void accept(String line) {
        if (symbol != null) {
            stacks.get(stacks.size() - 1).add(parse(symbol, line));
            symbol = null;
        } else if (line.startsWith("0x")) {
            stacks.add(new ArrayList<>());
        } else if (!stacks.isEmpty()) {
            symbol = line;
        }
    }

    /** For each address, its place and then the places that it was inlined into. */
    List<List<CodePlace>> stacks() {
        return stacks;
    }

    private static CodePlace parse(String symbol, String location) {
        Matcher parts = LOCATION.matcher(location);
        int line = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        return new CodePlace(line > 0 ? parts.group(1) : null, line, sourceName(symbol));
    }

    /** Drops what GCC adds to the name of a kernel or a clone, such as "._omp_fn.0". */
    private static @Nullable String sourceName(String symbol) {
        int clone = symbol.indexOf(" [clone ");
        int suffix = clone >= 0 || symbol.contains("(") ? clone : symbol.indexOf('.');
        return symbol.equals("??") ? null : suffix > 0 ? symbol.substring(0, suffix) : symbol;
    }
}
