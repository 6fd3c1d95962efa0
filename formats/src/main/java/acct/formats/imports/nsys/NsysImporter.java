package acct.formats.imports.nsys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import acct.formats.InputException;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.Importer;
import acct.formats.imports.trace.ImportedRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the SQLite export of Nsight Systems. */
public final class NsysImporter implements Importer {
    private static final String SQLITE = "SQLite format 3\0";

    /** The share of the time that passes before the tables are written. */
    private static final double READING = 0.85;

    @Override
    public String kind() {
        return "Nsight Systems SQLite exports";
    }

    @Override
    public boolean recognizes(FileStart file) {
        return file.text().startsWith(SQLITE)
                || isReport(file.path())
                || file.text().startsWith("NVIDIA Tegra Profiler Report");
    }

    private static boolean isReport(Path file) {
        return file.toString().endsWith(".nsys-rep") || file.toString().endsWith(".qdrep");
    }

    @Override
    public Evidence convert(
            List<Path> files, DatasetBuilder dataset, @Nullable Path sourceRoot, ImportProgress progress)
            throws IOException {
        List<Path> exports = exports(files);
        try (ImportedRun run = new ImportedRun("an Nsight Systems export", ImportedRun.Lanes.STREAMS, exports)) {
            for (Path file : exports) {
                Export.read(
                        file, export -> new ExportReader(export, run).read(progress.step(READING / exports.size())));
            }
            return run.write(dataset, sourceRoot, progress.step(1 - READING));
        }
    }

    /** A report's format is NVIDIA's own. One that is named along with its export does no harm. */
    private static List<Path> exports(List<Path> files) throws IOException {
        List<Path> exports = new ArrayList<>();
        for (Path file : files) {
            Path export = Path.of(file.toString().replaceFirst("(\\.nsys-rep|\\.qdrep)?$", ".sqlite"));
            if (isSqlite(file)) {
                exports.add(file);
            } else if (!files.contains(export)) {
                throw new InputException(
                        file + " is a report, which only Nsight Systems can read; run `nsys export --type sqlite -o "
                                + quoted(export) + " " + quoted(file) + "` and name that export instead");
            }
        }
        return exports;
    }

    private static boolean isSqlite(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(SQLITE.length()), ISO_8859_1).equals(SQLITE);
        }
    }

    private static String quoted(Path file) {
        String name = (file.toString().startsWith("-") ? "./" : "") + file;
        return name.matches("[\\w./+-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
    }
}
