package acct.cli.sql;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An array with an object for each row, one to a line. */
public final class JsonOutput {
    static final Gson GSON = new GsonBuilder()
            .serializeNulls()
            .disableHtmlEscaping()
            .registerTypeAdapter(Double.class, finiteOrText())
            .registerTypeAdapter(Float.class, finiteOrText())
            .create();

    private JsonOutput() {}

    /** JSON has no NaN or infinity. */
    private static JsonSerializer<Number> finiteOrText() {
        return (number, type, context) -> Double.isFinite(number.doubleValue())
                ? new JsonPrimitive(number)
                : new JsonPrimitive(number.toString());
    }

    public static void write(QueryResult result, Writer out) throws IOException {
        List<String> keys = distinct(result.names());
        StringBuilder line = new StringBuilder();
        boolean any = false;
        while (result.next()) {
            List<@Nullable Object> row = result.row();
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (int column = 0; column < keys.size(); column++) {
                Object cell = row.get(column);
                boolean isJson = cell != null && result.type(column).equals("JSON");
                members.put(keys.get(column), isJson ? JsonParser.parseString(String.valueOf(cell)) : cell);
            }
            line.setLength(0);
            GSON.toJson(members, line.append(any ? ",\n" : "[\n"));
            out.append(line);
            any = true;
        }
        out.write(any ? "\n]\n" : "[]\n");
    }

    /** A join repeats names, and a JSON reader would keep only one of each. */
    private static List<String> distinct(List<String> names) {
        List<String> keys = new ArrayList<>();
        for (String name : names) {
            String key = name;
            for (int n = 1; keys.contains(key) || (n > 1 && names.contains(key)); n++) {
                key = name + "_" + n;
            }
            keys.add(key);
        }
        return keys;
    }
}
