package acct.formats.raw;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the collector's files use of each other, by includes and by linked symbols. A header counts as its C file. */
class CollectorLayoutTest {
    private static final Path SOURCES = CompiledPrograms.ROOT.resolve("native-collector/src");
    private static final Pattern INCLUDE = Pattern.compile("#include \"(.*)\"");

    /** A folder may use those before it. */
    private static final List<String> FOLDERS =
            List.of("core", "errors", "openacc", "cuda", "counters", "exact", "mpi", "launcher");

    private static final Map<String, Set<String>> USES = new TreeMap<>();

    private static String unit(Path file) {
        return SOURCES.relativize(file.normalize()).toString().replaceFirst("\\.[ch]$", "");
    }

    private static List<String> symbols(String unit, String which) {
        return new Command(Collector.PLAIN.folder(), "nm", "-gP", which, "src/" + unit + ".o")
                .run()
                .succeeded()
                .out()
                .lines()
                .map(line -> line.substring(0, line.indexOf(' ')))
                .filter(name -> name.startsWith("acct_"))
                .toList();
    }

    @BeforeAll
    static void findUses() throws IOException {
        Map<String, String> definers = new HashMap<>();
        try (Stream<Path> files = Files.walk(SOURCES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Set<String> used = USES.computeIfAbsent(unit(file), any -> new TreeSet<>());
                INCLUDE.matcher(Files.readString(file))
                        .results()
                        .forEach(include -> used.add(unit(file.resolveSibling(include.group(1)))));
                if (file.toString().endsWith(".c")) {
                    symbols(unit(file), "--defined-only").forEach(name -> definers.put(name, unit(file)));
                }
            }
        }
        USES.forEach((unit, used) -> {
            if (Files.exists(SOURCES.resolve(unit + ".c"))) {
                symbols(unit, "--undefined-only").forEach(name -> used.add(definers.get(name)));
            }
            used.remove(unit);
            used.retainAll(USES.keySet());
        });
    }

    private static int rank(String unit) {
        return FOLDERS.indexOf(unit.replaceFirst("/.*", ""));
    }

    @Test
    void aFolderUsesOnlyThoseBelowIt() {
        assertThat(USES.get("mpi/mpi_unfollowed")).as("a use by symbol alone").contains("mpi/mpi");
        USES.forEach((unit, used) -> {
            assertThat(rank(unit)).as(unit).isNotNegative();
            assertThat(used).as(unit).allMatch(other -> rank(other) <= rank(unit));
        });
    }

    @Test
    void filesFormNoCycle() {
        Map<String, Set<String>> left = new TreeMap<>(USES);
        while (left.keySet()
                .removeIf(unit -> USES.get(unit).stream().noneMatch(left::containsKey)
                        || left.values().stream().noneMatch(used -> used.contains(unit)))) {
            // What uses nothing that is left, or is used by nothing, lies on no cycle.
        }

        assertThat(left).isEmpty();
    }
}
