package acct.analyzers.traffic;

import static acct.formats.parquet.Column.NULL;

import com.carrotsearch.hppc.IntLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows what is mapped: the peak, what is mapped again and again, and what is left at the end. */
final class Allocations {
    private static final int MOST_REMEMBERED = 1 << 16;

    private static final long SCALAR_BYTES = 16;

    /** A directive that leaves this many, with kernels in between, leaks more the longer the program runs. */
    private static final int GROWING = 8;

    final LongObjectHashMap<Stay> live = new LongObjectHashMap<>();
    long lastId = -1;
    long peakBytes;
    int peakSite;

    private final Wastes wastes;
    private final IntLongHashMap bytesByDevice = new IntLongHashMap();
    private final LongObjectHashMap<Stay> ended = new LongObjectHashMap<>();

    /** The event's repeats, which share the time that it spent on memory. */
    private final List<Waste> repeats = new ArrayList<>();

    private int changes;

    Allocations(Wastes wastes) {
        this.wastes = wastes;
    }

    /** Memory from acc_malloc has no host address, and is known by its size. */
    private static long key(Stay stay) {
        return stay.hostAddress == NULL ? -stay.bytes : stay.hostAddress;
    }

    void map(Stay stay) {
        live.put(stay.id, stay);
        lastId = Math.max(lastId, stay.id);
        long bytes = bytesByDevice.addTo(stay.device, stay.bytes);
        if (bytes > peakBytes) {
            peakBytes = bytes;
            peakSite = stay.site;
        }
        if (stay.bytes < TrafficReplay.LEAST_BYTES) {
            return;
        }
        changes++;
        Stay last = ended.remove(key(stay));
        if (last != null && last.bytes == stay.bytes && last.device == stay.device) {
            stay.repeated = true;
            Waste waste = wastes.of(Cause.ALLOCATED_AGAIN, stay.site, stay.seq, last.site, last.seq);
            waste.occur(stay.seq, stay.variable);
            waste.bytes += stay.bytes;
            waste.certain = false;
            repeats.add(waste);
        }
    }

    void unmap(Stay stay) {
        live.remove(stay.id);
        bytesByDevice.addTo(stay.device, -stay.bytes);
        if (stay.bytes < TrafficReplay.LEAST_BYTES) {
            return;
        }
        changes++;
        if (ended.size() >= MOST_REMEMBERED) {
            ended.clear();
        }
        ended.put(key(stay), stay);
        if (stay.repeated) {
            repeats.add(wastes.of(Cause.ALLOCATED_AGAIN, stay.site, stay.seq, stay.site, stay.seq));
        }
    }

    void endEvent(long restNs) {
        for (int i = 0; i < repeats.size(); i++) {
            repeats.get(i).ns += restNs / changes;
        }
        repeats.clear();
        changes = 0;
    }

    void noteLeaks() {
        List<Stay> left = new ArrayList<>();
        for (var entry : live) {
            if (entry.value.dynamic && entry.value.bytes > SCALAR_BYTES) {
                left.add(entry.value);
            }
        }
        left.sort(Comparator.comparingLong(stay -> stay.id));
        Map<Waste, Stay> first = new HashMap<>();
        for (Stay stay : left) {
            Waste waste = wastes.of(Cause.LEFT_MAPPED, stay.site, stay.seq, stay.site, stay.seq);
            waste.occur(stay.seq, stay.variable);
            waste.bytes += stay.bytes;
            long kernelsBetween = stay.kernelsBefore - first.computeIfAbsent(waste, any -> stay).kernelsBefore;
            waste.certain = waste.count >= GROWING && kernelsBetween >= GROWING - 1;
        }
    }
}
