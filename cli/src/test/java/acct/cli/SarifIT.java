package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.everit.json.schema.Schema;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.loader.SchemaLoader;
import org.json.JSONObject;
import org.json.JSONTokener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifIT {
    private static final Schema SCHEMA = SchemaLoader.load(
            new JSONObject(new JSONTokener(SarifIT.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json"))));

    @Test
    void placesFindingsRelativeToTheRepository(@TempDir Path folder) throws IOException {
        Files.createDirectories(folder.resolve(".git"));
        Workspace workspace = SqlFixture.record(Files.createDirectories(folder.resolve("a:b é")), "race #1.c");
        Workspace.Result analysis = workspace.acct("analyze", "--format", "sarif");
        assertThat(analysis.status()).isEqualTo(1);
        JsonObject run = run(analysis);
        JsonObject result = Findings.objects(run, "results").get(0);
        JsonObject finding = workspace.analyze().only("queue-race");

        assertThat(at(result, "level")).isEqualTo("error");
        assertThat(at(result, "locations/0/physicalLocation/artifactLocation/uri"))
                .isEqualTo("a%3Ab%20%C3%A9/race%20%231.c");
        assertThat(at(result, "locations/0/physicalLocation/region/startLine")).isEqualTo("5");
        assertThat(at(result, "relatedLocations/0/physicalLocation/region/startLine"))
                .isEqualTo("4");
        assertThat(at(result, "properties/rows"))
                .isEqualTo(Findings.text(finding, "rows"))
                .endsWith("IN (1, 2)");
        assertThat(Findings.text(result.getAsJsonObject("partialFingerprints"), "acct/v1"))
                .isEqualTo(Findings.text(finding, "fingerprint"));
        assertThat(at(run, "originalUriBaseIds/SRCROOT/uri"))
                .isEqualTo(folder.toRealPath().toUri().toString());
        assertThat(at(run, "tool/driver/rules/" + at(result, "ruleIndex") + "/help/text"))
                .isEqualTo(Files.readString(Workspace.HOME.resolve("docs/checks/queue-race.md")));
    }

    @Test
    void reportsWhatWasSkippedAndFindingsWithNoLine(@TempDir Path folder) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("race.c", SqlFixture.PROGRAM);
        workspace.build("race.c", "-g0");
        workspace.record().succeeded();
        JsonObject run = run(workspace.acct("analyze", "--waits", "--lines", "--format", "sarif"));
        assertThat(at(run, "results/0/locations/0/logicalLocations/0/name")).isEqualTo("main");
        assertThat(Findings.objects(Findings.objects(run, "invocations").get(0), "toolExecutionNotifications"))
                .map(notification -> at(notification, "message/text"))
                .anyMatch(text -> text.startsWith("skipped ") && text.contains("-g"));
    }

    @Test
    void theSchemaRefusesWhatBreaksItsRules() {
        String log = """
                {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "acct"}}, "results": [{"message": {"text": "m"},
                 "locations": [{"physicalLocation": {"artifactLocation": {"uri": "%s"}, "region": {"startLine": %d}}}]}]}]}
                """;
        SCHEMA.validate(new JSONObject(log.formatted("a.c", 1)));
        for (String broken : List.of(log.formatted("a.c", 0), log.formatted("a b.c", 1))) {
            assertThatThrownBy(() -> SCHEMA.validate(new JSONObject(broken))).isInstanceOf(ValidationException.class);
        }
    }

    @Test
    void findingsOfImportsFitTheSchema(@TempDir Path folder) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("perf.txt", "1000000,,branches,100,100.00,,\n1400000,,branch-misses,100,100.00,,\n");
        for (String trace : List.of("perf.txt", workspace.copy("imports/wrong_device.log"))) {
            assertThat(Findings.objects(run(workspace.acct("analyze", trace, "--format", "sarif")), "results"))
                    .isNotEmpty();
        }
    }

    /** The log's only run, once the log has passed the schema. */
    private static JsonObject run(Workspace.Result analysis) {
        SCHEMA.validate(new JSONObject(analysis.out()));
        JsonObject log = JsonParser.parseString(analysis.out()).getAsJsonObject();
        assertThat(at(log, "version")).isEqualTo("2.1.0");
        return Findings.objects(log, "runs").get(0);
    }

    private static String at(JsonElement json, String path) {
        JsonElement element = json;
        for (String step : path.split("/", -1)) {
            element = element.isJsonArray()
                    ? element.getAsJsonArray().get(Integer.parseInt(step))
                    : element.getAsJsonObject().get(step);
        }
        return element.getAsString();
    }
}
