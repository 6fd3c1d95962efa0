package acct.formats.symbols;

import acct.formats.UserPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from a binary's symbols whether it holds an MPI that the collector cannot stand in front of. */
public final class StaticMpi {
    /** Only a real MPI defines this: a profiler or a serial stub defines MPI_Init alone. */
    private static final Pattern DEFINITION = Pattern.compile(" FUNC +(\\w+) .* \\d+ PMPI_Init(_thread)?$");

    private boolean executable;
    private boolean found;

    private StaticMpi() {}

    public static boolean isIn(Path binary) throws IOException {
        StaticMpi reader = new StaticMpi();
        String path = UserPaths.spell(binary);
        Binutils.run(List.of("readelf", "--wide", "--program-headers", "--syms", "--", path), "", reader::read);
        return reader.found;
    }

    private void read(String line) {
        if (line.startsWith("  INTERP ")) {
            executable = true;
        } else if (line.contains(" PMPI_Init")) {
            Matcher symbol = DEFINITION.matcher(line);
            // What a shared library exports is called through the loader.
            found |= symbol.find() && (executable || symbol.group(1).equals("LOCAL"));
        }
    }
}
