package acct.analyzers.memory;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Who did something to bytes.
 *
 * @param site a directive's site, or the host's line
 * @param line the kernel's line; {@link Access#NO_LINE} for anything else
 */
public record Actor(
        int site,
        int line,
        long seq,
        boolean async,
        @Nullable String variable) implements Serializable {}
