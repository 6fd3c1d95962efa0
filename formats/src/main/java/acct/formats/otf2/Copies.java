package acct.formats.otf2;

import acct.formats.convert.Action;
import acct.formats.convert.ImportedProcess;
import acct.formats.convert.ImportedStep;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Gives copy calls the sizes and streams that the device reports later. A trace links the two only by their order. */
final class Copies {
    private static final int MOST_PENDING = 1 << 12;

    private final ImportedProcess process;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private boolean any;
    private boolean lost;

    /**
     * @param direction null if the call's name does not say
     * @param owner the top-level operation, which is held until the copy's size is known
     */
    private record Pending(@Nullable Action direction, ImportedStep copy, ImportedStep owner) {}

    Copies(ImportedProcess process) {
        this.process = process;
    }

    void expect(String call, ImportedStep copy, ImportedStep owner) throws IOException {
        Action direction = call.contains("HtoD") || call.contains("HtoA")
                ? Action.CUDA_UPLOAD
                : call.contains("DtoH") || call.contains("AtoH")
                        ? Action.CUDA_DOWNLOAD
                        : call.contains("DtoD") || call.contains("Peer") ? Action.CUDA_COPY : null;
        owner.hold();
        pending.add(new Pending(direction, copy, owner));
        if (pending.size() > MOST_PENDING) {
            lost = true;
            process.finish(pending.remove().owner());
        }
    }

    void arrive(Action direction, Definitions.Location stream, long bytes) throws IOException {
        for (Iterator<Pending> calls = pending.iterator(); calls.hasNext(); ) {
            Pending call = calls.next();
            if (call.direction() == null || call.direction() == direction) {
                calls.remove();
                any = true;
                fill(call.copy(), direction, stream, bytes);
                process.finish(call.owner());
                return;
            }
        }
        lost |= direction != Action.CUDA_COPY;
    }

    private static void fill(ImportedStep copy, Action direction, Definitions.Location stream, long bytes) {
        copy.device = stream.device();
        copy.lane = stream.stream();
        if (copy.action().isCuda()) {
            copy.origin = copy.origin.with(direction, false);
            copy.bytes = bytes;
        } else if (copy.bytes == 0 && direction != Action.CUDA_COPY) {
            copy.origin = copy.origin.with(direction == Action.CUDA_UPLOAD ? Action.UPLOAD : Action.DOWNLOAD, false);
            copy.bytes = bytes;
        }
    }

    boolean hasAny() {
        return any;
    }

    /** Whether a call and its copy were not both seen. */
    boolean lacksSizes() {
        return lost
                || pending.stream().anyMatch(call -> call.direction() != Action.CUDA_COPY && call.copy().bytes == 0);
    }
}
