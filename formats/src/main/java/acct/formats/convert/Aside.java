package acct.formats.convert;

import org.jspecify.annotations.Nullable;

/** What a tool knows besides the host's operations. It is stored among them, which later gives it its event. */
public sealed interface Aside
        permits ImportedWork, Aside.StreamWait, Aside.RangeStart, Aside.RangeEnd, Aside.ErrorMark {

    /** A wait of one stream for what another had been given up to some time. */
    record StreamWait(long startNs, long waitingStream, long awaitedStream, long awaitedUpToNs) implements Aside {}

    /** The start of an NVTX range, whose id is unique in its process. */
    record RangeStart(
            long id, long thread, long startNs, @Nullable String name) implements Aside {}

    record RangeEnd(long id, long endNs) implements Aside {}

    /** Stands for the process's error of this number. */
    record ErrorMark(int error) implements Aside {}
}
