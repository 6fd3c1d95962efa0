package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The programs in testdata/scenarios/ get the verdicts in their headers, on the CPU and as recorded on a GPU. */
class ScenariosIT {
    private static final List<String> SEVERITIES = List.of("note", "warning", "error");

    @TempDir
    Path folder;

    static List<String> programs() throws IOException {
        return programsIn("scenarios");
    }

    static Stream<Arguments> programsForEachGcc() throws IOException {
        return forEachGcc(programs());
    }

    static Stream<Arguments> correctPrograms() throws IOException {
        return forEachGcc(programsIn("scenarios/correct"));
    }

    private static Stream<Arguments> forEachGcc(List<String> names) {
        return names.stream().flatMap(name -> Stream.of(Arguments.of(name, 12), Arguments.of(name, 15)));
    }

    private static List<String> programsIn(String name) throws IOException {
        try (Stream<Path> files = Files.list(Workspace.TESTDATA.resolve(name))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.matches(".*\\.(c|cpp|f90)"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void getsItsVerdictOnTheCpuAndOnAGpu(String name) throws IOException {
        Workspace workspace = new Workspace(folder);
        Path source = Workspace.TESTDATA.resolve("scenarios").resolve(name);
        String recording = name.substring(0, name.indexOf('.'));
        workspace.build(source.toString());
        workspace.record().succeeded();
        workspace
                .run("jar", "xf", Workspace.TESTDATA.resolve("gpu/datasets.zip").toString(), recording + ".acct")
                .succeeded();

        Findings onCpu = workspace.analyze("--waits", "--lines");
        Findings onGpu = workspace.analyze("--waits", "--lines", recording + ".acct");
        Findings withoutBinary = workspace.analyze(
                "--waits",
                Files.copy(Workspace.TESTDATA.resolve("gpu/" + recording + ".bin"), folder.resolve("gpu.bin"))
                        .toString());

        assertMeetsHeader(Files.readAllLines(source), "plain", onCpu);
        assertThat(onCpu.summary("waits").get("modelled").getAsBoolean()).isTrue();
        assertThat(onGpu.summary("waits").get("modelled").getAsBoolean()).isFalse();
        assertThat(onGpu.brief("queue-race")).isEqualTo(onCpu.brief("queue-race"));
        assertThat(errors(withoutBinary)).isEqualTo(errors(onCpu));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void getsItsVerdictWithoutOffloadTargets(String name) throws IOException {
        Workspace workspace = new Workspace(folder).gcc(15);
        Path source = Workspace.TESTDATA.resolve("scenarios").resolve(name);
        workspace.build(source.toString());
        workspace.record().succeeded();

        assertMeetsHeader(Files.readAllLines(source), "plain", workspace.analyze("--waits", "--lines"));
    }

    @ParameterizedTest
    @MethodSource("correctPrograms")
    void aCorrectProgramIsQuietInBothBuilds(String name, int gcc) throws IOException, SQLException {
        Workspace workspace = new Workspace(folder).gcc(gcc);
        String source = workspace.copy("scenarios/correct/" + name);
        workspace.build(source);
        workspace.record().succeeded();
        assertThat(workspace.analyze().brief()).allMatch(finding -> finding.startsWith("note"));

        ExactIT.build(workspace, source, "-O1");
        workspace.record().succeeded();
        assertThat(workspace.analyze().brief()).allMatch(finding -> finding.startsWith("note"));
        assertThat(workspace.query("SELECT message FROM {health}")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("programsForEachGcc")
    void getsItsVerdictInAnExactBuild(String name, int gcc) throws IOException {
        Workspace workspace = new Workspace(folder).gcc(gcc);
        Path source = Workspace.TESTDATA.resolve("scenarios").resolve(name);
        ExactIT.build(workspace, source.toString(), "-O1");
        workspace.record().succeeded();

        assertMeetsHeader(Files.readAllLines(source), "exact", workspace.analyze("--waits", "--data"));
    }

    @Test
    void aWriterUnderAnotherNameIsStillAWarning() throws IOException {
        String readers = Files.readString(Workspace.TESTDATA.resolve("scenarios/correct/renamed_readers.f90"));

        Findings findings =
                new Workspace(folder).check("main.f90", readers.replace("high = values(:, 4)", "values(:, 1) = 0"));

        assertThat(findings.brief("queue-race")).containsExactly("warning queue-race 14 8");
    }

    private static long errors(Findings findings) {
        return findings.brief().stream()
                .filter(finding -> finding.startsWith("error"))
                .count();
    }

    /** A header line is "MODE: no-error", "MODE: quiet ANALYZER" or "MODE: LEAST_SEVERITY CHECK MARK...". */
    static void assertMeetsHeader(List<String> lines, String mode, Findings findings) {
        List<String> expectations = lines.stream()
                .filter(line -> line.matches("(//|!) " + mode + ": .*"))
                .map(line -> line.substring(line.indexOf(':') + 2))
                .toList();
        assertThat(expectations).isNotEmpty();
        for (String expectation : expectations) {
            List<String> words = List.of(expectation.split(" ", -1));
            if (expectation.equals("no-error")) {
                assertThat(errors(findings)).isZero();
            } else if (words.get(0).equals("quiet")) {
                assertThat(findings.skipped(words.get(1))).noneMatch(entry -> entry.startsWith("all:"));
                assertThat(findings.all())
                        .filteredOn(
                                finding -> Findings.text(finding, "analyzer").equals(words.get(1)))
                        .allMatch(finding -> Findings.text(finding, "severity").equals("note"));
            } else {
                List<String> marked = IntStream.rangeClosed(1, lines.size())
                        .filter(line -> words.stream()
                                .anyMatch(mark -> lines.get(line - 1).endsWith("[" + mark + "]")))
                        .mapToObj(String::valueOf)
                        .toList();
                assertThat(findings.brief(words.get(1)).stream().map(finding -> List.of(finding.split(" ", -1))))
                        .as(expectation)
                        .anyMatch(finding -> SEVERITIES.indexOf(finding.get(0)) >= SEVERITIES.indexOf(words.get(0))
                                && finding.containsAll(marked));
            }
        }
    }
}
