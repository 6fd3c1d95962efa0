package acct.formats.raw;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.UserPaths;
import acct.formats.raw.RunFiles.Found;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A process on this machine that has the collector loaded, as /proc shows it.
 *
 * @param code the files that it has mapped for execution
 */
public record LiveProcess(long pid, String name, List<String> code) {
    private static final Path PROC = Path.of("/proc");
    private static final Pattern RUNTIME = Pattern.compile("lib(gomp|acchost|crayacc|acc2omp)[^/]*$");
    private static final List<String> ENTRY_POINTS =
            List.of("GOACC_parallel", "GOACC_enter", "GOACC_data", "acc_copyin", "__pgi_uacc_", "cray_acc_");

    /** The symbols that a file imports are named near its start. */
    private static final int SYMBOLS_WITHIN = 16 << 20;

    /** Those that were started as part of that run. */
    public static List<LiveProcess> ofRun(Path named, String runId) {
        return all(process -> process.belongsTo(named, runId));
    }

    /** Those of a run that may yet add to it. A shell, a daemon or an OpenMP program does not count. */
    static List<LiveProcess> usingOpenAcc(Path named, List<Found> files) {
        if (files.isEmpty()) {
            return List.of();
        }
        String host = text(PROC.resolve("sys/kernel/hostname")).strip();
        Set<Long> unfinished = files.stream()
                .map(Found::header)
                .filter(header -> header.exitStatus() == null && header.host().equals(host))
                .map(RawHeader::pid)
                .collect(Collectors.toSet());
        String runId = files.get(0).header().runId();
        return all(process -> unfinished.contains(process.pid)
                ? process.hasRuntime()
                : process.belongsTo(named, runId) && process.hasRuntime() && process.callsRuntime());
    }

    static boolean exists(FileHeader.Identity identity) {
        return text(PROC.resolve(identity.pid() + "/maps")).contains("/libacct.so");
    }

    /** Such as "app (process 17) is". */
    public static String describe(List<LiveProcess> processes) {
        LiveProcess first = processes.get(0);
        return first.name + " (process " + first.pid + ")"
                + (processes.size() == 1 ? " is" : " and " + (processes.size() - 1) + " more are");
    }

    private static List<LiveProcess> all(Predicate<LiveProcess> wanted) {
        List<LiveProcess> processes = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(PROC)) {
            for (Path entry : entries) {
                String pid = String.valueOf(entry.getFileName());
                String maps = Character.isDigit(pid.charAt(0)) ? text(entry.resolve("maps")) : "";
                if (maps.contains("/libacct.so")) {
                    List<String> code = maps.lines()
                            .filter(line -> line.contains(" r-xp ") && line.contains("/"))
                            .map(line -> line.substring(line.indexOf('/')))
                            .toList();
                    processes.add(new LiveProcess(
                            Long.parseLong(pid), text(entry.resolve("comm")).strip(), code));
                }
            }
        } catch (IOException e) {
            // Without /proc, nothing was recorded on this machine.
        }
        return processes.stream().filter(wanted).toList();
    }

    /** The id alone is not enough, since a user may give the same one to runs in several folders. */
    private boolean belongsTo(Path named, String runId) {
        List<String> variables = List.of(text(PROC.resolve(pid + "/environ")).split("\0", -1));
        return (variables.contains("ACCT_RUN_ID=" + runId) || variables.contains("ACCT_INHERITED_RUN_ID=" + runId))
                && variables.stream()
                        .anyMatch(variable -> variable.startsWith("ACCT_OUTPUT=")
                                && isSameName(variable.substring(variable.indexOf('=') + 1), named));
    }

    private static boolean isSameName(String output, Path named) {
        Path path = UserPaths.parse(output);
        try {
            return path != null
                    && String.valueOf(path.getFileName()).equals(String.valueOf(named.getFileName()))
                    && Files.isSameFile(path.resolveSibling("."), named.resolveSibling("."));
        } catch (IOException e) {
            return false;
        }
    }

    private boolean hasRuntime() {
        return code.stream().anyMatch(RUNTIME.asPredicate());
    }

    private boolean callsRuntime() {
        return code.stream()
                .filter(file -> !RUNTIME.matcher(file).find() && !file.contains("/libacct.so"))
                .anyMatch(LiveProcess::namesEntryPoint);
    }

    private static boolean namesEntryPoint(String file) {
        Path path = UserPaths.parse(file);
        try (InputStream bytes = path == null ? InputStream.nullInputStream() : Files.newInputStream(path)) {
            return ENTRY_POINTS.stream().anyMatch(new String(bytes.readNBytes(SYMBOLS_WITHIN), ISO_8859_1)::contains);
        } catch (IOException e) {
            return false;
        }
    }

    /** Empty for a process that has ended or is another user's. */
    private static String text(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }
}
