package acct.formats.raw;

import acct.formats.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The raw files of one run.
 *
 * @param files those that have records; by rank, then by start time
 * @param notices what they lack of the run, and what was left out
 */
public record RunFiles(List<Path> files, List<Notice> notices) {
    private static final String OLD = ".old";

    /** Java, shells and launchers add this to the number of a fatal signal. */
    private static final int SIGNALLED = 128;

    private static final int LAST_SIGNAL = 31;

    /** Something for the user to know of the run as a whole. */
    public record Notice(Kind kind, String text) {
        /** These are problems of the health table, by name. */
        public enum Kind {
            UNREADABLE,
            MISSING_RANK,
            BYPASSED,
            RUNNING,
            LEFT_OUT
        }

        public boolean isIncomplete() {
            return kind != Kind.LEFT_OUT;
        }
    }

    record Found(Path path, FileHeader.Identity identity, RawHeader header) {
        boolean has(int flags) {
            return (identity.flags() & flags) != 0;
        }

        /** A marker is a header alone, for a rank or a program that has no records. */
        boolean isMarker() {
            return has(Format.FLAG_IDLE | Format.FLAG_ESCAPED);
        }
    }

    /**
     * Naming raw.bin means the latest run among it and the files of ranks and children beside it, even where only those
     * exist. Naming one of those means that file alone.
     *
     * @throws InputException if no file has records
     */
    public static RunFiles of(Path named) throws IOException {
        return of(List.of(named));
    }

    /** The same for several names, which together stand for a whole run. */
    public static RunFiles of(List<Path> names) throws IOException {
        Map<Path, Found> found = new LinkedHashMap<>();
        Map<Path, String> unreadable = new LinkedHashMap<>();
        List<Notice> notices = new ArrayList<>();
        for (Path named : names) {
            int known = unreadable.size();
            List<Found> all = find(named, unreadable);
            if (all.isEmpty() && unreadable.size() == known && !unreadable.containsKey(named)) {
                throw new InputException(named + " does not exist"
                        + (exists(oldName(named))
                                ? "; nothing was recorded by the last run, and the one before is " + oldName(named)
                                : ""));
            } else if (all.isEmpty() && names.size() == 1 && unreadable.containsKey(named)) {
                throw new InputException(unreadable.get(named));
            }
            for (Found file : latestRun(all, unreadable, notices)) {
                found.putIfAbsent(file.path.toRealPath(), file);
            }
        }
        boolean alone = names.size() == 1
                && found.values().stream()
                        .allMatch(file -> file.path.equals(names.get(0)) && file.has(Format.FLAG_SIBLING));
        RunFiles run = assemble(names.get(0), List.copyOf(found.values()), unreadable, notices, !alone);
        if (run.files.isEmpty()) {
            String why = run.notices.stream()
                    .filter(Notice::isIncomplete)
                    .map(Notice::text)
                    .findFirst()
                    .orElse("no rank reached an OpenACC directive");
            throw new InputException("nothing was recorded in " + names.get(0) + "; " + why);
        }
        return run;
    }

    /**
     * One run's files, even if a later run has moved them aside. There may be none.
     *
     * @param wholeJob false if the run is one task of a job, whose other ranks are not its concern
     */
    public static RunFiles ofRun(Path named, String runId, boolean wholeJob) throws IOException {
        Map<Path, String> unreadable = new LinkedHashMap<>();
        List<Found> found = find(named, unreadable);
        found.addAll(find(oldName(named), new LinkedHashMap<>()));
        found.removeIf(file -> !file.header.runId().equals(runId));
        if (!wholeJob) {
            unreadable.clear();
        }
        return assemble(named, found, unreadable, new ArrayList<>(), wholeJob);
    }

    public String runId() throws IOException {
        try (RawFile file = RawFile.open(files.get(0))) {
            return file.header().runId();
        }
    }

    private static Path oldName(Path named) {
        return named.resolveSibling(named.getFileName() + OLD);
    }

    /** @param unreadable gets the files that cannot be read, each with the reason */
    private static List<Found> find(Path named, Map<Path, String> unreadable) throws IOException {
        List<Path> paths = new ArrayList<>(Files.exists(named) ? List.of(named) : List.of());
        paths.addAll(siblingsOf(named));
        List<Found> found = new ArrayList<>();
        for (Path path : paths) {
            try (RawFile file = RawFile.open(path)) {
                if (path.equals(named) || file.isSibling()) {
                    found.add(new Found(path, file.identity(), file.header()));
                }
            } catch (InputException e) {
                unreadable.put(path, String.valueOf(e.getMessage()));
            }
        }
        return found;
    }

    private static List<Found> latestRun(List<Found> found, Map<Path, String> unreadable, List<Notice> notices) {
        String runId = found.stream()
                .map(Found::header)
                .max(Comparator.comparingLong(RawHeader::startEpochNs))
                .map(RawHeader::runId)
                .orElse("");
        List<Found> latest = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Found file : found) {
            if (file.header.runId().equals(runId)) {
                latest.add(file);
            } else if (file.header.runId().isEmpty()) {
                unreadable.put(file.path, file.path + " has a damaged header, so its run is not known");
            } else if (!file.isMarker()) {
                others.add(file.path);
            }
        }
        if (!others.isEmpty()) {
            String rest = others.size() == 1 ? " is" : " and " + (others.size() - 1) + " more are";
            notices.add(new Notice(Notice.Kind.LEFT_OUT, "left out: " + others.get(0) + rest + " from an earlier run"));
        }
        return latest;
    }

    private static RunFiles assemble(
            Path named, List<Found> found, Map<Path, String> unreadable, List<Notice> notices, boolean wholeJob) {
        List<Found> ordered = found.stream()
                .sorted(Comparator.<Found>comparingInt(file -> file.identity.rank())
                        .thenComparingLong(file -> file.header.startEpochNs())
                        .thenComparing(file -> file.header.forked())
                        .thenComparingLong(file -> file.header.pid()))
                .toList();
        notices.addAll(0, Completeness.of(named, ordered, unreadable, wholeJob));
        return new RunFiles(
                ordered.stream()
                        .filter(file -> !file.isMarker())
                        .map(Found::path)
                        .toList(),
                List.copyOf(notices));
    }

    /**
     * Writes into the files of the processes that did not exit that a signal ended the run, if one did. A process cannot do that
     * itself when it is killed outright, or when its stack has overflowed.
     *
     * @param pid the process that was started, which may be a launcher
     * @param runStatus its exit status
     */
    public void noteSignal(long pid, int runStatus) throws IOException {
        int signal = runStatus - SIGNALLED;
        if (signal < 1 || signal > LAST_SIGNAL) {
            return;
        }
        List<Path> died = new ArrayList<>();
        for (Path path : files) {
            try (RawFile file = RawFile.open(path)) {
                Integer status = file.header().exitStatus();
                if (status != null && status == runStatus) {
                    return;
                } else if (status == null && file.header().pid() == pid) {
                    died = List.of(path);
                    break;
                } else if (status == null && !LiveProcess.exists(file.identity())) {
                    died.add(path);
                }
            }
        }
        for (Path path : died) {
            FileHeader.writeSignal(path, signal);
        }
    }

    /** Whether there is a file of that name, or one of a rank or child beside it. */
    public static boolean exists(Path named) throws IOException {
        return Files.exists(named) || !siblingsOf(named).isEmpty();
    }

    /** For raw.bin, the files raw.RANK.bin and raw.HOST-PID[-N].bin; likewise for raw.bin.old. */
    private static List<Path> siblingsOf(Path named) throws IOException {
        Path folder = named.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            return List.of();
        }
        String name = String.valueOf(named.getFileName());
        int end = name.endsWith(OLD) ? name.length() - OLD.length() : name.length();
        int dot = name.lastIndexOf('.', end - 1);
        int tagAt = dot > 0 ? dot : end;
        Pattern pattern = Pattern.compile(
                Pattern.quote(name.substring(0, tagAt)) + "\\.(?:[^.]*-)?\\d+" + Pattern.quote(name.substring(tagAt)));
        List<Path> siblings = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (pattern.matcher(String.valueOf(entry.getFileName())).matches()) {
                    siblings.add(named.resolveSibling(entry.getFileName()));
                }
            }
        } catch (AccessDeniedException e) {
            return List.of();
        }
        Collections.sort(siblings);
        return siblings;
    }
}
