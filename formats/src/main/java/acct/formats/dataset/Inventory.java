package acct.formats.dataset;

import acct.formats.Parallel;
import acct.formats.parquet.Column;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What one table held when acct wrote it. The manifest keeps this, so that what another tool has dropped can be told.
 *
 * @param rows for each process that has any, and for {@link #NO_PROCESS}
 */
public record Inventory(List<String> columns, boolean byProcess, SortedMap<Long, Long> rows) {
    public static final long NO_PROCESS = -1;
    public static final String PROCESS = "process";

    /** Counts a table that has just been written. */
    static Inventory take(Path folder, Table<?> table, List<Path> files) throws IOException {
        boolean byProcess = !Files.exists(Dataset.runFile(folder, table));
        SortedMap<Long, Long> rows = new TreeMap<>();
        for (Map<Long, Long> ofFile : Parallel.map(files.size(), i -> count(files.get(i), byProcess))) {
            rows.putAll(ofFile);
        }
        return new Inventory(table.columns().stream().map(Column::name).toList(), byProcess, rows);
    }

    private static Map<Long, Long> count(Path file, boolean ofOneProcess) throws IOException {
        Map<Long, Long> counts = new TreeMap<>();
        List<Column> process = List.of(new Column(PROCESS, Column.Type.INTEGER));
        try (Rows rows = new Rows(file, ofOneProcess ? List.of() : process)) {
            if (ofOneProcess && rows.count() > 0) {
                counts.put(Long.valueOf(String.valueOf(file.getFileName()).replaceAll("\\D", "")), rows.count());
            }
            while (!ofOneProcess && rows.next()) {
                counts.merge(Math.max(NO_PROCESS, rows.get(0)), 1L, Long::sum);
            }
        }
        return counts;
    }

    JsonObject json() {
        JsonObject json = new JsonObject();
        JsonArray names = new JsonArray();
        JsonObject counts = new JsonObject();
        columns.forEach(names::add);
        rows.forEach((process, count) -> counts.addProperty(process.toString(), count));
        json.add("columns", names);
        json.addProperty("by_process", byProcess);
        json.add("rows", counts);
        return json;
    }

    static Inventory of(JsonObject json) {
        SortedMap<Long, Long> rows = new TreeMap<>();
        for (Map.Entry<String, JsonElement> count :
                Manifest.member(json, "rows").getAsJsonObject().entrySet()) {
            rows.put(Long.valueOf(count.getKey()), count.getValue().getAsLong());
        }
        return new Inventory(
                Manifest.readList(json, "columns"),
                Manifest.member(json, "by_process").getAsBoolean(),
                rows);
    }
}
