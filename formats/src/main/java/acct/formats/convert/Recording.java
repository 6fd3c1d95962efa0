package acct.formats.convert;

import acct.formats.Parallel;
import acct.formats.raw.EntryCall;
import acct.formats.raw.RawFile;
import acct.formats.raw.RawHeader;
import acct.formats.raw.Survey;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** One process's raw file, after the first pass over it. */
public record Recording(Path file, long size, RawHeader header, Survey survey) implements Serializable {

    /** Verifies the files' checksums and collects their sites, on all cores. */
    public static List<Recording> survey(List<Path> files) throws IOException {
        return Parallel.map(files.size(), i -> survey(files.get(i)));
    }

    static Recording survey(Path file) throws IOException {
        try (RawFile raw = RawFile.open(file)) {
            Survey survey = raw.survey();
            return new Recording(file, raw.size(), withRuntime(raw.header(), survey), survey);
        }
    }

    /** A damaged header does not name the runtime, but only GCC's has the GOACC entry points. */
    private static RawHeader withRuntime(RawHeader header, Survey survey) {
        if (header.runtime() != RawHeader.Vendor.UNKNOWN
                || survey.sites().stream()
                        .noneMatch(shape -> shape instanceof EntryCall call
                                && call.entry.name().startsWith("GOACC_"))) {
            return header;
        }
        return new RawHeader(
                header.formatVersion(),
                header.runId(),
                header.rank(),
                header.host(),
                header.pid(),
                header.program(),
                header.directory(),
                header.startEpochNs(),
                header.forked(),
                header.watchedErrors(),
                RawHeader.Vendor.GCC,
                header.runtimeLibrary(),
                header.exitStatus(),
                header.signal(),
                header.stopReason());
    }

    /** The ranks of a job have much the same sites, which need not be kept for each. */
    Recording withoutCode() {
        return new Recording(
                file,
                size,
                header,
                new Survey(List.of(), survey.losses(), survey.threads(), survey.chunks(), survey.topics(), Set.of()));
    }

    boolean usesCallbacks() {
        return header.runtime() != RawHeader.Vendor.GCC && header.runtime() != RawHeader.Vendor.NONE;
    }
}
