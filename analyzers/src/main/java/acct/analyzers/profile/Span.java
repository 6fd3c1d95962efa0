package acct.analyzers.profile;

import org.jspecify.annotations.Nullable;

/**
 * An event's time on one track, in nanoseconds after the start of the run.
 *
 * @param site {@link #NO_SITE} for what no directive launched
 * @param name of a kernel or a range
 * @param measured false on a queue whose device times are unknown: the times are then those of the host's call
 */
public record Span(
        Track track,
        long seq,
        int site,
        Work work,
        long startNs,
        long endNs,
        long bytes,
        boolean measured,
        @Nullable String name) {

    public static final int NO_SITE = -1;

    public enum Work {
        KERNEL,
        UPLOAD,
        DOWNLOAD,
        WAIT,
        OTHER,
        /** A copy whose direction is neither, or is not told. */
        COPY,
        HOST_CODE,
        RANGE
    }
}
