package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifIT {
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

    private static JsonObject run(Workspace.Result analysis) {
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
