package acct.formats.convert;

import acct.formats.Parallel;
import acct.formats.raw.RawFile;
import acct.formats.raw.RawHeader;
import acct.formats.raw.Survey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One process's raw file, after the first pass over it. */
public record Recording(Path file, long size, RawHeader header, Survey survey) {

    /** Verifies the files' checksums and collects their sites, on all cores. */
    public static List<Recording> survey(List<Path> files) throws IOException {
        return Parallel.map(files.size(), i -> {
            try (RawFile raw = RawFile.open(files.get(i))) {
                return new Recording(files.get(i), raw.size(), raw.header(), raw.survey());
            }
        });
    }

    boolean usesCallbacks() {
        return header.runtime() != RawHeader.Vendor.GCC && header.runtime() != RawHeader.Vendor.NONE;
    }
}
