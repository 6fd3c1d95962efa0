package acct.analyzers.data.traffic;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.memory.MappedData;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what is mapped again and again, and what is left at the end. */
final class Allocations {
    private static final int MOST_REMEMBERED = 1 << 16;

    private static final long SCALAR_BYTES = 16;

    /** A directive that leaves this many, with kernels in between, leaks more the longer the program runs. */
    private static final int GROWING = 8;

    private final Wastes wastes;
    private final LongObjectHashMap<MappingUse> ended = new LongObjectHashMap<>();

    /** The event's repeats, which share the time that it spent on memory. */
    private final List<Waste> repeats = new ArrayList<>();

    private int changes;

    Allocations(Wastes wastes) {
        this.wastes = wastes;
    }

    /** Memory from acc_malloc has no host address, and is known by its size. */
    private static long key(MappingUse data) {
        return data.mapping.hostAddress == NULL ? -data.mapping.bytes : data.mapping.hostAddress;
    }

    void map(MappingUse data) {
        if (data.mapping.bytes < TrafficListener.LEAST_BYTES) {
            return;
        }
        changes++;
        MappingUse last = ended.remove(key(data));
        if (last != null && last.mapping.bytes == data.mapping.bytes && last.mapping.device == data.mapping.device) {
            data.repeated = true;
            Waste waste = wastes.of(
                    Cause.ALLOCATED_AGAIN, data.mapping.site, data.mapping.seq, last.mapping.site, last.mapping.seq);
            wastes.occur(waste, data.mapping.seq, data.mapping.variable);
            waste.bytes += data.mapping.bytes * wastes.times;
            waste.certain = false;
            repeats.add(waste);
        }
    }

    void unmap(MappingUse data) {
        if (data.mapping.bytes < TrafficListener.LEAST_BYTES) {
            return;
        }
        changes++;
        if (ended.size() >= MOST_REMEMBERED) {
            ended.clear();
        }
        ended.put(key(data), data);
        if (data.repeated) {
            repeats.add(wastes.of(
                    Cause.ALLOCATED_AGAIN, data.mapping.site, data.mapping.seq, data.mapping.site, data.mapping.seq));
        }
    }

    void endEvent(long restNs) {
        for (int i = 0; i < repeats.size(); i++) {
            repeats.get(i).ns += restNs / changes;
        }
        if (!repeats.isEmpty()) {
            repeats.clear();
        }
        changes = 0;
    }

    void noteLeaks(List<MappedData> left) {
        Map<Waste, MappingUse> first = new HashMap<>();
        for (MappedData mapping : left) {
            MappingUse data = MappingUse.of(mapping);
            if (data == null || !data.dynamic || mapping.bytes <= SCALAR_BYTES) {
                continue;
            }
            Waste waste = wastes.of(
                    Cause.LEFT_MAPPED, data.mapping.site, data.mapping.seq, data.mapping.site, data.mapping.seq);
            wastes.occur(waste, data.mapping.seq, data.mapping.variable);
            waste.bytes += data.mapping.bytes;
            long kernelsBetween = data.kernelsBefore - first.computeIfAbsent(waste, any -> data).kernelsBefore;
            waste.certain = waste.count >= GROWING && kernelsBetween >= GROWING - 1;
        }
    }
}
