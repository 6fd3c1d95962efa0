package acct.analyzers;

import acct.formats.InputException;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.JsonInput;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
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
    private static final int MOST_FINDINGS = 500_000;
    private static final int LONGEST_FINGERPRINT = 100;

    private final Map<String, List<Severity>> accepted = new HashMap<>();

    public static Baseline empty() {
        return new Baseline();
    }

    public static Baseline read(Path file) throws IOException {
        Baseline baseline = new Baseline();
        boolean found = false;
        try (JsonInput json = JsonInput.open(file, ImportProgress.UNSEEN)) {
            json.setStrictness(Strictness.LENIENT);
            for (json.beginObject(); json.hasNext(); ) {
                if (json.nextName().equals("findings") && !found) {
                    found = true;
                    baseline.readFindings(json, file);
                } else {
                    json.skipValue();
                }
            }
            json.endObject();
            if (json.peek() != JsonToken.END_DOCUMENT) {
                throw refusal(file, "more text follows its JSON");
            }
        } catch (MalformedJsonException | EOFException | IllegalStateException | IllegalArgumentException e) {
            throw refusal(file, "it is not acct's JSON in UTF-8" + JsonInput.where(e));
        }
        if (!found) {
            throw refusal(file, "it has no \"findings\"");
        }
        baseline.accepted.values().forEach(Collections::sort);
        return baseline;
    }

    private void readFindings(JsonInput json, Path file) throws IOException {
        int count = 0;
        for (json.beginArray(); json.hasNext(); ) {
            if (++count > MOST_FINDINGS) {
                throw new InputException(file + " has more than " + Words.count(MOST_FINDINGS, "finding")
                        + ", which is acct's limit for a baseline");
            }
            json.beginEntry();
            readFinding(json, file);
        }
        json.endArray();
    }

    private void readFinding(JsonInput json, Path file) throws IOException {
        String fingerprint = null;
        Severity severity = null;
        for (json.beginObject(); json.hasNext(); ) {
            switch (json.nextName()) {
                case "fingerprint" -> fingerprint = json.nextString();
                case "severity" -> severity = Severity.valueOf(json.nextString().toUpperCase(Locale.ROOT));
                default -> json.skipValue();
            }
        }
        json.endObject();
        if (fingerprint == null || severity == null) {
            throw refusal(file, "it has a finding without \"fingerprint\" or \"severity\"");
        } else if (fingerprint.length() <= LONGEST_FINGERPRINT) {
            accepted.computeIfAbsent(fingerprint, any -> new ArrayList<>(1)).add(severity);
        }
    }

    private static InputException refusal(Path file, String why) {
        return new InputException(file + " is no baseline: " + why + "; make one with `acct analyze --format json > "
                + file.getFileName() + "`");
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
