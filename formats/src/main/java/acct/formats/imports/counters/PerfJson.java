package acct.formats.imports.counters;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of `perf stat -j`. */
final class PerfJson {
    static final String KEY = "\"counter-value\"";

    /** perf writes numbers in the locale even here. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(:\\s*\"?-?\\d+),(\\d)");

    private static final Pattern VALUE = Pattern.compile("-?\\d{1,30}(?:\\.\\d{1,12})?|" + PerfLine.NO_VALUE);
    private static final List<String> PARTS = List.of("core", "cache", "cluster", "die", "socket", "node", "thread");

    private PerfJson() {}

    /** Null if the line is not well formed. */
    static @Nullable PerfLine count(String line) {
        try {
            String object = line.substring(Math.max(0, line.indexOf('{')));
            JsonObject json = JsonParser.parseString(
                            DECIMAL_COMMA.matcher(object).replaceAll("$1.$2"))
                    .getAsJsonObject();
            String value = text(json, "counter-value");
            String event = text(json, "event");
            if (value == null || event == null || !VALUE.matcher(value).matches()) {
                return null;
            }
            Double running = number(json, "event-runtime");
            return new PerfLine(
                    number(json, "interval"),
                    part(json),
                    value,
                    Objects.requireNonNullElse(text(json, "unit"), ""),
                    PerfLine.name(event, text(json, "cgroup")),
                    running == null ? null : running.longValue(),
                    number(json, "pcnt-running"),
                    number(json, "variance"));
        } catch (JsonParseException | IllegalStateException | NumberFormatException e) {
            return null;
        }
    }

    private static @Nullable String part(JsonObject json) {
        String cpu = text(json, "cpu");
        return cpu != null
                ? "CPU" + cpu
                : PARTS.stream()
                        .map(key -> text(json, key))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    private static @Nullable String text(JsonObject json, String key) {
        return json.get(key) instanceof JsonPrimitive value ? value.getAsString() : null;
    }

    private static @Nullable Double number(JsonObject json, String key) {
        String text = text(json, key);
        double number = text == null ? Double.NaN : Double.parseDouble(text);
        return Double.isFinite(number) && number >= 0 ? number : null;
    }
}
