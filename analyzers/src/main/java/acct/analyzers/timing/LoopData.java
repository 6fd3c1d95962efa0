package acct.analyzers.timing;

import acct.analyzers.Run;
import acct.analyzers.memory.Operation;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.Basis;
import acct.formats.dataset.ProcessRow;
import com.carrotsearch.hppc.LongHashSet;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** What a loop's kernels may write, and what its copies move. */
final class LoopData {
    private final LongHashSet written = new LongHashSet();
    private final LongHashSet copied = new LongHashSet();
    private final Set<String> scalars = new TreeSet<>();

    LoopData(Run run, ProcessRow process, Loop loop) throws IOException {
        BitSet sites = loop.sites();
        try (Replay replay = new Replay(run.dataset(), process)) {
            while (replay.next()) {
                if (sites.get(run.firstSiteAtPlaceOf(replay.event.site))) {
                    add(replay.event);
                }
            }
        }
    }

    private void add(Event event) {
        for (DataRange use : Objects.requireNonNullElse(event.uses, List.<DataRange>of())) {
            if (use.operation == Operation.KERNEL && use.mapping != null) {
                written.add(use.mapping.id);
            }
        }
        for (DataRange copy : event.transfers) {
            if (copy.mapping != null) {
                copied.add(copy.mapping.id);
            }
            if (copy.basis == Basis.IMPLICIT_SCALAR) {
                scalars.add(Objects.requireNonNullElse(copy.variable, "..."));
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
