package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

/** A process's rows are in the order of their launch, and so of {@code seq}. */
public record DeviceWorkRow(
        @Doc("the process, as in `processes`") long process,

        @Doc("the event that launched it; if `site` is NULL, the last one before, or -1")
        long seq,

        @Doc("that event's site; NULL if it was launched outside OpenACC, as by a library") @Nullable
        Long site,

        @Doc("`kernel`, `upload`, `download`, `copy` within or between devices, or `fill`")
        Kind kind,

        @Doc("when the device began it, on the clock of `events.start_ns`")
        long startNs,

        @Doc("nanoseconds that the device spent on it") long durationNs,
        @Doc("the CUDA device number") long device,

        @Doc("the event's async queue, as in `events`; NULL if it is synchronous or outside OpenACC") @Nullable
        Long queue,

        @Doc("the CUDA stream's id") long stream,

        @Doc("when the host called the driver for it") @Nullable
        Long callStartNs,

        @Doc("nanoseconds that the host spent in that call") @Nullable
        Long callDurationNs,

        @Doc("the size of a copy or fill; the runtime's own small copies are listed too") @Nullable
        Long bytes,

        @Doc("for an upload or download, whether the host memory was not pinned") @Nullable
        Boolean pageable,

        @Doc("a kernel's name") @Nullable String name,
        @Doc("a kernel's thread blocks") @Nullable Long blocks,

        @Doc("for a kernel, how many multiprocessors its device has") @Nullable
        Long multiprocessors) {

    public enum Kind {
        KERNEL,
        UPLOAD,
        DOWNLOAD,
        COPY,
        FILL
    }
}
