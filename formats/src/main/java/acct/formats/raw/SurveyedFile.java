package acct.formats.raw;

import acct.formats.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** One process's raw file, after the first pass over it. */
public record SurveyedFile(Path file, long size, RawHeader header, Survey survey) implements Serializable {

    /** Verifies the files' checksums and collects their sites, on all cores. */
    public static List<SurveyedFile> survey(List<Path> files) throws IOException {
        return Parallel.map(files.size(), i -> survey(files.get(i)));
    }

    public static SurveyedFile survey(Path file) throws IOException {
        try (RawFile raw = RawFile.open(file)) {
            Survey survey = raw.survey();
            // A damaged header does not name the runtime, but only GCC's has the GOACC entry points.
            boolean gcc = survey.sites().stream()
                    .anyMatch(shape ->
                            shape instanceof EntryCall call && call.entry.name().startsWith("GOACC_"));
            return new SurveyedFile(file, raw.size(), raw.header.describe(gcc), survey);
        }
    }

    /** The ranks of a job have much the same sites, which need not be kept for each. */
    public SurveyedFile withoutCode() {
        return new SurveyedFile(
                file,
                size,
                header,
                new Survey(List.of(), survey.losses(), survey.threads(), survey.chunks(), survey.topics(), Set.of()));
    }

    public boolean usesCallbacks() {
        return header.runtime() != RawHeader.Vendor.GCC && header.runtime() != RawHeader.Vendor.NONE;
    }
}
