package acct.formats.otf2;

import acct.formats.InputException;
import acct.formats.convert.Action;
import acct.formats.convert.ImportedRun;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hands the events that otf2-print lists to their threads and processes. */
final class EventReader {
    private static final Pattern EVENT = Pattern.compile("(ENTER|LEAVE|RMA_GET|RMA_PUT) +(\\d{1,19}) +(\\d{1,19}) ");
    private static final Pattern COPY = Pattern.compile("Remote: \\d+ \\(\"(CUDA\\[)?.*, Bytes: (\\d{1,18})");
    private static final int MOST_ID_DIGITS = 10;

    private final Definitions definitions;
    private final ImportedRun run;
    private final Map<Definitions.Group, TracedProcess> processes = new HashMap<>();
    private final Map<Long, HostThread> threads = new LinkedHashMap<>();
    private final Matcher event = EVENT.matcher("");

    /** An event waits for the next line, which may hold its attributes. */
    private String pending = "";

    EventReader(Definitions definitions, ImportedRun run) {
        this.definitions = definitions;
        this.run = run;
    }

    void take(String line) throws IOException {
        boolean attributes = line.startsWith(" ") && line.contains(Attributes.MARK);
        dispatch(pending, attributes ? new Attributes(line) : Attributes.NONE);
        pending = attributes ? "" : line;
    }

    private void dispatch(String line, Attributes attributes) throws IOException {
        if (!event.reset(line).lookingAt()) {
            return;
        }
        long id = Long.parseUnsignedLong(line, event.start(2), event.end(2), 10);
        Definitions.Location location = definitions.locations.get(id);
        long ns = definitions.ns(Long.parseUnsignedLong(line, event.start(3), event.end(3), 10));
        if (location == null) {
            return;
        } else if (line.startsWith("RMA")) {
            Matcher copy = COPY.matcher(line);
            if (location.isStream() && copy.find()) {
                Action action = copy.start(1) >= 0
                        ? Action.CUDA_COPY
                        : line.startsWith("RMA_GET") ? Action.CUDA_UPLOAD : Action.CUDA_DOWNLOAD;
                processOf(location).copies.arrive(action, location, Long.parseLong(copy.group(2)));
            }
            return;
        }
        Definitions.Region region = definitions.regions.get(regionId(line));
        if (region == null || location.isStream()) {
            return;
        }
        HostThread thread = threads.get(id);
        if (thread == null) {
            thread = new HostThread(id, processOf(location), definitions);
            threads.put(id, thread);
        }
        if (line.startsWith("ENTER")) {
            thread.enter(region, ns, attributes);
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

    private TracedProcess processOf(Definitions.Location location) throws InputException {
        Definitions.Group group = definitions.processOf(location);
        TracedProcess traced = processes.get(group);
        if (traced == null) {
            traced = new TracedProcess(run.newProcess());
            traced.process.rank = group.rank();
            traced.process.host = group.host();
            processes.put(group, traced);
        }
        return traced;
    }

    void finish() throws IOException {
        take("");
        if (processes.values().stream().anyMatch(process -> process.guessedDataEvent)) {
            String why = "this version of Score-P does not tell `enter data` from `exit data`; trace with a later one";
            run.cannotSupport("wrong-location", why);
            run.cannotSupport("source-changed", why);
        }
        if (processes.values().stream().anyMatch(process -> process.copies.lacksSizes())
                || !(definitions.has(Action.UPLOAD)
                        || definitions.has(Action.DOWNLOAD)
                        || processes.values().stream().anyMatch(process -> process.copies.hasAny()))) {
            run.lacks(
                    "transfers",
                    "the trace does not show every copy; add enqueue to SCOREP_OPENACC_ENABLE, or driver,memcpy to SCOREP_CUDA_ENABLE");
        }
    }
}
