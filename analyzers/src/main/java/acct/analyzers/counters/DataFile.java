package acct.analyzers.counters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A file of this package: records of "key: value" lines, with an empty line between them. */
final class DataFile {
    private DataFile() {}

    static List<Map<String, String>> read(String name) {
        try (InputStream in = Objects.requireNonNull(DataFile.class.getResourceAsStream(name), name)) {
            List<Map<String, String>> records = new ArrayList<>();
            for (String paragraph : new String(in.readAllBytes(), UTF_8).split("\n\n", -1)) {
                Map<String, String> fields = new HashMap<>();
                paragraph
                        .replace("\n  ", " ")
                        .lines()
                        .filter(line -> !line.startsWith("#"))
                        .map(line -> line.split(": ", 2))
                        .forEach(field -> fields.put(field[0], field[1]));
                if (!fields.isEmpty()) {
                    records.add(fields);
                }
            }
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String required(Map<String, String> fields, String key) {
        return Objects.requireNonNull(fields.get(key), key);
    }
}
