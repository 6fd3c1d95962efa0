package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.StringJoiner;

/** The JSON output of an analysis. */
record Findings(JsonObject json) {

    List<JsonObject> all() {
        return objects(json, "findings");
    }

    List<JsonObject> of(String check) {
        return all().stream()
                .filter(finding -> text(finding, "check").equals(check))
                .toList();
    }

    JsonObject only(String check) {
        assertThat(of(check)).as(json.toString()).hasSize(1);
        return of(check).get(0);
    }

    /** Each finding as "SEVERITY CHECK LINE RELATED_LINE...". */
    List<String> brief() {
        return all().stream().map(Findings::brief).toList();
    }

    /** The same for one check. */
    List<String> brief(String check) {
        return of(check).stream().map(Findings::brief).toList();
    }

    static String brief(JsonObject finding) {
        StringJoiner brief =
                new StringJoiner(" ").add(text(finding, "severity")).add(text(finding, "check"));
        brief.add(finding.getAsJsonObject("location").get("line").toString());
        objects(finding, "related").forEach(place -> brief.add(place.get("line").toString()));
        return brief.toString();
    }

    /** Each skipped entry of an analyzer as "CHECK: REASON", or as "all: REASON". */
    List<String> skipped(String analyzer) {
        return objects(json, "skipped").stream()
                .filter(entry -> text(entry, "analyzer").equals(analyzer))
                .map(entry -> (entry.has("check") ? text(entry, "check") : "all") + ": " + text(entry, "reason"))
                .toList();
    }

    JsonObject summary(String analyzer) {
        return json.getAsJsonObject("summary").getAsJsonObject(analyzer);
    }

    static String text(JsonObject object, String name) {
        return object.get(name).getAsString();
    }

    static List<JsonObject> objects(JsonObject object, String name) {
        return object.getAsJsonArray(name).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }
}
