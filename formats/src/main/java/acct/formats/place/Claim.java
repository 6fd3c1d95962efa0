package acct.formats.place;

import acct.formats.source.Directive;
import acct.formats.symbols.CodePlace;
import org.jspecify.annotations.Nullable;

/**
 * What a site says of itself, before the source is consulted.
 *
 * @param construct the name to show if no directive is found; for a routine, its name
 * @param reported what the runtime said; UNKNOWN on GCC
 * @param debug the call, by the debug information
 * @param kernel the start of a compute construct's outlined function
 * @param callee the start of the function that made a tail call, in which case {@code debug} is that function's caller
 */
public record Claim(
        String construct,
        DirectiveFilter fit,
        CodePlace reported,
        CodePlace debug,
        CodePlace kernel,
        CodePlace callee,
        @Nullable DataCall data) {

    /**
     * The call of an enter data, exit data or update directive on GCC.
     *
     * @param instruction the same for directives whose calls the optimizer has merged
     */
    public record DataCall(String instruction, boolean uploads, boolean downloads) {
        /** GCC can leave a clause's variables out, but adds no direction. */
        boolean canComeFrom(Directive directive) {
            return (!uploads || Clauses.has(directive, "copyin") || Clauses.has(directive, "device"))
                    && (!downloads || Clauses.has(directive, "copyout") || Clauses.has(directive, "self"));
        }
    }

    public Claim(String construct, DirectiveFilter fit, CodePlace reported, CodePlace debug) {
        this(construct, fit, reported, debug, CodePlace.UNKNOWN, CodePlace.UNKNOWN, null);
    }

    /** The line that a profiler would show. */
    CodePlace witness() {
        return reported.hasLine() ? reported : debug;
    }

    boolean isTailCall() {
        return callee.function() != null;
    }

    @Nullable
    String function() {
        return isTailCall() ? callee.function() : debug.function() != null ? debug.function() : reported.function();
    }
}
