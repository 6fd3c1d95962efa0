package acct.analyzers.replay;

import acct.formats.dataset.AccessRow;
import acct.formats.dataset.Basis;
import acct.formats.dataset.footprints.ByteSet;
import org.jspecify.annotations.Nullable;

/**
 * A row of the accesses table, with its footprint looked up. Numbers that the row lacks are {@code Column.NULL}.
 *
 * @param exactly null if it covers every byte from {@code address} to {@code end}
 */
public record Touch(
        AccessRow.Actor actor,
        AccessRow.Side side,
        AccessRow.Mode mode,
        long accessSite,
        long address,
        long end,
        @Nullable ByteSet exactly,
        long element,
        long mapping,
        long mappingOffset,
        long request,
        @Nullable String name,
        Basis basis) {

    public ByteSet bytes() {
        return exactly != null ? exactly : ByteSet.of(address, end);
    }
}
