package acct.analyzers.replay;

import acct.formats.dataset.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The columns that a {@link Cursor} reads. Each gets its number where it is named. */
final class Layout {
    final Table<?> table;
    final List<String> names = new ArrayList<>();

    /** Those that a loop may raise by the same step in each iteration. */
    final BitSet serials = new BitSet();

    /** Whether column 0 is the seq of the event that a row belongs to; if not, there is a row for each event. */
    final boolean bySeq;

    Layout(Table<?> table, boolean bySeq) {
        this.table = table;
        this.bySeq = bySeq;
        if (bySeq) {
            serial("seq");
        }
    }

    int column(String name) {
        names.add(name);
        return names.size() - 1;
    }

    int serial(String name) {
        serials.set(names.size());
        return column(name);
    }
}
