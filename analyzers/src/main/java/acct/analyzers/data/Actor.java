package acct.analyzers.data;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Who did something to bytes.
 *
 * @param site a directive's site, or the host's line
 * @param line the kernel's line; {@link AccessSites#NONE} for anything else
 */
record Actor(
        int site,
        int line,
        long seq,
        boolean async,
        @Nullable String variable) implements Serializable {}
