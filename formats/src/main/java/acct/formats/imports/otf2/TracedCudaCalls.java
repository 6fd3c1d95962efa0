package acct.formats.imports.otf2;

import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.model.CudaEvents;
import acct.formats.model.DeviceWork;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One thread's CUDA calls. Inside an OpenACC operation they show its stream and its copies; outside they are events. */
final class TracedCudaCalls {
    private static final Pattern CALL = Pattern.compile(
            "cu(?:da)?(?:(Launch(?:Cooperative)?Kernel\\w*|Launch|LaunchGrid\\w*)|(Memcpy\\w*)|(?:Stream|Event|Ctx|Device|Thread)(Synchronize)|(StreamWaitEvent)|(?:Stream|Event)(Query))");
    private static final List<ImportedAction> ACTIONS = List.of(
            ImportedAction.CUDA_LAUNCH,
            ImportedAction.CUDA_COPY,
            ImportedAction.CUDA_WAIT,
            ImportedAction.CUDA_STREAM_WAIT,
            ImportedAction.CUDA_TEST);

    private final long thread;
    private final TracedProcess traced;
    private final TraceDefinitions definitions;
    private final Map<String, Optional<ImportedSite>> origins = new HashMap<>();

    // The outermost call. The driver's calls inside one of the runtime only add their attributes.
    private int depth;
    private String name = "";
    private long startNs;
    private TraceDefinitions.@Nullable Location stream;
    private long event;
    private long result;
    private @Nullable ImportedStep call;
    private @Nullable DeviceWork work;

    TracedCudaCalls(long thread, TracedProcess traced, TraceDefinitions definitions) {
        this.thread = thread;
        this.traced = traced;
        this.definitions = definitions;
    }

    void enter(TraceDefinitions.Region region, long ns, Attributes attributes) {
        if (depth++ == 0) {
            name = region.name();
            startNs = ns;
            stream = null;
            event = ImportedStep.UNKNOWN;
            result = ImportedStep.UNKNOWN;
            call = null;
            work = null;
        }
        read(attributes);
    }

    private void read(Attributes attributes) {
        stream = definitions.locations.getOrDefault(attributes.reference("CUDA_STREAM_REF"), stream);
        event = Math.max(event, attributes.number("CUDA_EVENT_REF"));
        result = Math.max(result, attributes.number("CUDA_DRV_API_RESULT"));
    }

    /** Whether the call is all that shows a directive's copy. */
    boolean isDirectiveCopy(String callName) {
        return callName.startsWith("cuMemcpy")
                && !definitions.has(ImportedAction.UPLOAD)
                && !definitions.has(ImportedAction.DOWNLOAD);
    }

    /**
     * Starts the call that was entered last. A copy can be reported before its call returns.
     *
     * @param owner the thread's open top-level OpenACC operation
     * @param innermost that, or its piece in which the call lies
     */
    void begin(@Nullable ImportedStep owner, @Nullable ImportedStep innermost) throws IOException {
        ImportedSite origin = depth == 1
                ? origins.computeIfAbsent(name, TracedCudaCalls::origin).orElse(null)
                : null;
        if (origin == null) {
            return;
        }
        ImportedStep step;
        if (owner == null || innermost == null) {
            step = new ImportedStep(origin, thread, startNs);
            traced.process.begin(step);
            call = step;
        } else if (origin.action().isWork() && !innermost.action().isWork()) {
            // Score-P may have been asked for the constructs alone.
            boolean launch = origin.action() == ImportedAction.CUDA_LAUNCH;
            step = new ImportedStep(
                    owner.origin.with(launch ? ImportedAction.LAUNCH : ImportedAction.UPLOAD, false), thread, startNs);
            if ((launch || isDirectiveCopy(name)) && owner.action().isConstruct() && owner.hasRoom()) {
                owner.add(step);
            }
        } else {
            step = innermost;
        }
        if (origin.action().isWork()) {
            step.lane = lane();
            step.device = stream == null ? step.device : stream.device();
            work = traced.launches.expect(name, lane(), step, call != null || owner == null ? step : owner);
            traced.events.noteWork(lane());
        }
    }

    private long lane() {
        return stream == null ? ImportedStep.UNKNOWN : stream.stream();
    }

    private static Optional<ImportedSite> origin(String name) {
        String plain = CudaEvents.plainName(name);
        Matcher kind = CALL.matcher(plain);
        for (int i = 0; kind.matches() && i < ACTIONS.size(); i++) {
            if (kind.start(i + 1) >= 0) {
                return Optional.of(ImportedSite.cuda(ACTIONS.get(i), plain, null));
            }
        }
        return Optional.empty();
    }

    void leave(long ns, Attributes attributes, @Nullable ImportedStep owner, @Nullable ImportedStep innermost)
            throws IOException {
        read(attributes);
        if (depth == 0 || --depth > 0) {
            return;
        }
        if (work != null) {
            work.callStartNs = startNs;
            work.callEndNs = ns;
        }
        long lane = lane();
        ImportedStep within = call != null ? call : owner;
        if (name.contains("WaitEvent") && within != null) {
            within.addStreamWait(startNs, lane, traced.events.find(event, 0));
        }
        traced.device = stream == null ? traced.device : stream.device();
        if (name.contains("EventRecord") && stream != null) {
            traced.events.record(event, 0, traced.device, lane, startNs);
        } else if (call != null) {
            finish(call, lane, ns);
        } else if (owner != null && innermost != null) {
            inform(owner, innermost, lane, ns);
        }
        if (name.contains("WaitEvent")) {
            traced.events.noteWork(lane);
        }
    }

    private void finish(ImportedStep step, long lane, long ns) throws IOException {
        step.endNs = ns;
        step.device = step.device == ImportedStep.UNKNOWN ? traced.device : step.device;
        if (step.action() == ImportedAction.CUDA_STREAM_WAIT) {
            step.lane = lane;
        }
        if (name.contains("Event")) {
            step.await(traced.events, event, 0);
        } else if (!step.action().isWork()) {
            step.awaited = name.contains("Stream") ? lane : ImportedStep.ALL;
            step.sure = step.awaited != ImportedStep.UNKNOWN;
        }
        step.sure &= step.action() == ImportedAction.CUDA_TEST ? result == 0 : result <= 0;
        traced.process.finish(step);
    }

    private void inform(ImportedStep owner, ImportedStep innermost, long lane, long ns) {
        if (stream == null || !name.contains("StreamSynchronize")) {
            return;
        }
        ImportedStep step = innermost;
        if (innermost.action() != ImportedAction.WAIT && owner.hasRoom()) {
            step = new ImportedStep(owner.origin.with(ImportedAction.WAIT, true), thread, startNs);
            step.endNs = ns;
            owner.add(step);
        }
        step.device = traced.device;
        step.lane = lane;
    }
}
