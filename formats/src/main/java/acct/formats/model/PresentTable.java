package acct.formats.model;

import acct.formats.dataset.Basis;
import acct.formats.dataset.MappingRow;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The data on one device. Each change is written to the mappings table. */
public final class PresentTable {
    private final ProcessTables tables;
    private final TreeMap<Long, Mapping> byHost = new TreeMap<>();
    private final TreeMap<Long, Mapping> byDevice = new TreeMap<>();

    /** Kept only once it has been asked for. */
    private @Nullable Map<String, Set<Mapping>> byName;

    /** Earlier answers by a hash of the address, since loops ask the same again. */
    private final @Nullable Mapping[] recent = new Mapping[64];

    private boolean anyOrphans;

    PresentTable(ProcessTables tables) {
        this.tables = tables;
    }

    /** A mapping that shares bytes with the range, or that holds the address if the size is 0. */
    public @Nullable Mapping find(long address, long size) {
        Mapping mapping = recent[slot(address)];
        if (mapping == null
                || !mapping.listed
                || address < mapping.start
                || address + Math.max(size, 1) > mapping.end) {
            Map.Entry<Long, Mapping> last = byHost.floorEntry(address + Math.max(size, 1) - 1);
            mapping = last != null && last.getValue().end > address ? last.getValue() : null;
            recent[slot(address)] = mapping;
        }
        return mapping;
    }

    private static int slot(long address) {
        return (int) ((address * 0x9E3779B97F4A7C15L) >>> 58);
    }

    /** Where the first mapping after the address starts. */
    public long nextStart(long address) {
        Long host = byHost.higherKey(address);
        Long device = byDevice.higherKey(address);
        return Math.min(host == null ? Long.MAX_VALUE : host, device == null ? Long.MAX_VALUE : device);
    }

    /** The same as find, for data that must be present: if it was not seen mapped, it is taken to have been all along. */
    public Mapping require(long address, long size, @Nullable String variable) throws IOException {
        Mapping mapping = find(address, size);
        if (mapping == null) {
            return map(address, size, variable, Basis.CERTAIN, Mapping.Lifetime.UNSEEN);
        } else if (mapping.lifetime == Mapping.Lifetime.UNSEEN
                && (address < mapping.start || address + size > mapping.end)) {
            widen(mapping, address, address + size);
        }
        return mapping;
    }

    /** Unseen data shows its extent only bit by bit. */
    private void widen(Mapping mapping, long start, long end) {
        forget(mapping);
        mapping.end = Math.max(mapping.end, end);
        mapping.start = Math.min(mapping.start, start);
        for (Mapping other = find(mapping.start, mapping.size());
                other != null;
                other = find(mapping.start, mapping.size())) {
            if (other.lifetime != Mapping.Lifetime.UNSEEN) {
                mapping.start = other.end;
                break;
            }
            forget(other);
            mapping.start = Math.min(mapping.start, other.start);
        }
        remember(mapping);
    }

    public Mapping map(long address, long size, @Nullable String variable, Basis basis, Mapping.Lifetime lifetime)
            throws IOException {
        Mapping mapping = new Mapping(tables.newMappingId(), address, address, size, variable, basis, lifetime);
        tables.mapping(MappingRow.Action.MAP, mapping, mapping.start, mapping.size(), basis);
        if (lifetime == Mapping.Lifetime.DEVICE_ONLY) {
            locate(mapping, address);
        } else {
            remember(mapping);
        }
        return mapping;
    }

    public void remember(Mapping mapping) {
        tables.changeModel();
        mapping.listed = true;
        if (mapping.placed) {
            recent[slot(mapping.start)] = mapping;
            byHost.put(mapping.start, mapping);
        }
        if (byName != null || !mapping.placed) {
            index(byName(), mapping);
        }
    }

    /** Maps data whose host address is not known. */
    public Mapping mapUnplaced(long size, @Nullable String variable, Basis basis) throws IOException {
        Mapping mapping = new Mapping(tables.newMappingId(), 0, 0, size, variable, basis, Mapping.Lifetime.COUNTED);
        mapping.placed = false;
        tables.mapping(MappingRow.Action.MAP, mapping, mapping.start, mapping.size(), basis);
        remember(mapping);
        return mapping;
    }

    public void place(Mapping mapping, long address, long size) {
        mapping.origin = address;
        mapping.start = address;
        mapping.end = address + size;
        mapping.placed = true;
        remember(mapping);
    }

    public void name(Mapping nameless, String variable) {
        nameless.variable = variable;
        remember(nameless);
    }

    public void unmap(Mapping mapping, Basis basis) throws IOException {
        tables.mapping(MappingRow.Action.UNMAP, mapping, mapping.start, mapping.size(), basis);
        forget(mapping);
    }

    /** Takes a mapping off the table without ending its device memory. */
    public void forget(Mapping mapping) {
        tables.changeModel();
        mapping.listed = false;
        Mapping removed = byHost.remove(mapping.start);
        if (removed != null && !removed.equals(mapping)) {
            byHost.put(removed.start, removed);
        }
        if (mapping.deviceStart != 0) {
            byDevice.remove(mapping.deviceStart, mapping);
        }
        if (byName != null && mapping.variable != null) {
            byName.getOrDefault(mapping.variable, new HashSet<>()).remove(mapping);
        }
    }

    /** Notes where a mapping lies on the device. */
    public void locate(Mapping mapping, long deviceStart) {
        if (mapping.deviceStart == 0) {
            tables.changeModel();
            mapping.deviceStart = deviceStart;
            byDevice.putIfAbsent(deviceStart, mapping);
        }
    }

    public @Nullable Mapping atDevice(long deviceAddress) {
        Map.Entry<Long, Mapping> last = byDevice.floorEntry(deviceAddress);
        return last != null && deviceAddress - last.getKey() < last.getValue().size() ? last.getValue() : null;
    }

    /** The mapping of that name, if there is exactly one. */
    public @Nullable Mapping named(String variable) {
        Set<Mapping> mappings = allNamed(variable);
        return mappings.size() == 1 ? mappings.iterator().next() : null;
    }

    public Set<Mapping> allNamed(String variable) {
        return byName().getOrDefault(variable, Set.of());
    }

    private Map<String, Set<Mapping>> byName() {
        if (byName == null) {
            byName = new HashMap<>();
            for (Mapping mapping : byHost.values()) {
                index(byName, mapping);
            }
        }
        return byName;
    }

    private static void index(Map<String, Set<Mapping>> names, Mapping mapping) {
        if (mapping.variable != null) {
            names.computeIfAbsent(mapping.variable, name -> new HashSet<>()).add(mapping);
        }
    }

    /** Marks the mappings that start in host memory which has been given up. */
    public void orphan(long start, long end) {
        byHost.subMap(start, end).values().forEach(mapping -> mapping.orphaned = mapping.end <= end);
        anyOrphans = true;
        tables.changeModel();
    }

    /** Whether a new variable meets the stale mapping of an old one depends on the build, so here it never does. */
    public boolean forgetOrphans(long address, long size) {
        int before = byHost.size();
        if (anyOrphans) {
            Long first = byHost.floorKey(address);
            for (Mapping mapping : List.copyOf(byHost.subMap(first == null ? address : first, address + size)
                    .values())) {
                if (mapping.orphaned && mapping.end > address && mapping.structuredCount == 0) {
                    forget(mapping);
                }
            }
        }
        return byHost.size() < before;
    }

    /** Takes over another table's mappings, which were made before the program had chosen a device. */
    public void adopt(PresentTable other) {
        other.byHost.values().forEach(this::remember);
    }

    /** Ends everything, as a shutdown does. */
    public void clear() throws IOException {
        while (!byHost.isEmpty() || !byDevice.isEmpty()) {
            Mapping mapping =
                    (byHost.isEmpty() ? byDevice : byHost).firstEntry().getValue();
            unmap(mapping, mapping.basis);
        }
    }
}
