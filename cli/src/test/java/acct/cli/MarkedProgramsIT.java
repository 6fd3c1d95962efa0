package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the programs in testdata/checks/. A line that ends in a comment such as {@code expect: error queue-race A B}
 * must get that finding, with the lines marked {@code [A]} and {@code [B]} as its related places. Any other finding
 * fails the test.
 */
class MarkedProgramsIT {
    private static final Pattern EXPECTATION = Pattern.compile("expect: (\\w+ [\\w-]+)((?: [A-Z]\\b)*)");

    @TempDir
    Path folder;

    static List<String> programs() throws IOException {
        try (Stream<Path> files = Files.list(Workspace.TESTDATA.resolve("checks"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.endsWith(".h"))
                    .sorted()
                    .toList();
        }
    }

    static List<String> expected(List<String> lines) {
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            for (Matcher expectation = EXPECTATION.matcher(lines.get(i)); expectation.find(); ) {
                StringBuilder finding = new StringBuilder(expectation.group(1) + " " + (i + 1));
                for (char mark : expectation.group(2).replace(" ", "").toCharArray()) {
                    finding.append(' ').append(markedLine(lines, i, mark));
                }
                expected.add(finding.toString());
            }
        }
        return expected;
    }

    /** A program holds many cases, so a mark means the nearest line that has it, and before that the ones above. */
    private static int markedLine(List<String> lines, int from, char mark) {
        return IntStream.range(0, lines.size())
                        .filter(line -> lines.get(line).contains("[" + mark + "]"))
                        .boxed()
                        .min(Comparator.comparing(line -> line <= from ? from - line : lines.size() + line))
                        .orElseThrow()
                + 1;
    }

    @ParameterizedTest
    @MethodSource("programs")
    void getsTheMarkedFindingsAndNoOthers(String name) throws IOException {
        Workspace workspace = new Workspace(folder);
        Path source = Workspace.TESTDATA.resolve("checks").resolve(name);
        for (String level : List.of("-O0", "-O2")) {
            workspace.build(source.toString(), level);
            workspace.record().succeeded();

            Findings findings = workspace.analyze("--waits", "--lines");

            assertThat(findings.brief())
                    .as(level)
                    .containsExactlyInAnyOrderElementsOf(expected(Files.readAllLines(source)));
            assertThat(findings.summary("lines").get("unknown").getAsInt())
                    .as(level)
                    .isZero();
        }
    }
}
