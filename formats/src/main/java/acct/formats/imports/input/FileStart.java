package acct.formats.imports.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The beginning of a file, by which its kind is known.
 *
 * @param text its first 256 KiB, read as UTF-8
 */
public record FileStart(Path path, String text) {
    private static final int BYTES = 1 << 18;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    public static FileStart of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(BYTES), UTF_8);
            return new FileStart(file, text.indexOf(BYTE_ORDER_MARK) == 0 ? text.substring(1) : text);
        }
    }

    /** Opens a whole file as the same text. Bytes that are not UTF-8, as a program may print them, do no harm. */
    public static BufferedReader reader(Path file) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8));
        reader.mark(1);
        if (reader.read() != BYTE_ORDER_MARK) {
            reader.reset();
        }
        return reader;
    }
}
