package acct.analyzers.counters;

import acct.formats.InputException;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.JsonInput;
import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Calibration} as JSON. */
public final class CalibrationFile {
    private static final String FORMAT = "acct calibration";
    private static final int VERSION = 1;

    private static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create();

    private CalibrationFile() {}

    public static void write(Calibration calibration, Path file) throws IOException {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("format_version", VERSION);
        GSON.toJsonTree(calibration).getAsJsonObject().asMap().forEach(json::add);
        Files.writeString(file, GSON.toJson(json) + "\n");
    }

    public static Calibration read(Path file) throws IOException {
        String refusal = file + " is not a calibration; make one with `acct calibrate`";
        if (Files.isDirectory(file)) {
            throw new InputException(refusal);
        }
        try (JsonInput in = JsonInput.open(file, ImportProgress.UNSEEN)) {
            JsonObject json = in.nextValue().getAsJsonObject();
            if (!new JsonPrimitive(FORMAT).equals(json.get("format"))
                    || !(json.get("format_version") instanceof JsonPrimitive version)) {
                throw new InputException(refusal);
            } else if (version.getAsInt() > VERSION) {
                throw new InputException(file + " is from a newer acct; upgrade, or run `acct calibrate` again");
            }
            Calibration calibration = GSON.fromJson(json, Calibration.class);
            if (Objects.isNull(calibration.results())
                    || !calibration.results().stream().allMatch(CalibrationFile::isWhole)) {
                throw new InputException(refusal);
            }
            return calibration;
        } catch (MalformedJsonException
                | EOFException
                | JsonParseException
                | IllegalStateException
                | NumberFormatException e) {
            throw new InputException(refusal, e);
        }
    }

    /** Gson leaves null what the file lacks or misspells. */
    private static boolean isWhole(Calibration.@Nullable Result result) {
        if (result == null || Objects.isNull(result.counter()) || Objects.isNull(result.verdict())) {
            return false;
        }
        Calibration.Model model = result.model();
        return model == null
                || (Objects.nonNull(model.follows())
                        && model.slope() > 0
                        && model.greatestRatio() >= model.leastRatio());
    }
}
