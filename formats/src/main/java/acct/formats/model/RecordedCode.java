package acct.formats.model;

import acct.formats.raw.CodeAddress;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.raw.RawHeader;
import acct.formats.raw.Shape;
import acct.formats.raw.SurveyedFile;
import acct.formats.symbols.SystemLibraries;
import java.io.Serializable;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the recordings tell of their program, which is all that {@link Program} needs of them. */
public final class RecordedCode implements Serializable {
    private static final long serialVersionUID = 1;

    /** One for each site. */
    public final List<Shape> shapes = new ArrayList<>();

    final Set<CodeAddress> noteCode = new LinkedHashSet<>();

    /** Where to look for a binary that has moved. */
    public final Set<Path> folders = new LinkedHashSet<>();

    /** Against which relative source names are tried. */
    public final Set<String> directories = new LinkedHashSet<>();

    public final @Nullable Path sourceRoot;

    /** The latest time at which a site without a binary can have been compiled; 0 if unknown. */
    final long builtNs;

    /** Whether a process was recorded on NVHPC. */
    public boolean nvhpc;

    private final transient Set<SiteKey> known = new HashSet<>();

    public RecordedCode(@Nullable Path sourceRoot, long builtNs) {
        this.sourceRoot = sourceRoot;
        this.builtNs = builtNs;
    }

    public void add(Shape shape) {
        if (known.add(new SiteKey(shape))) {
            shapes.add(shape);
        }
    }

    public void add(SurveyedFile recording) {
        Path folder = Objects.requireNonNull(recording.file().toAbsolutePath().getParent());
        if (isLocal(folder)) {
            folders.add(folder);
        }
        directories.add(recording.header().directory());
        nvhpc |= recording.header().runtime() == RawHeader.Vendor.NVHPC;
        for (Shape shape : recording.survey().sites()) {
            // The end of a data region has no line of its own; it takes its start's site.
            if (!(shape instanceof EntryCall call && call.entry == Entry.GOACC_DATA_END)) {
                add(shape);
            }
        }
        for (CodeAddress address : recording.survey().noteCode()) {
            if (!SystemLibraries.hold(address)) {
                noteCode.add(address);
            }
        }
    }

    /** Whether addr2line could open it. */
    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }
}
