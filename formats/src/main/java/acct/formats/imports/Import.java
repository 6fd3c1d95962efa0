package acct.formats.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import acct.formats.convert.Converter;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Tables;
import acct.formats.imports.counters.PapiImporter;
import acct.formats.imports.counters.PerfStatImporter;
import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.Importer;
import acct.formats.imports.logs.NvhpcImporter;
import acct.formats.imports.nsys.NsysImporter;
import acct.formats.imports.otf2.Otf2Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files of another tool, with the importer that reads them. */
public record Import(Importer importer, List<Path> files) {

    /** The first that recognizes a file reads it. */
    private static List<Importer> importers() {
        return List.of(
                new NsysImporter(),
                new Otf2Importer(),
                new NvhpcImporter(),
                new PapiImporter(),
                new PerfStatImporter());
    }

    /** Finds the importer by the files' content. A folder stands for those of its files that acct reads. */
    public static Import of(List<Path> inputs) throws IOException {
        List<Importer> importers = importers();
        Map<Path, Path> files = new LinkedHashMap<>();
        Importer chosen = null;
        for (Path input : inputs) {
            boolean found = false;
            for (Path file : filesOf(input)) {
                Importer importer = recognize(importers, file);
                if (importer != null && chosen != null && !importer.equals(chosen)) {
                    throw new InputException(files.values().iterator().next() + " holds " + chosen.kind() + ", but "
                            + file + " holds " + importer.kind() + "; name one kind at a time");
                } else if (importer != null) {
                    files.putIfAbsent(file.toRealPath(), file);
                    chosen = importer;
                    found = true;
                }
            }
            if (!found) {
                throw unknown(input, importers);
            }
        }
        return new Import(Objects.requireNonNull(chosen), List.copyOf(files.values()));
    }

    private static List<Path> filesOf(Path input) throws IOException {
        if (!Files.isDirectory(input)) {
            return List.of(input);
        }
        try (Stream<Path> entries = Files.list(input)) {
            return entries.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static @Nullable Importer recognize(List<Importer> importers, Path file) throws IOException {
        FileStart start = FileStart.of(file);
        for (Importer importer : importers) {
            if (importer.recognizes(start)) {
                return importer;
            }
        }
        return null;
    }

    private static InputException unknown(Path input, List<Importer> importers) {
        StringJoiner kinds = new StringJoiner(", ").add("its own recordings and datasets");
        importers.forEach(importer -> kinds.add(importer.kind()));
        String what = Files.isDirectory(input)
                ? " is not a dataset, and holds no file to import"
                : " is not a recording, nor a file to import";
        return new InputException(input + what + "; acct reads " + kinds);
    }

    /** Writes the dataset, and opens it. */
    public Dataset convert(Path output, @Nullable Path sourceRoot) throws IOException {
        return convert(output, sourceRoot, (bytes, totalBytes) -> {});
    }

    public Dataset convert(Path output, @Nullable Path sourceRoot, Converter.Progress progress) throws IOException {
        long bytes = 0;
        List<Manifest.Input> inputs = new ArrayList<>();
        for (Path file : files) {
            inputs.add(Manifest.Input.of(file));
            bytes += importer.size(file);
        }
        // Other tools give no run id. With this one, a dataset made from other files is kept as .old.
        String runId = "import-" + UUID.nameUUIDFromBytes(inputs.toString().getBytes(UTF_8));
        String root = sourceRoot == null ? null : Manifest.rootName(sourceRoot);
        try (DatasetBuilder dataset = new DatasetBuilder(output)) {
            Importer.Evidence evidence =
                    importer.convert(files, dataset, sourceRoot, ImportProgress.of(bytes, progress));
            dataset.publish(
                    new Manifest(runId, inputs, root, Tables.names(), evidence.recorded(), evidence.notRecorded()));
        }
        return Dataset.open(output);
    }
}
