package acct.formats.imports.logs;

import acct.formats.dataset.DatasetBuilder;
import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.Importer;
import acct.formats.imports.trace.ImportedRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what an OpenACC runtime or NVIDIA's sanitizer printed among a job's output. */
public final class NvhpcImporter implements Importer {
    private static final int TEXT_PROBE = 512;

    /** The share of the time that passes before the tables are written. */
    private static final double READING = 0.8;

    @Override
    public String kind() {
        return "job logs with NVHPC's notify lines or the errors of NVHPC, Cray or compute-sanitizer";
    }

    /** The one line that matters may be a long log's last, so a text is read until one is found. */
    @Override
    public boolean recognizes(FileStart file) throws IOException {
        if (file.text()
                        .chars()
                        .limit(TEXT_PROBE)
                        .filter(c -> c == 0 || c == '\uFFFD')
                        .count()
                > TEXT_PROBE / 4) {
            return false;
        }
        try (LogLines lines = new LogLines(file.path(), ImportProgress.UNSEEN)) {
            while (lines.next()) {
                if (NotifyLine.parse(lines.text()) != null
                        || FatalErrors.isError(lines.text())
                        || CrayErrors.isError(lines.text())
                        || SanitizerReports.isReport(lines.text())) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public Evidence convert(
            List<Path> files, DatasetBuilder dataset, @Nullable Path sourceRoot, ImportProgress progress)
            throws IOException {
        try (ImportedRun run = new ImportedRun("a log", ImportedRun.Lanes.QUEUES, files)) {
            JobLog log = new JobLog(run);
            for (Path file : files) {
                log.read(file, progress.step(READING));
            }
            log.finish();
            return run.write(dataset, sourceRoot, progress.step(1 - READING));
        }
    }
}
