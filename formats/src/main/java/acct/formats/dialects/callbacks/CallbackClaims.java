package acct.formats.dialects.callbacks;

import acct.formats.dataset.Kind;
import acct.formats.dataset.Names;
import acct.formats.model.Binaries;
import acct.formats.place.Claim;
import acct.formats.place.DirectiveFilter;
import acct.formats.raw.Callback;
import acct.formats.symbols.CodePlace;
import java.util.Set;

/** Says which directives can lie behind a callback. */
public final class CallbackClaims {
    private static final Set<String> WAITERS =
            Set.of("wait", "parallel", "kernels", "serial", "update", "enter data", "exit data");

    private CallbackClaims() {}

    public static Claim of(Callback callback, Binaries binaries) {
        CodePlace debug = binaries.call(callback.caller);
        DirectiveFilter fit = fit(callback);
        Callback.Reported said = callback.reported;
        boolean placed =
                said.file() != null && said.line() > 0 && said.line() <= Integer.MAX_VALUE && !isRoutine(callback);
        CodePlace reported = new CodePlace(
                placed ? said.file() : null,
                placed ? (int) said.line() : 0,
                isRoutine(callback) ? null : said.function());
        String construct = isRoutine(callback) && said.function() != null
                ? said.function()
                : Names.of(CallbackEvent.of(callback.event).kind).replace('_', ' ');
        if (callback.caller == null && isRoutine(callback) && CallbackEvent.of(callback.event) == CallbackEvent.OTHER) {
            // An imported CUDA call has no place but its name, or its kernel's.
            debug = new CodePlace(null, 0, callback.kernelName != null ? callback.kernelName : said.function());
        }
        return new Claim(construct, fit, reported, debug);
    }

    private static boolean isRoutine(Callback callback) {
        return callback.parentConstruct == CallbackEvent.PARENT_ROUTINE
                || "(OpenACC API)".equals(callback.reported.file());
    }

    private static DirectiveFilter fit(Callback callback) {
        CallbackEvent event = CallbackEvent.of(callback.event);
        if (isRoutine(callback)
                || event.kind == Kind.SHUTDOWN
                || (event.kind == Kind.INIT && callback.reported.line() <= 0)) {
            return DirectiveFilter.ROUTINE;
        }
        Set<String> heads = event.directives(callback.parentConstruct, callback.implicit);
        boolean primary = event.isDirective() && !(event == CallbackEvent.WAIT && callback.implicit);
        if (primary && event == CallbackEvent.WAIT && callback.parentConstruct == Callback.UNKNOWN) {
            // It may come from another directive's wait clause.
            return new DirectiveFilter(
                    WAITERS, 100 + callback.event, false, new DirectiveFilter.Queues(null, true, null));
        }
        long async = callback.target.async();
        DirectiveFilter.Queues queues = event != CallbackEvent.WAIT
                ? new DirectiveFilter.Queues(
                        (async >= 0 && !event.namesStaleQueue(callback)) ? Boolean.TRUE : null, null, null)
                : primary && heads.contains("wait")
                        ? new DirectiveFilter.Queues(null, null, async >= 0 ? Long.valueOf(async) : null)
                        : DirectiveFilter.Queues.UNKNOWN;
        return new DirectiveFilter(
                heads,
                primary ? 100 + callback.event : 0,
                event.kind == Kind.EXIT_DATA || (event == CallbackEvent.WAIT && !primary),
                queues);
    }
}
