package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles, records and analyzes random programs, and compares the findings with the brute-force oracle's. */
class OracleIT {
    private static final int CASES = 250;

    @TempDir
    Path folder;

    /** More seeds can be tried with -Dacct.seeds=N. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("acct.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void findsEveryRaceAndNoOther(int seed) throws IOException {
        RandomProgram program = new RandomProgram(seed, CASES, false);
        Set<Oracle.Conflict> conflicts = program.oracle().conflicts;
        assertThat(conflicts).anyMatch(Oracle.Conflict::proven).anyMatch(conflict -> !conflict.proven());

        List<JsonObject> findings =
                new Workspace(folder).check("random.c", program.text(), "-O0").of("queue-race");

        assertSameRaces(findings, conflicts);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void provesEveryRaceAndBadReadOfAnExactBuild(int seed) throws IOException {
        RandomProgram program = new RandomProgram(seed, CASES, true);
        Workspace workspace = new Workspace(folder);
        workspace.write("random.c", program.text());
        workspace.acct("cc", "gcc", "random.c", "-o", "app").succeeded();
        workspace.record().succeeded();

        Findings findings = workspace.analyze("--waits", "--data");

        assertThat(findings.brief("queue-race")).isNotEmpty().allMatch(finding -> finding.startsWith("error"));
        assertSameRaces(findings.of("queue-race"), program.oracle().conflicts);
        List<Integer> reads = findings.all().stream()
                .filter(finding -> Findings.text(finding, "check").matches(".*-(read|access)"))
                .map(finding -> finding.getAsJsonObject("location").get("line").getAsInt())
                .toList();
        assertThat(reads).isNotEmpty().isSubsetOf(program.oracle().badReads);
        // Reads with one cause share a finding.
        assertThat(cases(program, reads)).isEqualTo(cases(program, program.oracle().badReads));
    }

    private static Set<Integer> cases(RandomProgram program, Collection<Integer> lines) {
        return lines.stream().map(program::caseOf).collect(Collectors.toCollection(TreeSet::new));
    }

    private static void assertSameRaces(List<JsonObject> findings, Set<Oracle.Conflict> conflicts) {
        for (JsonObject finding : findings) {
            boolean error = Findings.text(finding, "severity").equals("error");
            Set<Integer> later = laterLines(finding);
            int location = finding.getAsJsonObject("location").get("line").getAsInt();
            assertThat(conflicts)
                    .as("the cause of %s", finding)
                    .anyMatch(conflict -> conflict.later() == location
                            && lines(finding, "earlier").contains(conflict.earlier())
                            && (conflict.proven() || !error));
            for (int earlier : lines(finding, "earlier")) {
                assertThat(conflicts)
                        .as("line %d in %s", earlier, finding)
                        .anyMatch(conflict -> conflict.earlier() == earlier && later.contains(conflict.later()));
            }
        }
        for (Oracle.Conflict conflict : conflicts) {
            assertThat(findings.stream().anyMatch(finding -> reports(finding, conflict)))
                    .as("%s is reported", conflict)
                    .isTrue();
        }
    }

    /** A note about two lines is given once, whichever of them ran first. */
    private static boolean reports(JsonObject finding, Oracle.Conflict conflict) {
        boolean forwards = lines(finding, "earlier").contains(conflict.earlier())
                && laterLines(finding).contains(conflict.later());
        boolean backwards = lines(finding, "earlier").contains(conflict.later())
                && laterLines(finding).contains(conflict.earlier());
        return conflict.proven()
                ? forwards && Findings.text(finding, "severity").equals("error")
                : forwards || backwards;
    }

    private static Set<Integer> laterLines(JsonObject finding) {
        Set<Integer> lines = lines(finding, "consequence");
        lines.add(finding.getAsJsonObject("location").get("line").getAsInt());
        return lines;
    }

    private static Set<Integer> lines(JsonObject finding, String role) {
        return Findings.objects(finding, "related").stream()
                .filter(place -> Findings.text(place, "role").equals(role))
                .map(place -> place.get("line").getAsInt())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
