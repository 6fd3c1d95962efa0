package acct.formats.otf2;

import acct.formats.InputException;
import acct.formats.convert.ImportedRun;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.imports.FileStart;
import acct.formats.imports.Importer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Score-P's OTF2 traces, as otf2-print shows them. */
public final class Otf2Importer implements Importer {
    private static final int MAGIC_OFFSET = 2;

    @Override
    public String kind() {
        return "Score-P's traces.otf2";
    }

    @Override
    public boolean recognizes(FileStart file) {
        return file.text().startsWith("OTF2\0", MAGIC_OFFSET);
    }

    @Override
    public Evidence convert(List<Path> files, DatasetBuilder dataset, @Nullable Path sourceRoot) throws IOException {
        if (files.size() > 1) {
            throw new InputException(files.get(0) + " and " + files.get(1) + " are different runs; name one at a time");
        }
        Path anchor = files.get(0);
        Definitions definitions = new Definitions();
        Otf2Print.run(anchor, List.of("--show-global-defs"), definitions::take);
        if (!definitions.hasDeviceRegions()) {
            throw new InputException(
                    anchor + " has no OpenACC or CUDA regions; trace with SCOREP_OPENACC_ENABLE=regions,wait,enqueue"
                            + " and SCOREP_CUDA_ENABLE=driver,kernel,memcpy,references");
        }
        try (ImportedRun run = new ImportedRun("an OTF2 trace", ImportedRun.Lanes.STREAMS, files)) {
            EventReader events = new EventReader(anchor, definitions, run);
            Otf2Print.run(anchor, List.of(), events::take);
            events.finish();
            return run.write(dataset, sourceRoot);
        }
    }
}
