package acct.formats.imports.trace;

import acct.formats.model.DeviceWork;
import org.jspecify.annotations.Nullable;

/** What a tool knows besides the host's operations. It is stored among them, which later gives it its event. */
public sealed interface ExtraRecord {
    record Work(DeviceWork work) implements ExtraRecord {}

    /** A wait of one stream for what another had been given up to some time. */
    record StreamWait(long startNs, long waitingStream, long awaitedStream, long awaitedUpToNs)
            implements ExtraRecord {}

    /** The start of an NVTX range, whose id is unique in its process. */
    record RangeStart(
            long id, long thread, long startNs, @Nullable String name) implements ExtraRecord {}

    record RangeEnd(long id, long endNs) implements ExtraRecord {}

    /** Stands for the process's error of this number. */
    record ErrorMark(int error) implements ExtraRecord {}
}
