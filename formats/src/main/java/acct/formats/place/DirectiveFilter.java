package acct.formats.place;

import acct.formats.source.Directive;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which directives can have caused a site's events.
 *
 * @param heads directive names without "loop"; empty for a routine
 * @param event the same for sites that no one directive has two of; 0 for sites that only accompany others
 * @param endsConstruct the event comes at a construct's end, and may carry that line
 * @param queue where one recorded call's work went, or what it waited for
 */
public record DirectiveFilter(Set<String> heads, int event, boolean endsConstruct, Queues queue) {
    public static final Set<String> COMPUTE = Set.of("parallel", "kernels", "serial");
    public static final DirectiveFilter ROUTINE = new DirectiveFilter(Set.of(), 0, false, Queues.UNKNOWN);

    /**
     * One call's queues.
     *
     * @param async whether it was asynchronous; null if that is not known
     * @param waits whether it waited; null if that is not known
     * @param awaited one of the queues that it waited for
     */
    public record Queues(
            @Nullable Boolean async,
            @Nullable Boolean waits,
            @Nullable Long awaited) {
        public static final Queues UNKNOWN = new Queues(null, null, null);
    }

    boolean isRoutine() {
        return heads.isEmpty();
    }

    boolean isPrimary() {
        return event != 0;
    }

    /** Only a wait takes nothing from the caller's stack, so only a wait can become a jump. */
    boolean canBeTailCall() {
        return heads.contains("wait");
    }

    boolean admits(Directive directive) {
        return heads.contains(Clauses.head(directive));
    }

    /** Whether the directive's async and wait clauses can have given the recorded call. */
    boolean agreesWith(Directive directive) {
        List<String> async = Clauses.arguments(directive, "async");
        if (queue.async() != null && (queue.async() ? async == null : async != null && Clauses.queue(async) != null)) {
            return false;
        }
        List<String> waits = Clauses.arguments(directive, "wait");
        if (queue.waits() != null && queue.waits() != Clauses.waits(directive)) {
            return false;
        }
        List<Long> constants = waits == null ? null : Clauses.constants(waits);
        return queue.awaited() == null
                || constants == null
                || constants.isEmpty()
                || constants.contains(queue.awaited());
    }
}
