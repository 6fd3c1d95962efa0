package acct.formats.imports.otf2;

import acct.formats.InputException;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportLimits;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.Importer;
import acct.formats.imports.trace.ImportedRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Score-P's OTF2 traces, as otf2-print shows them. */
public final class Otf2Importer implements Importer {
    private static final int MAGIC_OFFSET = 2;

    /** The share of the time that passes before the tables are written. */
    private static final double READING = 0.9;

    private final Printer printer;

    /** Hands over the lines that otf2-print gives with these options. */
    interface Printer {
        void print(Path anchor, List<String> options, Otf2Print.LineReader reader) throws IOException;
    }

    public Otf2Importer() {
        this(Otf2Print::run);
    }

    Otf2Importer(Printer printer) {
        this.printer = printer;
    }

    @Override
    public String kind() {
        return "Score-P's traces.otf2";
    }

    @Override
    public boolean recognizes(FileStart file) {
        return file.text().startsWith("OTF2\0", MAGIC_OFFSET);
    }

    /** The events lie in a folder that is named as the file is, less its extension. */
    @Override
    public long size(Path anchor) {
        File[] parts = new File(anchor.toString().replaceFirst("\\.otf2$", "")).listFiles();
        return parts == null ? 0 : Stream.of(parts).mapToLong(File::length).sum();
    }

    @Override
    public Evidence convert(
            List<Path> files, DatasetBuilder dataset, @Nullable Path sourceRoot, ImportProgress progress)
            throws IOException {
        if (files.size() > 1) {
            throw new InputException(files.get(0) + " and " + files.get(1) + " are different runs; name one at a time");
        }
        Path anchor = files.get(0);
        TraceDefinitions definitions = new TraceDefinitions();
        printer.print(anchor, List.of("--show-global-defs"), line -> {
            definitions.take(line);
            ImportLimits.DEFINITIONS.check(definitions.size(), anchor);
        });
        if (!definitions.hasDeviceRegions()) {
            throw new InputException(
                    anchor + " has no OpenACC or CUDA regions; trace with SCOREP_OPENACC_ENABLE=regions,wait,enqueue"
                            + " and SCOREP_CUDA_ENABLE=driver,kernel,memcpy,references");
        }
        try (ImportedRun run = new ImportedRun("an OTF2 trace", ImportedRun.Lanes.STREAMS, files)) {
            TracedEventReader events = new TracedEventReader(
                    anchor, definitions, run, progress.step(READING).in(definitions.events()));
            printer.print(anchor, List.of(), events::take);
            events.finish();
            return run.write(dataset, sourceRoot, progress.step(1 - READING));
        }
    }
}
