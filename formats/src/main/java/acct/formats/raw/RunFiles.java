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
import java.util.List;
import java.util.regex.Pattern;

/**
 * The raw files of one run.
 *
 * @param files never empty; by rank, then by start time
 * @param notices for the user, on what was left out
 * @param unreadable those of the notices that are about a file that may belong to the run
 */
public record RunFiles(List<Path> files, List<String> notices, List<String> unreadable) {
    private static final String OLD = ".old";

    private record Found(Path path, RawHeader header) {}

    /**
     * Naming raw.bin means the latest run among it and the files of ranks and children beside it, even where only those
     * exist. Naming one of those means that file alone.
     */
    public static RunFiles of(Path named) throws IOException {
        List<Found> found = new ArrayList<>();
        List<String> notices = new ArrayList<>();
        List<Path> siblings = siblingsOf(named);
        if (Files.exists(named) || siblings.isEmpty()) {
            try (RawFile file = RawFile.open(named)) {
                found.add(new Found(named, file.header()));
            } catch (InputException e) {
                if (siblings.isEmpty()) {
                    throw e;
                }
                notices.add("left out: " + e.getMessage());
            }
        }
        for (Path sibling : siblings) {
            try (RawFile file = RawFile.open(sibling)) {
                if (file.isSibling()) {
                    found.add(new Found(sibling, file.header()));
                }
            } catch (InputException e) {
                notices.add("left out: " + e.getMessage());
            }
        }
        if (found.isEmpty()) {
            String why = notices.isEmpty() ? "" : "; " + notices.get(0);
            throw new InputException(named + (Files.exists(named) ? " cannot be used" : " does not exist") + why);
        }
        if (found.size() == 1) {
            return new RunFiles(List.of(found.get(0).path), List.copyOf(notices), List.copyOf(notices));
        }
        return latestRun(found, notices);
    }

    private static RunFiles latestRun(List<Found> found, List<String> notices) {
        Comparator<Found> byStart = Comparator.comparingLong(file -> file.header.startEpochNs());
        String runId = Collections.max(found, byStart).header.runId();
        found.sort(Comparator.<Found>comparingInt(file -> file.header.rank() == null ? -1 : file.header.rank())
                .thenComparing(byStart)
                .thenComparing(file -> file.header.forked())
                .thenComparingLong(file -> file.header.pid()));
        List<Path> files = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Found file : found) {
            if (file.header.runId().equals(runId)) {
                files.add(file.path);
            } else if (file.header.runId().isEmpty()) {
                notices.add("left out: " + file.path + " has a damaged header, so its run is not known");
            } else {
                others.add(file.path);
            }
        }
        List<String> unreadable = List.copyOf(notices);
        if (!others.isEmpty()) {
            String rest = others.size() == 1 ? " is" : " and " + (others.size() - 1) + " more are";
            notices.add("left out: " + others.get(0) + rest + " from an earlier run");
        }
        return new RunFiles(List.copyOf(files), List.copyOf(notices), unreadable);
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
