package acct.formats.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import acct.formats.UserPaths;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's {@code _manifest.json}.
 *
 * @param recorded the kinds of evidence that the dataset holds
 * @param notRecorded the kinds that it lacks, each with the reason
 */
public record Manifest(
        String runId,
        List<Input> inputs,
        @Nullable String sourceRoot,
        List<String> tables,
        List<String> recorded,
        Map<String, String> notRecorded) {

    public static final int FORMAT_VERSION = 1;
    static final String FILE_NAME = "_manifest.json";
    private static final String FORMAT = "acct dataset";
    private static final String INVENTORY = "inventory";
    private static final int MOST_MIB = 32;

    /** A converted file; size and time tell whether it has changed since. */
    public record Input(String path, long bytes, long modifiedMs) {
        public static Input of(Path file) throws IOException {
            return new Input(
                    file.toRealPath().toString(),
                    Files.size(file),
                    Files.getLastModifiedTime(file).toMillis());
        }

        public boolean isUnchanged() throws IOException {
            Path file = UserPaths.parse(path);
            return file != null
                    && Files.isRegularFile(file)
                    && Files.size(file) == bytes
                    && Files.getLastModifiedTime(file).toMillis() == modifiedMs;
        }
    }

    /** The key in {@code notRecorded} which says that the evidence cannot support a check, or a whole analyzer. */
    public static String unsupported(String checkOrAnalyzer) {
        return "check:" + checkOrAnalyzer;
    }

    /** Null if the check or analyzer can run. */
    public @Nullable String whyUnsupported(String checkOrAnalyzer) {
        return notRecorded.get(unsupported(checkOrAnalyzer));
    }

    /** A source root as the manifest spells it. */
    public static String rootName(Path sourceRoot) {
        return UserPaths.absolute(sourceRoot).toString();
    }

    /** Whether these files, as they are now, are its inputs. They may have moved together with the dataset. */
    public boolean wasMadeFrom(List<Path> files) throws IOException {
        boolean same = files.size() == inputs.size() && tables.equals(Tables.names());
        for (int i = 0; same && i < files.size(); i++) {
            Input now = Input.of(files.get(i));
            Input then = inputs.get(i);
            same = now.bytes() == then.bytes()
                    && now.modifiedMs() == then.modifiedMs()
                    && UserPaths.baseName(now.path()).equals(UserPaths.baseName(then.path()));
        }
        return same;
    }

    void write(Path folder, Map<String, Inventory> inventories) throws IOException {
        try (JsonWriter json = new JsonWriter(Files.newBufferedWriter(folder.resolve(FILE_NAME)))) {
            json.setIndent("  ");
            json.beginObject()
                    .name("format")
                    .value(FORMAT)
                    .name("format_version")
                    .value(FORMAT_VERSION);
            json.name("run_id").value(runId).name("inputs").beginArray();
            for (Input input : inputs) {
                json.beginObject()
                        .name("path")
                        .value(input.path())
                        .name("bytes")
                        .value(input.bytes());
                json.name("modified_ms").value(input.modifiedMs()).endObject();
            }
            json.endArray().name("source_root").value(sourceRoot);
            writeList(json.name("tables"), tables);
            writeList(json.name("recorded"), recorded);
            json.name("not_recorded").beginObject();
            for (Map.Entry<String, String> gap : notRecorded.entrySet()) {
                json.name(gap.getKey()).value(gap.getValue());
            }
            json.endObject().name(INVENTORY).beginObject();
            for (Map.Entry<String, Inventory> table : inventories.entrySet()) {
                json.name(table.getKey()).jsonValue(table.getValue().json().toString());
            }
            json.endObject().endObject();
        }
    }

    private static void writeList(JsonWriter json, List<String> items) throws IOException {
        json.beginArray();
        for (String item : items) {
            json.value(item);
        }
        json.endArray();
    }

    static List<String> readList(JsonObject json, String name) {
        return member(json, name).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    /** By table; empty for a dataset of 0.2.0 or earlier. */
    public static Map<String, Inventory> inventories(Path folder) throws IOException {
        return read(folder, json -> {
            Map<String, Inventory> inventories = new LinkedHashMap<>();
            if (json.get(INVENTORY) instanceof JsonObject tables) {
                tables.asMap().forEach((name, table) -> inventories.put(name, Inventory.of(table.getAsJsonObject())));
            }
            return inventories;
        });
    }

    static Manifest read(Path folder) throws IOException {
        return read(folder, Manifest::parse);
    }

    private static <T> T read(Path folder, Function<JsonObject, T> parser) throws IOException {
        Path file = folder.resolve(FILE_NAME);
        if (!Files.isRegularFile(file)) {
            throw new InputException(folder + " is not a dataset: it has no " + FILE_NAME);
        } else if (Files.size(file) > MOST_MIB << 20) {
            throw new InputException(file + " is larger than " + MOST_MIB + " MiB, the limit for a manifest");
        }
        try {
            JsonObject json = JsonParser.parseString(new String(Files.readAllBytes(file), UTF_8))
                    .getAsJsonObject();
            if (!FORMAT.equals(member(json, "format").getAsString())) {
                throw new JsonParseException("foreign format");
            }
            int version = member(json, "format_version").getAsInt();
            if (version > FORMAT_VERSION) {
                throw new InputException(folder + " has dataset format " + version + ", but this acct reads up to "
                        + FORMAT_VERSION + "; upgrade acct");
            }
            return parser.apply(json);
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException | NumberFormatException e) {
            throw new InputException(file + " is damaged, or not acct's; convert the recording again", e);
        }
    }

    private static Manifest parse(JsonObject json) {
        List<Input> inputs = new ArrayList<>();
        for (JsonElement element : member(json, "inputs").getAsJsonArray()) {
            JsonObject input = element.getAsJsonObject();
            inputs.add(new Input(
                    member(input, "path").getAsString(),
                    member(input, "bytes").getAsLong(),
                    member(input, "modified_ms").getAsLong()));
        }

        Map<String, String> notRecorded = new LinkedHashMap<>();
        for (Map.Entry<String, JsonElement> gap :
                member(json, "not_recorded").getAsJsonObject().entrySet()) {
            notRecorded.put(gap.getKey(), gap.getValue().getAsString());
        }
        JsonElement root = member(json, "source_root");
        String runId = member(json, "run_id").getAsString();
        return new Manifest(
                runId,
                inputs,
                root.isJsonNull() ? null : root.getAsString(),
                readList(json, "tables"),
                readList(json, "recorded"),
                notRecorded);
    }

    static JsonElement member(JsonObject object, String name) {
        JsonElement member = object.get(name);
        if (member == null) {
            throw new JsonParseException("no " + name);
        }
        return member;
    }
}
