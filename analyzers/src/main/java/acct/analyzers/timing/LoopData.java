package acct.analyzers.timing;

import acct.analyzers.Run;
import acct.formats.dataset.Basis;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.LongHashSet;
import java.io.IOException;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** What a loop's kernels may write, and what its copies move. */
final class LoopData {
    private final LongHashSet written = new LongHashSet();
    private final LongHashSet copied = new LongHashSet();
    private final Set<String> scalars = new TreeSet<>();

    LoopData(Run run, int process, Loop loop) throws IOException {
        BitSet sites = loop.sites();
        try (Rows events = run.dataset().rows(Tables.EVENTS, process, "site");
                Rows uses = run.dataset().rows(Tables.MAPPINGS, process, "seq", "action", "mapping", "access");
                Rows copies = run.dataset().rows(Tables.TRANSFERS, process, "seq", "mapping", "basis", "variable")) {
            for (long seq = 0; events.next(); seq++) {
                boolean inside = sites.get(run.firstSiteAtPlaceOf((int) events.get(0)));
                while (uses.nextUpTo(seq)) {
                    if (inside
                            && uses.constant(1, MappingRow.Action.class) == MappingRow.Action.USE
                            && uses.constant(3, MappingRow.Access.class) == MappingRow.Access.UNKNOWN) {
                        written.add(uses.get(2));
                    }
                }
                while (copies.nextUpTo(seq)) {
                    if (inside) {
                        copied.add(copies.get(1));
                        if (copies.constant(2, Basis.class) == Basis.IMPLICIT_SCALAR) {
                            scalars.add(Objects.requireNonNullElse(copies.text(3), "..."));
                        }
                    }
                }
            }
        }
    }

    /** Data that kernels write and nothing copies is state, which one pass may hand to the next. */
    boolean carriesState() {
        for (var mapping : written) {
            if (!copied.contains(mapping.value)) {
                return true;
            }
        }
        return false;
    }

    /** Those that GCC copies both ways although no clause names them; on a queue they would come back late. */
    Set<String> scalars() {
        return scalars;
    }
}
