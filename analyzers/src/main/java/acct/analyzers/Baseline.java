package acct.analyzers;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Findings that the user has accepted: the JSON output of an earlier analysis. */
public final class Baseline {
    private final Map<String, List<Severity>> accepted = new HashMap<>();

    public static Baseline empty() {
        return new Baseline();
    }

    public static Baseline read(Path file) throws IOException {
        Baseline baseline = new Baseline();
        String advice = "; make one with `acct analyze --format json > " + file.getFileName() + "`";
        try {
            JsonElement json = JsonParser.parseString(new String(Files.readAllBytes(file), UTF_8));
            if (!json.isJsonObject() || !json.getAsJsonObject().has("findings")) {
                throw new InputException(file + " is no baseline: it has no \"findings\"" + advice);
            }
            for (JsonElement element : json.getAsJsonObject().getAsJsonArray("findings")) {
                JsonObject finding = element.getAsJsonObject();
                if (!finding.has("fingerprint") || !finding.has("severity")) {
                    throw new InputException(file + " has a finding without \"fingerprint\" or \"severity\"" + advice);
                }
                Severity severity =
                        Severity.valueOf(finding.get("severity").getAsString().toUpperCase(Locale.ROOT));
                baseline.accepted
                        .computeIfAbsent(finding.get("fingerprint").getAsString(), any -> new ArrayList<>())
                        .add(severity);
            }
        } catch (JsonParseException
                | IllegalStateException
                | IllegalArgumentException
                | ClassCastException
                | UnsupportedOperationException e) {
            throw new InputException(file + " is no baseline: it is not acct's JSON in UTF-8" + advice, e);
        }
        baseline.accepted.values().forEach(Collections::sort);
        return baseline;
    }

    /** Each entry accepts one finding, and none that has become more severe. */
    synchronized boolean accept(String fingerprint, Severity severity) {
        for (Iterator<Severity> entries =
                        accepted.getOrDefault(fingerprint, List.of()).iterator();
                entries.hasNext(); ) {
            if (entries.next().isAtLeast(severity)) {
                entries.remove();
                return true;
            }
        }
        return false;
    }
}
