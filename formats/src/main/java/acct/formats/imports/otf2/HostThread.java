package acct.formats.imports.otf2;

import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Follows one host thread through its OpenACC regions. */
final class HostThread {
    private final long id;
    private final TracedProcess traced;
    private final TracedCudaCalls calls;
    private final Deque<Frame> frames = new ArrayDeque<>();

    /** The top-level operation that takes pieces now. */
    private @Nullable ImportedStep open;

    private static final class Frame {
        final TraceDefinitions.Region region;
        ImportedStep step;

        /** In a region that spans a data construct: whether the construct's body has begun. */
        boolean inBody;

        Frame(TraceDefinitions.Region region, ImportedStep step) {
            this.region = region;
            this.step = step;
        }
    }

    HostThread(long id, TracedProcess traced, TraceDefinitions definitions) {
        this.id = id;
        this.traced = traced;
        this.calls = new TracedCudaCalls(id, traced, definitions);
    }

    void enter(TraceDefinitions.Region region, long ns, Attributes attributes) throws IOException {
        ImportedSite origin = region.openAcc();
        if (origin == null) {
            calls.enter(region, ns, attributes);
            if (calls.isDirectiveCopy(region.name())) {
                resumeDataRegion(ns);
            }
            calls.begin(open, innermost());
            return;
        }
        boolean wait = origin.action() == ImportedAction.WAIT;
        boolean implicit = wait && attributes.number("acc_implicit") > 0;
        if (!origin.action().isConstruct() && (!wait || implicit)) {
            resumeDataRegion(ns);
        }
        boolean inDataRegion = !frames.isEmpty() && frames.element().region.spansData();
        ImportedStep owner = open;
        boolean piece = owner != null
                && owner.action().isConstruct()
                && !origin.action().isConstruct()
                && owner.hasRoom()
                && !(inDataRegion && wait && !implicit);
        ImportedStep step = new ImportedStep(
                new ImportedSite(
                        origin.action(),
                        origin.file(),
                        origin.line(),
                        null,
                        attributes.text("acc_variable_name"),
                        implicit || (wait && piece)),
                id,
                ns);
        step.bytes = Math.max(0, attributes.number("acc_transfer_bytes"));
        if (piece && owner != null) {
            owner.add(step);
        } else {
            if (inDataRegion) {
                frames.element().inBody = true;
            }
            begin(step);
        }
        frames.push(new Frame(region, step));
    }

    void leave(TraceDefinitions.Region region, long ns, Attributes attributes) throws IOException {
        if (region.openAcc() == null) {
            calls.leave(ns, attributes, open, innermost());
        } else if (!frames.isEmpty() && frames.element().region.equals(region)) {
            if (region.spansData()) {
                endDataRegion(frames.element(), ns);
            }
            ImportedStep step = frames.pop().step;
            step.endNs = ns;
            if (step.equals(open)) {
                finishOpen();
            }
        }
        // The start of a data construct has no end event in Score-P 2, so it lasts to the end of its last piece.
        if (open != null
                && !frames.isEmpty()
                && frames.element().region.spansData()
                && (region.openAcc() != null || region.name().contains("Mem"))) {
            open.endNs = ns;
        }
    }

    int depth() {
        return frames.size();
    }

    private @Nullable ImportedStep innermost() {
        return frames.isEmpty() || open == null ? null : frames.element().step;
    }

    private void begin(ImportedStep step) throws IOException {
        finishOpen();
        traced.process.begin(step);
        open = step;
    }

    private void finishOpen() throws IOException {
        if (open != null) {

            open.device = open.device == ImportedStep.UNKNOWN ? traced.device : open.device;
            traced.process.finish(open);
            open = null;
        }
    }

    /** What the runtime does in a data region after the body has begun belongs to the construct's end. */
    private void resumeDataRegion(long ns) throws IOException {
        Frame frame = frames.peek();
        if (frame != null && frame.region.spansData() && open == null) {
            frame.step = new ImportedStep(frame.step.origin.with(ImportedAction.EXIT_DATA, false), id, ns);
            begin(frame.step);
        }
    }

    private void endDataRegion(Frame frame, long ns) throws IOException {
        traced.guessedDataEvent |= !frame.inBody;
        resumeDataRegion(ns);
    }
}
