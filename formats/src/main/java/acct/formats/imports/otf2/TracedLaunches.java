package acct.formats.imports.otf2;

import acct.formats.dataset.DeviceWorkRow;
import acct.formats.imports.trace.ExtraRecord;
import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedProcess;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.model.DeviceWork;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Pairs calls with the kernels and copies that the device reports later. A trace links the two only by their order. */
final class TracedLaunches {
    private static final int MOST_PENDING = 1 << 12;

    private final ImportedProcess process;
    private final Deque<Launch> copies = new ArrayDeque<>();
    private final Deque<Launch> kernels = new ArrayDeque<>();
    private final LongObjectHashMap<Running> running = new LongObjectHashMap<>();
    private boolean anyCopy;
    private boolean lostCopy;

    /**
     * @param eitherWay the call's name does not say what kind of copy it is
     * @param step the operation that learns its stream and size from the device
     * @param owner the top-level operation, which is held until then
     */
    private record Launch(DeviceWork work, boolean eitherWay, ImportedStep step, ImportedStep owner) {}

    /** {@code owner} is null if the call was not traced. */
    private record Running(DeviceWork work, @Nullable ImportedStep owner) {}

    TracedLaunches(ImportedProcess process) {
        this.process = process;
    }

    /** {@code stream} is UNKNOWN if the call does not name it. */
    DeviceWork expect(String call, long stream, ImportedStep step, ImportedStep owner) throws IOException {
        DeviceWorkRow.Kind kind = kindOf(call);
        DeviceWork work = new DeviceWork(kind == null ? DeviceWorkRow.Kind.COPY : kind);
        work.stream = stream;
        owner.hold();
        owner.add(new ExtraRecord.Work(work));
        Deque<Launch> pending = kind == DeviceWorkRow.Kind.KERNEL ? kernels : copies;
        pending.add(new Launch(work, kind == null, step, owner));
        if (pending.size() > MOST_PENDING) {
            lostCopy |= kind != DeviceWorkRow.Kind.KERNEL;
            process.finish(pending.remove().owner());
        }
        return work;
    }

    private static DeviceWorkRow.@Nullable Kind kindOf(String call) {
        if (call.contains("Launch")) {
            return DeviceWorkRow.Kind.KERNEL;
        } else if (call.contains("HtoD") || call.contains("HtoA")) {
            return DeviceWorkRow.Kind.UPLOAD;
        } else if (call.contains("DtoH") || call.contains("AtoH")) {
            return DeviceWorkRow.Kind.DOWNLOAD;
        }
        return call.contains("DtoD") || call.contains("Peer") ? DeviceWorkRow.Kind.COPY : null;
    }

    /** A stream begins a kernel or a copy. */
    void start(DeviceWorkRow.Kind kind, TraceDefinitions.Location stream, long ns, @Nullable String name, long bytes)
            throws IOException {
        end(stream, ImportedStep.UNKNOWN);
        Launch launch = take(kind, stream.stream());
        lostCopy |= launch == null && (kind == DeviceWorkRow.Kind.UPLOAD || kind == DeviceWorkRow.Kind.DOWNLOAD);
        DeviceWork work = launch == null ? new DeviceWork(kind) : launch.work();
        work.kind = kind;
        work.startNs = ns;
        work.device = stream.device();
        work.stream = stream.stream();
        work.name = name;
        work.bytes = bytes;
        anyCopy |= kind != DeviceWorkRow.Kind.KERNEL;
        if (launch != null) {
            inform(launch.step(), work);
        }
        running.put(stream.stream(), new Running(work, launch == null ? null : launch.owner()));
    }

    void end(TraceDefinitions.Location stream, long ns) throws IOException {
        Running ended = running.remove(stream.stream());
        if (ended == null) {
            return;
        }
        ended.work().endNs = ns;
        ImportedStep owner = ended.owner();
        if (owner == null) {
            process.add(new ExtraRecord.Work(ended.work()));
        } else {
            process.finish(owner);
        }
    }

    private @Nullable Launch take(DeviceWorkRow.Kind kind, long stream) {
        for (Iterator<Launch> calls = (kind == DeviceWorkRow.Kind.KERNEL ? kernels : copies).iterator();
                calls.hasNext(); ) {
            Launch call = calls.next();
            long named = call.work().stream;
            if ((call.eitherWay() || call.work().kind == kind) && (named == ImportedStep.UNKNOWN || named == stream)) {
                calls.remove();
                return call;
            }
        }
        return null;
    }

    private static void inform(ImportedStep step, DeviceWork work) {
        step.device = work.device;
        step.lane = work.stream;
        if (step.action().isCuda()) {
            step.origin = ImportedSite.cuda(
                    ImportedAction.of(work.kind), Objects.requireNonNull(step.origin.function()), work.name);
            step.bytes = Math.max(0, work.bytes);
        } else if (step.bytes == 0
                && (work.kind == DeviceWorkRow.Kind.UPLOAD || work.kind == DeviceWorkRow.Kind.DOWNLOAD)) {
            step.origin = step.origin.with(
                    work.kind == DeviceWorkRow.Kind.UPLOAD ? ImportedAction.UPLOAD : ImportedAction.DOWNLOAD, false);
            step.bytes = work.bytes;
        }
    }

    boolean hasCopies() {
        return anyCopy;
    }

    /** Whether a call and its copy were not both seen. */
    boolean lacksCopies() {
        return lostCopy
                || copies.stream()
                        .anyMatch(call -> call.work().kind != DeviceWorkRow.Kind.COPY && call.step().bytes == 0);
    }
}
