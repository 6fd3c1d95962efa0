package acct.formats.dataset;

import acct.formats.parquet.Column;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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

    static Inventory empty(Table<?> table, boolean byProcess) {
        List<String> names = new ArrayList<>();
        for (Column column : table.columns()) {
            names.add(column.name());
        }
        return new Inventory(names, byProcess, new TreeMap<>());
    }

    /** @param process {@link Column#NULL} for none */
    void add(long process, long count) {
        long key = Math.max(NO_PROCESS, process);
        if (count > 0) {
            rows.put(key, rows.getOrDefault(key, 0L) + count);
        }
    }

    /** Counts files that were written row by row, perhaps on other machines. */
    static Inventory take(Path folder, Table<?> table, List<Path> files) throws IOException {
        Inventory inventory = empty(table, !Files.exists(Dataset.runFile(folder, table)));
        for (Path file : files) {
            try (Rows rows = new Rows(file, List.of(new Column(PROCESS, Column.Type.INTEGER)))) {
                if (inventory.byProcess && rows.next()) {
                    inventory.add(rows.get(0), rows.count());
                }
                while (!inventory.byProcess && rows.next()) {
                    inventory.add(rows.get(0), 1);
                }
            }
        }
        return inventory;
    }

    JsonObject json() {
        JsonObject json = new JsonObject();
        JsonArray names = new JsonArray();
        JsonObject counts = new JsonObject();
        for (String name : columns) {
            names.add(name);
        }
        for (Map.Entry<Long, Long> count : rows.entrySet()) {
            counts.addProperty(count.getKey().toString(), count.getValue());
        }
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
