package acct.formats.imports.input;

import acct.formats.dataset.DatasetBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one kind of another tool's output.  */
public interface Importer {

    /** What it reads, as it fits into "acct reads ...". */
    String kind();

    /** Decides by content alone, and quickly: every importer is asked about every file of a folder. */
    boolean recognizes(FileStart file) throws IOException;

    /** How many bytes are read for a file. */
    default long size(Path file) throws IOException {
        return Files.size(file);
    }

    /**
     * Writes the tables, {@code processes} among them.
     *
     * @param files all recognized by this importer
     * @param sourceRoot where the source tree lies, if the user said so
     * @param progress counts the bytes of {@link #size}
     */
    Evidence convert(List<Path> files, DatasetBuilder dataset, @Nullable Path sourceRoot, ImportProgress progress)
            throws IOException;

    /**
     * What the manifest says of an import.
     *
     * @param recorded the kinds of evidence that it holds
     * @param notRecorded the kinds that it lacks, each with the reason
     */
    record Evidence(List<String> recorded, Map<String, String> notRecorded) {}
}
