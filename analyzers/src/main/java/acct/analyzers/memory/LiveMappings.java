package acct.analyzers.memory;

import acct.analyzers.ordering.Fingerprint;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is on the devices of one process. */
public final class LiveMappings {
    private final LongObjectHashMap<MappedData> byId = new LongObjectHashMap<>();
    private final LongLongHashMap bytesByDevice = new LongLongHashMap();
    private @Nullable MappedData lastAdded;
    private long idHash;

    /** A hash of the ids asked for since the last fingerprint, but for those made since: only these may differ in a loop. */
    private long olderFound;

    private long describedAt;
    private long peakBytes;
    private int peakSite;

    public void add(MappedData mapping) {
        byId.put(mapping.id, mapping);
        lastAdded = mapping;
        idHash += Fingerprint.mix(0, mapping.id);
        long bytes = bytesByDevice.addTo(mapping.device, mapping.bytes);
        if (bytes > peakBytes) {
            peakBytes = bytes;
            peakSite = mapping.site;
        }
    }

    public void remove(MappedData mapping) {
        if (byId.remove(mapping.id) != null) {
            lastAdded = null;
            idHash -= Fingerprint.mix(0, mapping.id);
            bytesByDevice.addTo(mapping.device, -mapping.bytes);
        }
    }

    public @Nullable MappedData find(long id) {
        MappedData mapping = lastAdded != null && lastAdded.id == id ? lastAdded : byId.get(id);
        if (mapping == null || mapping.seq < describedAt) {
            olderFound = Fingerprint.mix(olderFound, id);
        }
        return mapping;
    }

    public int size() {
        return byId.size();
    }

    /** The oldest first. */
    public List<MappedData> all() {
        List<MappedData> all = new ArrayList<>();
        for (var entry : byId) {
            all.add(entry.value);
        }
        all.sort(
                Comparator.comparingLong((MappedData mapping) -> mapping.seq).thenComparingLong(mapping -> mapping.id));
        return all;
    }

    /** The most bytes that one device has held. */
    public long peakBytes() {
        return peakBytes;
    }

    public int peakSite() {
        return peakSite;
    }

    public void describe(Fingerprint state) {
        state.add(idHash).add(olderFound);
        olderFound = 0;
        describedAt = state.now();
    }
}
