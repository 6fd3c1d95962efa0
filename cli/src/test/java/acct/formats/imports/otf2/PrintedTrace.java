package acct.formats.imports.otf2;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.imports.Import;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Imports a text as if otf2-print had given it: the definitions, then from "=== Events" on the events. */
public final class PrintedTrace {
    private PrintedTrace() {}

    public static Import of(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8);
        int events = Math.max(0, text.indexOf("=== Events"));
        Otf2Importer importer = new Otf2Importer((anchor, options, reader) -> {
            String part = options.isEmpty() ? text.substring(events) : text.substring(0, events);
            for (String line : part.lines().toList()) {
                reader.take(line);
            }
        });
        return new Import(importer, List.of(file));
    }
}
