package acct.analyzers.waits;

import org.jspecify.annotations.Nullable;

/** What the last kernel from one site used. */
final class SiteUses {
    final DeviceRanges ranges = new DeviceRanges();

    /** A queue on which the site is known to launch. */
    @Nullable
    Queue queue;
}
