package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verdicts on testdata/standin/programs hold whatever NVHPC does where no trace shows it. */
class StandInSwitchesIT {
    /** A process for each combination. How a runtime reports bare `async` and joins is learnt for the whole run. */
    private static final String ALL_COMBINATIONS =
            "for s in \"$0\"{,last}{,nohost}{,pool}{,together}.; do STANDIN_SWITCHES=$s ./app || exit; done";

    private static final int PROCESSES = 16;
    private static final Pattern DIRECTIVE = Pattern.compile("#pragma acc[^/]*(?:// ([^;]*))?");
    private static final Pattern EXPECTED = Pattern.compile("; (error|warning) after (\\d+)");

    private final Workspace workspace;

    StandInSwitchesIT(@TempDir Path folder) {
        workspace = new Workspace(folder).analyzers("--waits", "--lines", "--data");
    }

    /** A directive's comment has its variables, and then the race in which it is the later part. */
    private List<String> build(String program) throws IOException {
        String source = workspace.copy("standin/programs/" + program + ".c");
        List<String> lines = Files.readAllLines(workspace.folder.resolve(source));
        StringBuilder sites = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int line = 1; line <= lines.size(); line++) {
            Matcher directive = DIRECTIVE.matcher(lines.get(line - 1));
            if (directive.lookingAt()) {
                String variables = directive.start(1) < 0 ? "" : directive.group(1);
                sites.append("%s:%d main %s\n".formatted(source, line, variables));
            }
            Matcher race = EXPECTED.matcher(lines.get(line - 1));
            if (race.find()) {
                expected.add(race.group(1) + " queue-race " + line + " " + (line - Integer.parseInt(race.group(2))));
            }
        }
        new StandIn(workspace, "nvhpc").build(source, sites.toString());
        return expected;
    }

    @ParameterizedTest
    @CsvSource({
        "synchronous, -",
        "ordered, -",
        "ordered, noval",
        "ordered, joins",
        "ordered, noval joins",
        "races, -",
        "races, noval",
        "races, joins",
        "races, noval joins"
    })
    void everyCombinationGivesTheMarkedFindings(String program, String ofTheRun) throws Exception {
        List<String> expected = build(program);
        workspace.acct("record", "--", "bash", "-c", ALL_COMBINATIONS, ofTheRun).succeeded();
        Findings findings = workspace.analyze();

        assertThat(workspace.query("SELECT count(*) FROM {processes}")).containsExactly("" + PROCESSES);
        assertThat(findings.brief())
                .filteredOn(finding -> !finding.matches("note (?!queue-race).*"))
                .containsExactlyInAnyOrderElementsOf(expected);
        for (JsonObject race : findings.of("queue-race")) {
            assertThat(race.get("count").getAsInt()).as(race.toString()).isEqualTo(PROCESSES);
        }
        assertThat(workspace.query("SELECT problem, message FROM {health}")).isEmpty();
        assertThat(workspace.query("SELECT DISTINCT sum(CASE action WHEN 'map' THEN 1 WHEN 'unmap' THEN -1 END)"
                        + " FROM {mappings} GROUP BY process, mapping"))
                .containsExactly("0");
    }

    @Test
    void aBareWaitIsOneEventForAllQueues() throws Exception {
        build("ordered");
        workspace.record().succeeded();
        workspace.acct("convert").succeeded();

        assertThat(workspace.query("SELECT DISTINCT count(*), count(awaited) FROM {waits} w, {sites} s, {directives} d"
                        + " WHERE w.site = s.site AND s.line = d.line AND d.text = 'wait' GROUP BY s.line"))
                .containsExactly("1 0");
    }

    @Test
    void dataThatCannotBeMatchedIsAListedGap() throws Exception {
        build("renamed");
        workspace.env("STANDIN_SWITCHES", "nohost pool").record().succeeded();

        assertThat(workspace.analyze().skipped("waits"))
                .anyMatch(gap -> gap.contains("mapped under the same name"))
                .anyMatch(gap -> gap.contains("which device data a copy is of"));
        assertThat(workspace.query("SELECT count(*) FROM {mappings} WHERE action = 'map'"))
                .containsExactly("2");
    }
}
