package acct.formats.raw;

import acct.formats.UserPaths;
import acct.formats.raw.RunFiles.Found;
import acct.formats.raw.RunFiles.Notice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out, from the headers of a run's files, which of its processes they lack. */
final class Completeness {
    private static final int MOST_RANGES = 8;
    private static final Pattern RANK_IN_NAME = Pattern.compile(".*\\.(\\d{1,9})(\\.[^.]*)?(\\.old)?");

    private Completeness() {}

    /** @param unreadable the files that may belong to the run, each with the reason why it cannot be read */
    static List<Notice> of(Path named, List<Found> files, Map<Path, String> unreadable, boolean wholeJob) {
        List<Notice> notices = new ArrayList<>();
        int size = jobSize(files);
        NavigableSet<Integer> ranks = new TreeSet<>();
        files.forEach(file -> ranks.add(file.identity().rank()));
        unreadable.forEach((path, why) -> {
            Matcher name = RANK_IN_NAME.matcher(String.valueOf(path.getFileName()));
            int rank = name.matches() ? Integer.parseInt(name.group(1)) : -1;
            boolean ofLargerJob = size > 0 && rank >= size;
            notices.add(new Notice(ofLargerJob ? Notice.Kind.LEFT_OUT : Notice.Kind.UNREADABLE, "left out: " + why));
            ranks.add(rank);
        });
        String missing = wholeJob ? missing(ranks, size) : null;
        if (missing != null) {
            notices.add(new Notice(
                    Notice.Kind.MISSING_RANK,
                    "the job had " + size + " ranks, and the recording is missing " + missing
                            + "; copy every rank's file beside " + named.getFileName() + ". If there is none, the rank"
                            + " was killed early or lacked the collector: put `acct record` after mpirun or srun"));
        }
        Map<String, Notice> byProgram = new LinkedHashMap<>();
        for (Found file : files) {
            String program = UserPaths.baseName(file.header().program());
            String how = bypass(file);
            if (how != null) {
                byProgram.putIfAbsent(program, new Notice(Notice.Kind.BYPASSED, program + " " + how));
            }
        }
        notices.addAll(byProgram.values());
        List<LiveProcess> running = LiveProcess.usingOpenAcc(named, files);
        if (!running.isEmpty()) {
            notices.add(new Notice(
                    Notice.Kind.RUNNING,
                    LiveProcess.describe(running) + " still running; make the parent wait, or analyze again when"
                            + " the run has ended"));
        }
        return notices;
    }

    /** An idle rank may be a launcher's daemon or belong to another step, so its job counts only if it is the only one. */
    private static int jobSize(List<Found> files) {
        int busy = 0;
        int any = 0;
        for (Found file : files) {
            any = Math.max(any, file.identity().jobSize());
            busy = Math.max(
                    busy, file.has(Format.FLAG_IDLE) ? 0 : file.identity().jobSize());
        }
        return busy > 0 ? busy : any;
    }

    /** Such as "ranks 1, 4-7"; null if all are there. */
    static @Nullable String missing(NavigableSet<Integer> ranks, int size) {
        List<String> ranges = new ArrayList<>();
        List<Integer> ends = new ArrayList<>(ranks.subSet(0, size));
        ends.add(size);
        int next = 0;
        for (int end : ends) {
            if (next < end) {
                ranges.add(next == end - 1 ? String.valueOf(next) : next + "-" + (end - 1));
            }
            next = end + 1;
        }
        StringJoiner text = new StringJoiner(
                ", ", size == ends.size() ? "rank " : "ranks ", ranges.size() > MOST_RANGES ? " and more" : "");
        ranges.stream().limit(MOST_RANGES).forEach(text::add);
        return ranges.isEmpty() ? null : text.toString();
    }

    /** How the program got past the collector's entry points; null if it did not. */
    private static @Nullable String bypass(Found file) {
        RawHeader header = file.header();
        if (file.isMarker() ? file.has(Format.FLAG_STATIC) : header.isStatic()) {
            return "is statically linked, so its OpenACC calls were not recorded; link it without -static";
        } else if (file.has(Format.FLAG_ESCAPED)) {
            return "was started with a cleared environment, so it was not recorded; pass on LD_PRELOAD, ACC_PROFLIB and"
                    + " the ACCT_ variables";
        } else if (file.isMarker()) {
            return null;
        } else if (header.isLoadedByRuntime()) {
            return "ran without the collector in LD_PRELOAD, so only its callbacks were recorded; if a wrapper sets"
                    + " that variable, make it append, as in LD_PRELOAD=$LD_PRELOAD:other.so";
        }
        return header.runtime() == RawHeader.Vendor.GCC_CALLBACKS
                ? "has libgomp linked in statically, so only its callbacks were recorded; link libgomp dynamically"
                : null;
    }
}
