package acct.cli.render;

import acct.analyzers.Finding;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The query that lists the events behind a finding. */
public final class SqlExample {
    private SqlExample() {}

    /** Null if the finding rests on no events. */
    static @Nullable String query(Finding finding) {
        Finding.Example example = finding.example();
        if (example == null || example.seqs().isEmpty()) {
            return null;
        }
        String seqs =
                example.seqs().stream().distinct().sorted().map(String::valueOf).collect(Collectors.joining(", "));
        return "SELECT * FROM events WHERE process = " + example.process() + " AND seq IN (" + seqs + ")";
    }

    /** The same as a command to paste into a shell. */
    static @Nullable String command(Finding finding, Path trace) {
        String query = query(finding);
        return query == null
                ? null
                : "acct sql " + shellWord(Terminal.shortPath(trace.toString())) + " \"" + query + "\"";
    }

    public static String shellWord(String path) {
        String word = path.isEmpty() || path.startsWith("-") ? "./" + path : path;
        return word.matches("[\\w./+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
