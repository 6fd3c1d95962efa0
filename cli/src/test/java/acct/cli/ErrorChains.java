package acct.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows error-origin findings with the comments that mark their lines. */
final class ErrorChains {
    private ErrorChains() {}

    /** Each finding as "SEVERITY ROLE:MARK...", the location first. A line without a comment is given as it is. */
    static List<String> of(Findings findings, Path source) throws IOException {
        List<String> lines = Files.readAllLines(source);
        List<String> chains = new ArrayList<>();
        for (JsonObject finding : findings.of("error-origin")) {
            StringJoiner chain = new StringJoiner(" ").add(Findings.text(finding, "severity"));
            chain.add(show(finding.getAsJsonObject("location"), source, lines));
            Findings.objects(finding, "related").forEach(place -> chain.add(show(place, source, lines)));
            chains.add(chain.toString());
        }
        return chains;
    }

    private static String show(JsonObject place, Path source, List<String> lines) {
        String role = Findings.text(place, "role") + ":";
        if (place.get("line").isJsonNull()) {
            return role + "unknown";
        }
        int line = place.get("line").getAsInt();
        Path file = Path.of(Findings.text(place, "file")).getFileName();
        Matcher mark =
                Pattern.compile("(//|!) (\\w+)$").matcher(file.equals(source.getFileName()) ? lines.get(line - 1) : "");
        return role + (mark.find() ? mark.group(2) : file + ":" + line);
    }

    static JsonObject evidence(Findings findings) {
        return findings.only("error-origin").getAsJsonObject("evidence");
    }
}
