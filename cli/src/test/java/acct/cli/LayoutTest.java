package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules for the Java source of all modules. The collector's are in {@code CollectorLayoutTest}. */
class LayoutTest {
    private static final Pattern QUALIFIED = Pattern.compile("\\b(acct(?:\\.[a-z0-9]+)+)\\.[A-Z]");
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/");

    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : List.of("formats", "analyzers", "cli/common", "cli", "spark")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
                files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
            }
        }
        return sources;
    }

    private static String packageOf(Path source) {
        return source.getParent().toString().replaceAll(".*src/main/java/", "").replace('/', '.');
    }

    /** What is left after taking away, again and again, the packages that use none of the rest. */
    private static Set<String> inCycles(Map<String, Set<String>> uses) {
        Set<String> left = new TreeSet<>(uses.keySet());
        while (left.removeIf(
                each -> uses.get(each).stream().noneMatch(used -> !used.equals(each) && left.contains(used)))) {
            // Until none goes.
        }
        return left;
    }

    @Test
    void packagesFormNoCycle() throws IOException {
        Map<String, Set<String>> uses = new TreeMap<>();
        for (Path source : sources()) {
            Set<String> used = uses.computeIfAbsent(packageOf(source), any -> new TreeSet<>());
            String code = COMMENT.matcher(Files.readString(source)).replaceAll("");
            QUALIFIED.matcher(code).results().forEach(name -> used.add(name.group(1)));
        }

        assertThat(inCycles(uses)).isEmpty();
        uses.get("acct.formats.parquet").add("acct.formats.convert");
        assertThat(inCycles(uses)).as("with an import that would close one").contains("acct.formats.dataset");
    }

    @Test
    void noTwoClassesShareAName() throws IOException {
        assertThat(sources().stream().map(Path::getFileName)).doesNotHaveDuplicates();
    }

    @Test
    void analyzersKnowNoRuntimeAndOnlyTheReplayReadsEvents() throws IOException {
        for (Path source : sources()) {
            String code = COMMENT.matcher(Files.readString(source)).replaceAll("");
            if (packageOf(source).startsWith("acct.analyzers")) {
                assertThat(code)
                        .as("%s", source)
                        .doesNotContainPattern("\"(gcc|nvhpc|cray|acc_\\w*)\"|formats\\.(raw|dialects)");
            }
            if (!packageOf(source).matches("acct.formats.*|acct.analyzers.replay|acct.cli.sql")) {
                assertThat(code)
                        .as("%s", source)
                        .doesNotContainPattern("Tables\\.(EVENTS|WAITS|TRANSFERS|MAPPINGS)\\b");
            }
        }
    }
}
