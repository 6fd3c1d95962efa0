package acct.formats.dataset.footprints;

import com.carrotsearch.hppc.LongArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The footprints that later accesses can still refer to. An id is the number of ranges that came before. */
public final class Footprints {
    /** The collector describes a footprint again once so many ranges have followed it. */
    private static final long WINDOW = 1 << 22;

    /** At most 512 bytes each. */
    private static final long MOST_CACHED_PAGES = 1 << 18;

    /** No array of a program that one CPU runs under the hooks is larger. */
    static final long LARGEST_RANGE = 1L << 38;

    private static final long ADDRESS_LIMIT = 1L << 60;

    private final Map<Long, Footprint> byId = new LinkedHashMap<>();
    private long cachedPages;

    public static final class Footprint {
        /** Address, bytes, blocks and stride of each. */
        private final LongArrayList ranges = new LongArrayList();

        private @Nullable ByteSet set;
        public long start = Long.MAX_VALUE;
        public long end;

        public int count() {
            return ranges.size() / 4;
        }
    }

    public static boolean isRange(long address, long bytes) {
        return address >= 0 && address < ADDRESS_LIMIT && bytes >= 0 && bytes <= LARGEST_RANGE;
    }

    /** False if no program can have touched such a range. */
    public boolean add(long id, long address, long bytes, long blocks, long stride) {
        boolean sound = isRange(address, bytes)
                && bytes > 0
                && blocks > 0
                && blocks <= LARGEST_RANGE / bytes
                && (blocks == 1 || (stride >= bytes && stride < ADDRESS_LIMIT / blocks));
        if (!sound) {
            return false;
        }
        Footprint footprint = byId.get(id);
        if (footprint == null) {
            forgetBefore(id - WINDOW);
            footprint = new Footprint();
            byId.put(id, footprint);
        }
        footprint.ranges.add(address, bytes);
        footprint.ranges.add(blocks, stride);
        footprint.start = Math.min(footprint.start, address);
        footprint.end = Math.max(footprint.end, address + (blocks - 1) * stride + bytes);
        return true;
    }

    private void forgetBefore(long oldest) {
        Iterator<Map.Entry<Long, Footprint>> each = byId.entrySet().iterator();
        while (each.hasNext()) {
            Map.Entry<Long, Footprint> entry = each.next();
            if (entry.getKey() + entry.getValue().count() >= oldest) {
                return;
            }
            each.remove();
        }
    }

    public @Nullable Footprint get(long id) {
        return byId.get(id);
    }

    public ByteSet set(Footprint footprint) {
        if (footprint.set != null) {
            return footprint.set;
        } else if (cachedPages > MOST_CACHED_PAGES) {
            byId.values().forEach(each -> each.set = null);
            cachedPages = 0;
        }
        ByteSet.Builder builder = new ByteSet.Builder();
        LongArrayList ranges = footprint.ranges;
        for (int i = 0; i < ranges.size(); i += 4) {
            for (long block = 0, at = ranges.get(i); block < ranges.get(i + 2); block++, at += ranges.get(i + 3)) {
                builder.add(at, at + ranges.get(i + 1));
            }
        }
        ByteSet set = builder.build();
        cachedPages += set.pages.length;
        footprint.set = set;
        return set;
    }
}
