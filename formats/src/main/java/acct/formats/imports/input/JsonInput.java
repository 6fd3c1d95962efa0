package acct.formats.imports.input;

import acct.formats.InputException;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.FilterReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Streams a JSON file of any length, of which only one entry at a time may be taken into memory. */
public final class JsonInput extends JsonReader {
    private static final int ENTRY_MIB = 1;

    private final Metered text;

    private static final class Metered extends FilterReader {
        private final Path file;
        private final ImportProgress progress;
        private long inEntry;
        private boolean skipping;

        Metered(Path file, ImportProgress progress) throws IOException {
            super(FileStart.reader(file));
            this.file = file;
            this.progress = progress;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            progress.advance(Math.max(0, count));
            inEntry += skipping ? 0 : count;
            if (inEntry > ENTRY_MIB << 20) {
                throw new InputException(
                        file + " has an entry of more than " + ENTRY_MIB + " MiB, which is acct's limit for JSON");
            }
            return count;
        }
    }

    private JsonInput(Metered text) {
        super(text);
        this.text = text;
    }

    public static JsonInput open(Path file, ImportProgress progress) throws IOException {
        return new JsonInput(new Metered(file, progress));
    }

    /** Such as " at line 7"; empty if the parser's complaint names no line. */
    public static String where(Exception complaint) {
        Matcher line = Pattern.compile(" at line \\d+").matcher(String.valueOf(complaint.getMessage()));
        return line.find() ? line.group() : "";
    }

    /** Says that what was read so far is no longer held. */
    public void beginEntry() {
        text.inEntry = 0;
    }

    public JsonElement nextValue() throws IOException {
        try {
            return JsonParser.parseReader(this);
        } catch (JsonParseException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
    }

    @Override
    public void skipValue() throws IOException {
        text.skipping = true;
        super.skipValue();
        text.skipping = false;
    }
}
