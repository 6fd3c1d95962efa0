package acct.formats.convert;

import acct.formats.UserPaths;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.HealthRow.Problem;
import acct.formats.model.Program;
import acct.formats.place.Clauses;
import acct.formats.place.Source;
import acct.formats.raw.Callback;
import acct.formats.raw.EntryCall;
import acct.formats.raw.RawHeader;
import acct.formats.raw.SurveyedFile;
import acct.formats.symbols.DebugInfo;
import acct.formats.symbols.StaticMpi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what a run does not show, because of its runtime or of how the program was built. */
final class BlindSpots {
    private static final Pattern SILENT_ROUTINE =
            Pattern.compile("(?i)[^!]*\\bacc_(wait_\\w*async|wait_any\\w*|async_test\\w*|set_default_async) *\\(");

    private BlindSpots() {}

    static List<HealthRow> of(Program program, List<SurveyedFile> recordings) throws IOException {
        List<HealthRow> rows = new ArrayList<>();
        boolean callbacks = recordings.stream().anyMatch(SurveyedFile::usesCallbacks);
        for (DebugInfo binary : program.binaries.all()) {
            String name = UserPaths.baseName(binary.recorded().path());
            boolean unplaced = program.sites.stream()
                    .anyMatch(site -> site.used
                            && !site.placement.place().hasLine()
                            && binary.equals(program.binaries.of(site.caller)));
            String problem = switch (binary.state()) {
                case CHANGED -> name + " has been rebuilt since the run, so its lines are not known; record it again";
                case MISSING ->
                    binary.recorded().path()
                            + " was not found, so its lines are not known; put it beside the recording";
                default ->
                    binary.units().isEmpty()
                            ? name + " has no debug information; build it with -g to get files and lines"
                            : null;
            };
            if (problem != null && unplaced) {
                rows.add(new HealthRow(null, Problem.NO_PLACES, null, problem));
            }
            String unread = callbacks
                            && program.sites.stream().anyMatch(site -> binary.equals(program.binaries.of(site.caller)))
                    ? unreadSource(program, binary)
                    : null;
            if (unread != null) {
                rows.add(new HealthRow(
                        null, Problem.HIDDEN_WAITS, null, "this runtime does not report every wait, and " + unread));
            }
        }
        if (callbacks && program.binaries.all().isEmpty()) {
            rows.add(new HealthRow(
                    null,
                    Problem.HIDDEN_WAITS,
                    null,
                    "this runtime does not report every wait, and not all source files are known"));
        }
        if (program.directives.stream().anyMatch(found -> Clauses.has(found.directive(), "default_async"))) {
            rows.add(new HealthRow(
                    null,
                    Problem.HIDDEN_WAITS,
                    null,
                    "the program sets its default queue, which the recording does not show"));
        }
        if (callbacks && program.recordedCode.shapes.stream().noneMatch(shape -> shape instanceof EntryCall)) {
            addUnheardRoutines(program, rows);
        }
        for (int process = 0; process < recordings.size(); process++) {
            String why = withoutQueues(recordings.get(process).header().runtime(), program);
            if (why != null) {
                rows.add(new HealthRow(process, Problem.NO_QUEUES, null, why));
            }
        }
        // Without a call into a binary there is nothing that MPI could meet, and no need for binutils.
        if (!program.binaries.all().isEmpty()) {
            addStaticMpi(program, recordings, rows);
        }
        return rows;
    }

    private static void addStaticMpi(Program program, List<SurveyedFile> recordings, List<HealthRow> rows)
            throws IOException {
        // An executable has no site if all directives are in its libraries.
        Map<String, @Nullable Path> binaries = new TreeMap<>();
        for (SurveyedFile recording : recordings) {
            binaries.computeIfAbsent(recording.header().program(), UserPaths::parse);
        }
        for (DebugInfo binary : program.binaries.all()) {
            binaries.put(binary.recorded().path(), binary.file());
        }
        for (String name : binaries.keySet()) {
            Path file = binaries.get(name);
            if (file != null && Files.isRegularFile(file) && StaticMpi.isIn(file)) {
                String why = "MPI is linked statically into " + UserPaths.baseName(name)
                        + ", so its calls are not seen; link it dynamically";
                rows.add(new HealthRow(null, Problem.UNFOLLOWED_MPI, null, why));
            }
        }
    }

    /** A vendor's Fortran module may bind a routine to a name that the collector does not know. */
    private static void addUnheardRoutines(Program program, List<HealthRow> rows) {
        for (Source source : program.sources.sources()) {
            List<String> lines = source.file().fortran() ? source.file().lines() : List.of();
            for (int line = 1; line <= lines.size(); line++) {
                if (SILENT_ROUTINE.matcher(lines.get(line - 1)).lookingAt()) {
                    String why = "the source calls a routine that orders queues, and no such call was recorded";
                    rows.add(new HealthRow(
                            null,
                            Problem.HIDDEN_WAITS,
                            null,
                            why,
                            null,
                            source.path().toString(),
                            line));
                }
            }
        }
    }

    private static @Nullable String unreadSource(Program program, DebugInfo binary) {
        if (binary.units().isEmpty()) {
            return "the source files of " + UserPaths.baseName(binary.recorded().path())
                    + " are not all known; build it with -g";
        }
        for (DebugInfo.Unit unit : binary.units()) {
            Source source = program.sources.get(unit.file());
            if (unit.mayUseOpenAcc() && (source == null || source.change() != null)) {
                return unit.file() + " is missing or has changed; give its folder with --source-root";
            }
        }
        return null;
    }

    private static @Nullable String withoutQueues(RawHeader.Vendor runtime, Program program) {
        if (runtime == RawHeader.Vendor.GCC_CALLBACKS) {
            return "only libgomp's callbacks were recorded, which show no queues or data; link libgomp dynamically and use acct record";
        }
        if (runtime == RawHeader.Vendor.UNKNOWN
                && program.recordedCode.shapes.stream()
                        .anyMatch(
                                shape -> shape instanceof Callback event && event.target.async() == Callback.UNKNOWN)) {
            return "the layout of this runtime's callbacks is not known; name the runtime in ACCT_RUNTIME, or record a GCC build";
        }
        boolean mayBeAsync = program.directives.isEmpty()
                || program.directives.stream().anyMatch(found -> Clauses.has(found.directive(), "async"));
        return runtime == RawHeader.Vendor.CLACC && mayBeAsync
                ? "Clacc's callbacks do not show queues; record a GCC build"
                : null;
    }
}
