package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        RandomProgram program = new RandomProgram(seed, CASES);
        Set<Oracle.Conflict> conflicts = program.oracle().conflicts;
        assertThat(conflicts).anyMatch(Oracle.Conflict::proven).anyMatch(conflict -> !conflict.proven());

        List<JsonObject> findings =
                new Workspace(folder).check("random.c", program.text(), "-O0").of("queue-race");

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
