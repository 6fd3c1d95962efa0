package acct.formats.convert;

import acct.formats.dataset.Kind;
import acct.formats.dataset.Names;
import acct.formats.place.Claim;
import acct.formats.place.Fit;
import acct.formats.raw.Callback;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Shape;
import acct.formats.symbols.CodePlace;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which directives can lie behind a recorded call. */
final class Claims {
    private static final Set<String> REGIONS = Set.of("data", "host_data", "declare", "kernels");
    private static final Set<String> WAITERS =
            Set.of("wait", "parallel", "kernels", "serial", "update", "enter data", "exit data");

    private Claims() {}

    static Claim of(Shape shape, Binaries binaries) {
        CodePlace debug = binaries.call(shape.caller);
        if (shape instanceof EntryCall call) {
            Fit fit = fit(call);
            return new Claim(
                    construct(call),
                    fit,
                    CodePlace.UNKNOWN,
                    debug,
                    binaries.start(call.kernel),
                    binaries.start(call.callee),
                    dataCall(call));
        }
        Callback callback = (Callback) shape;
        Fit fit = fit(callback);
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
        if (shape.caller == null && isRoutine(callback) && CallbackEvent.of(callback.event) == CallbackEvent.OTHER) {
            // An imported CUDA call has no place but its name, or its kernel's.
            debug = new CodePlace(null, 0, callback.kernelName != null ? callback.kernelName : said.function());
        }
        return new Claim(construct, fit, reported, debug);
    }

    private static Claim.@Nullable DataCall dataCall(EntryCall call) {
        if (call.clauseTable == null || call.caller == null) {
            return null;
        }
        List<MapKind.Motion> motions =
                Arrays.stream(call.maps.kinds()).mapToObj(MapKind::motion).toList();
        return new Claim.DataCall(
                call.caller.binary().path() + call.caller.offset(),
                motions.contains(MapKind.Motion.TO),
                motions.contains(MapKind.Motion.FROM));
    }

    private static String construct(EntryCall call) {
        return switch (call.entry) {
            case GOACC_PARALLEL -> "compute";
            case GOACC_DATA_START -> "data";
            case GOACC_ENTER_EXIT_DATA -> "enter or exit data";
            case GOACC_ENTER_DATA -> "enter data";
            case GOACC_EXIT_DATA -> "exit data";
            default -> Names.of(call.entry).replace("goacc_", "");
        };
    }

    private static Fit fit(EntryCall call) {
        Set<String> heads = switch (call.entry) {
            case GOACC_PARALLEL -> Fit.COMPUTE;
            case GOACC_DATA_START -> REGIONS;
            case GOACC_ENTER_DATA -> Set.of("enter data");
            case GOACC_EXIT_DATA -> Set.of("exit data");
            case GOACC_ENTER_EXIT_DATA -> Set.of("enter data", "exit data");
            case GOACC_UPDATE -> Set.of("update");
            case GOACC_WAIT -> Set.of("wait");
            case GOACC_DECLARE -> Set.of("declare");
            default -> Set.of();
        };
        if (heads.isEmpty()) {
            return Fit.ROUTINE;
        } else if (call.hostFallback || call.entry == Entry.GOACC_DATA_START) {
            return new Fit(heads, 1 + call.entry.ordinal(), false, Fit.Queues.UNKNOWN);
        }
        Long awaited = call.waits.length > 0 && call.waits[0] >= 0 ? Long.valueOf(call.waits[0]) : null;
        boolean waits = call.waits.length > 0 || call.entry == Entry.GOACC_WAIT;
        Fit.Queues queues = new Fit.Queues(call.async != GccDialect.SYNC, waits, awaited);
        return new Fit(heads, 1 + call.entry.ordinal(), false, queues);
    }

    private static boolean isRoutine(Callback callback) {
        return callback.parentConstruct == CallbackEvent.PARENT_ROUTINE
                || "(OpenACC API)".equals(callback.reported.file());
    }

    private static Fit fit(Callback callback) {
        CallbackEvent event = CallbackEvent.of(callback.event);
        if (isRoutine(callback)
                || event.kind == Kind.SHUTDOWN
                || (event.kind == Kind.INIT && callback.reported.line() <= 0)) {
            return Fit.ROUTINE;
        }
        Set<String> heads = event.directives(callback.parentConstruct, callback.implicit);
        boolean primary = event.isDirective() && !(event == CallbackEvent.WAIT && callback.implicit);
        if (primary && event == CallbackEvent.WAIT && callback.parentConstruct == Callback.UNKNOWN) {
            // It may come from another directive's wait clause.
            return new Fit(WAITERS, 100 + callback.event, false, new Fit.Queues(null, true, null));
        }
        long async = callback.target.async();
        Fit.Queues queues = event != CallbackEvent.WAIT
                ? new Fit.Queues((async >= 0 && !event.namesStaleQueue(callback)) ? Boolean.TRUE : null, null, null)
                : primary && heads.contains("wait")
                        ? new Fit.Queues(null, null, async >= 0 ? Long.valueOf(async) : null)
                        : Fit.Queues.UNKNOWN;
        return new Fit(
                heads,
                primary ? 100 + callback.event : 0,
                event.kind == Kind.EXIT_DATA || (event == CallbackEvent.WAIT && !primary),
                queues);
    }
}
