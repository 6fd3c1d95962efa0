package acct.formats.imports.otf2;

import acct.formats.InputException;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.imports.input.ImportLimits;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedRun;
import acct.formats.imports.trace.ImportedStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hands the events that otf2-print lists to their threads and processes. */
final class TracedEventReader {
    private static final Pattern EVENT =
            Pattern.compile("(ENTER|LEAVE|RMA_GET|RMA_PUT|RMA_OP_COMPLETE_BLOCKING) +(\\d{1,19}) +(\\d{1,19}) ");
    private static final Pattern COPY = Pattern.compile("Remote: \\d+ \\(\"(CUDA\\[)?.*, Bytes: (\\d{1,18})");
    private static final int MOST_ID_DIGITS = 10;
    private static final int EVENTS_PER_REPORT = 4096;

    private final Path anchor;
    private final TraceDefinitions definitions;
    private final ImportedRun run;
    private final ImportProgress progress;
    private final Map<TraceDefinitions.Group, TracedProcess> processes = new HashMap<>();
    private final Map<Long, HostThread> threads = new LinkedHashMap<>();
    private final Matcher event = EVENT.matcher("");

    /** An event waits for the next line, which may hold its attributes. */
    private String pending = "";

    private long events;

    TracedEventReader(Path anchor, TraceDefinitions definitions, ImportedRun run, ImportProgress progress) {
        this.progress = progress;
        this.anchor = anchor;
        this.definitions = definitions;
        this.run = run;
    }

    void take(String line) throws IOException {
        boolean isEvent =
                line.length() > 1 && Character.isUpperCase(line.charAt(0)) && !Character.isLowerCase(line.charAt(1));
        // Given a file that is cut short, otf2-print repeats its events without end.
        if (isEvent && ++events > definitions.events() && definitions.events() > 0) {
            throw damaged();
        }
        if (isEvent && events % EVENTS_PER_REPORT == 0) {
            progress.advance(EVENTS_PER_REPORT);
        }
        run.countRow();
        boolean attributes = line.startsWith(" ") && line.contains(Attributes.MARK);
        dispatch(pending, attributes ? new Attributes(line) : Attributes.NONE);
        pending = attributes ? "" : line;
    }

    private void dispatch(String line, Attributes attributes) throws IOException {
        if (!event.reset(line).lookingAt()) {
            return;
        }
        long id = Long.parseUnsignedLong(line, event.start(2), event.end(2), 10);
        TraceDefinitions.Location location = definitions.locations.get(id);
        long ns = definitions.ns(Long.parseUnsignedLong(line, event.start(3), event.end(3), 10));
        TraceDefinitions.Region region = line.startsWith("RMA") ? null : definitions.regions.get(regionId(line));
        if (location != null && location.isStream()) {
            onStream(line, location, region, ns);
        } else if (location != null && region != null) {
            onHost(line, id, location, region, ns, attributes);
        }
    }

    private void onStream(
            String line, TraceDefinitions.Location stream, TraceDefinitions.@Nullable Region region, long ns)
            throws IOException {
        TracedLaunches launches = processOf(stream).launches;
        Matcher copy = COPY.matcher(line);
        // Score-P can fill the gaps between kernels with regions of its own.
        boolean kernel = region != null && !region.name().endsWith(" IDLE");
        if (region == null && copy.find()) {
            DeviceWorkRow.Kind kind = copy.start(1) >= 0
                    ? DeviceWorkRow.Kind.COPY
                    : line.startsWith("RMA_GET") ? DeviceWorkRow.Kind.UPLOAD : DeviceWorkRow.Kind.DOWNLOAD;
            launches.start(kind, stream, ns, null, Long.parseLong(copy.group(2)));
        } else if (region != null && kernel && line.startsWith("ENTER")) {
            launches.start(DeviceWorkRow.Kind.KERNEL, stream, ns, region.name(), ImportedStep.UNKNOWN);
        } else if (kernel || line.startsWith("RMA_OP")) {
            launches.end(stream, ns);
        }
    }

    private void onHost(
            String line,
            long id,
            TraceDefinitions.Location location,
            TraceDefinitions.Region region,
            long ns,
            Attributes attributes)
            throws IOException {
        HostThread thread = threads.get(id);
        if (thread == null) {
            thread = new HostThread(id, processOf(location), definitions);
            threads.put(id, thread);
        }
        if (line.startsWith("ENTER")) {
            thread.enter(region, ns, attributes);
            run.require(ImportLimits.DEPTH, thread.depth());
        } else {
            thread.leave(region, ns, attributes);
        }
    }

    private static long regionId(String line) {
        int end = line.length() - 1;
        int start = end;
        while (line.charAt(start - 1) >= '0' && line.charAt(start - 1) <= '9' && end - start < MOST_ID_DIGITS) {
            start--;
        }
        return start < end && line.charAt(end) == '>' ? Long.parseLong(line, start, end, 10) : -1;
    }

    private TracedProcess processOf(TraceDefinitions.Location location) throws InputException {
        TraceDefinitions.Group group = definitions.processOf(location);
        TracedProcess traced = processes.get(group);
        if (traced == null) {
            traced = new TracedProcess(run.newProcess());
            traced.process.rank = group.rank();
            traced.process.host = group.host();
            processes.put(group, traced);
        }
        return traced;
    }

    private InputException damaged() {
        return new InputException(anchor + " does not have the " + definitions.events()
                + " events that it declares, so a file of its events is cut short or damaged; copy the trace again");
    }

    void finish() throws IOException {
        if (events < definitions.events()) {
            throw damaged();
        }
        take("");
        run.lacks("errors", "an OTF2 trace does not record errors");
        if (processes.values().stream().anyMatch(process -> process.guessedDataEvent)) {
            String why = "this version of Score-P does not tell `enter data` from `exit data`; trace with a later one";
            run.cannotSupport("wrong-location", why);
            run.cannotSupport("source-changed", why);
        }
        if (processes.values().stream().anyMatch(process -> process.launches.lacksCopies())
                || !(definitions.has(ImportedAction.UPLOAD)
                        || definitions.has(ImportedAction.DOWNLOAD)
                        || processes.values().stream().anyMatch(process -> process.launches.hasCopies()))) {
            run.cannotSupport(
                    "queue-race", "the trace does not show every copy; record the program with `acct record`");
            run.lacks(
                    "transfers",
                    "the trace does not show every copy; add enqueue to SCOREP_OPENACC_ENABLE, or driver,memcpy to SCOREP_CUDA_ENABLE");
        }
    }
}
