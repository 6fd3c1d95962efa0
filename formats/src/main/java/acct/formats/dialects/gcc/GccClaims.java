package acct.formats.dialects.gcc;

import acct.formats.dataset.Names;
import acct.formats.model.Binaries;
import acct.formats.model.Motion;
import acct.formats.place.Claim;
import acct.formats.place.DirectiveFilter;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.symbols.CodePlace;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which directives can lie behind a call of an entry point. */
public final class GccClaims {
    private static final Set<String> REGIONS = Set.of("data", "host_data", "declare", "kernels");

    private GccClaims() {}

    public static Claim of(EntryCall call, Binaries binaries) {
        return new Claim(
                construct(call),
                fit(call),
                CodePlace.UNKNOWN,
                binaries.call(call.caller),
                binaries.start(call.kernel),
                binaries.start(call.callee),
                dataCall(call));
    }

    private static Claim.@Nullable DataCall dataCall(EntryCall call) {
        if (call.clauseTable == null || call.caller == null) {
            return null;
        }
        List<Motion> motions =
                Arrays.stream(call.maps.kinds()).mapToObj(MapKind::motion).toList();
        return new Claim.DataCall(
                call.caller.binary().path() + call.caller.offset(),
                motions.contains(Motion.TO),
                motions.contains(Motion.FROM));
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

    private static DirectiveFilter fit(EntryCall call) {
        Set<String> heads = switch (call.entry) {
            case GOACC_PARALLEL -> DirectiveFilter.COMPUTE;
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
            return DirectiveFilter.ROUTINE;
        } else if (call.hostFallback || call.entry == Entry.GOACC_DATA_START) {
            return new DirectiveFilter(heads, 1 + call.entry.ordinal(), false, DirectiveFilter.Queues.UNKNOWN);
        }
        Long awaited = call.waits.length > 0 && call.waits[0] >= 0 ? Long.valueOf(call.waits[0]) : null;
        boolean waits = call.waits.length > 0 || call.entry == Entry.GOACC_WAIT;
        DirectiveFilter.Queues queues = new DirectiveFilter.Queues(call.async != GccDialect.SYNC, waits, awaited);
        return new DirectiveFilter(heads, 1 + call.entry.ordinal(), false, queues);
    }
}
