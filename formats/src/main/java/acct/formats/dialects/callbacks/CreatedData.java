package acct.formats.dialects.callbacks;

import acct.formats.dataset.Basis;
import acct.formats.model.ClauseNames;
import acct.formats.model.Mapping;
import acct.formats.model.PresentTable;
import acct.formats.raw.Callback;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Works out which variable each create and delete on a device is of. NVHPC's have no name, and may have no host address.
 * A create takes both from the upload that follows it. Those without one share out the directive's other variables;
 * such a mapping is the variable's by name alone, until a copy shows where that lies.
 */
final class CreatedData {
    /** NVHPC rounds the size of a delete up to a multiple of this. */
    private static final long BLOCK = 512;

    private final PresentTable present;
    private final List<Mapping> created;

    /** The open event's creates that have no name yet. */
    private final List<Create> nameless = new ArrayList<>();

    private final Map<Mapping, Allocation> live = new HashMap<>();
    private final TreeMap<Long, Mapping> byDeviceAddress = new TreeMap<>();
    private final Map<Long, TreeSet<Mapping>> unplacedByBlocks = new HashMap<>();
    private @Nullable Mapping lastDownloaded;

    private static final class Create {
        final long bytes;
        final long host;
        long deviceAddress;

        Create(long bytes, long host) {
            this.bytes = bytes;
            this.host = host;
        }
    }

    private static final class Allocation {
        /** The creates of which it is one. */
        final List<Create> candidates;

        final long blocks;
        long deviceAddress;

        /** While it is not placed, the host address of its first copy. */
        long anchor;

        Allocation(List<Create> candidates, long bytes) {
            this.candidates = candidates;
            this.blocks = blocks(bytes);
        }

        long largest() {
            return candidates.get(0).bytes;
        }
    }

    /** @param created receives each new mapping */
    CreatedData(PresentTable present, List<Mapping> created) {
        this.present = present;
        this.created = created;
    }

    static boolean isAddress(long address) {
        return address != 0 && address != Callback.UNKNOWN;
    }

    private static long blocks(long bytes) {
        return (bytes + BLOCK - 1) / BLOCK;
    }

    boolean hasUnplaced() {
        return !unplacedByBlocks.isEmpty();
    }

    void create(Callback.Data data, @Nullable String variable, Basis basis) throws IOException {
        Create create = new Create(data.bytes(), data.hostAddress());
        if (isAddress(create.host) && present.find(create.host, create.bytes) != null) {
            return;
        } else if (variable != null || basis == Basis.CAPTURED) {
            map(List.of(create), create, create.host, variable, basis);
        } else {
            nameless.add(create);
        }
    }

    void allocated(Callback.Data data) {
        if (!nameless.isEmpty()) {
            nameless.get(nameless.size() - 1).deviceAddress = data.deviceAddress();
        }
    }

    private Mapping map(List<Create> candidates, Create create, long host, @Nullable String variable, Basis basis)
            throws IOException {
        Mapping mapping = isAddress(host) && present.find(host, create.bytes) == null
                ? present.map(host, create.bytes, variable, basis, Mapping.Lifetime.COUNTED)
                : present.mapUnplaced(create.bytes, variable, basis);
        Allocation allocation = new Allocation(candidates, create.bytes);
        live.put(mapping, allocation);
        created.add(mapping);
        if (!mapping.placed) {
            unplacedByBlocks
                    .computeIfAbsent(allocation.blocks, any -> new TreeSet<>(Comparator.comparingLong(each -> each.id)))
                    .add(mapping);
        }
        if (candidates.size() == 1) {
            locate(mapping, create.deviceAddress);
        }
        return mapping;
    }

    private void locate(Mapping mapping, long deviceAddress) {
        Allocation allocation = live.get(mapping);
        if (allocation != null && allocation.deviceAddress == 0 && isAddress(deviceAddress)) {
            allocation.deviceAddress = deviceAddress;
            byDeviceAddress.put(deviceAddress, mapping);
        }
    }

    /** Ends an event. Its creates that no upload has named are of the directive's variables that are still absent. */
    void finish(@Nullable Directive directive) throws IOException {
        lastDownloaded = null;
        if (nameless.isEmpty()) {
            return;
        }
        List<String> names = new ArrayList<>(directive == null ? Set.of() : ClauseNames.created(directive));
        if (names.size() > nameless.size()) {
            names.removeIf(name -> !present.allNamed(name).isEmpty());
        }
        // Any further ones are descriptors or the runtime's own buffers, which are small.
        nameless.sort(Comparator.comparingLong(create -> -create.bytes));
        List<Create> named =
                names.size() > nameless.size() ? List.of() : List.copyOf(nameless.subList(0, names.size()));
        for (int i = 0; i < nameless.size(); i++) {
            Create create = nameless.get(i);
            boolean guessed = i < named.size() && named.size() > 1;
            map(
                    guessed ? named : List.of(create),
                    create,
                    guessed ? 0 : create.host,
                    i < named.size() ? names.get(i) : null,
                    Basis.CERTAIN);
        }
        nameless.clear();
    }

    /** The mapping that a copy is of, if that can be told. */
    @Nullable
    Mapping copied(Callback.Data copy, @Nullable String variable, Basis basis, boolean upload) throws IOException {
        Mapping mapping = present.find(copy.hostAddress(), copy.bytes());
        Create create = mapping == null && upload ? filledBy(copy) : null;
        if (create != null) {
            nameless.remove(create);
            mapping = map(
                    List.of(create),
                    create,
                    isAddress(create.host) ? create.host : copy.hostAddress(),
                    variable,
                    basis);
        } else if (mapping == null) {
            mapping = unplaced(copy, variable);
        }
        if (mapping != null) {
            locate(mapping, copy.deviceAddress());
            if (mapping.variable == null && variable != null) {
                present.name(mapping, variable);
            }
        }
        lastDownloaded = upload ? null : mapping;
        return mapping;
    }

    /** A large upload comes in pieces, and a descriptor's can come between an array's create and its own. */
    private @Nullable Create filledBy(Callback.Data upload) {
        Create larger = null;
        for (int i = nameless.size() - 1; i >= 0; i--) {
            Create create = nameless.get(i);
            if (isAddress(create.host) ? holds(create, upload) : create.bytes == upload.bytes()) {
                return create;
            } else if (larger == null
                    && !isAddress(create.host)
                    && create.bytes > upload.bytes()
                    && upload.bytes() > BLOCK) {
                larger = create;
            }
        }
        return larger;
    }

    private static boolean holds(Create create, Callback.Data copy) {
        return create.host <= copy.hostAddress() && copy.hostAddress() < create.host + create.bytes;
    }

    private @Nullable Mapping unplaced(Callback.Data copy, @Nullable String variable) {
        long address = copy.hostAddress();
        Mapping mapping = variable == null ? null : present.named(variable);
        mapping = mapping != null ? mapping : byDeviceAddress.get(copy.deviceAddress());
        Allocation allocation = live.get(mapping);
        if (mapping == null || allocation == null || mapping.placed) {
            return null;
        }
        for (Create create : allocation.candidates) {
            boolean whole = allocation.anchor == 0 && copy.bytes() == allocation.largest();
            if (isAddress(create.host) ? holds(create, copy) : whole) {
                dropUnplaced(mapping, allocation);
                present.place(mapping, isAddress(create.host) ? create.host : address, create.bytes);
                return mapping;
            }
        }
        allocation.anchor = allocation.anchor == 0 ? address : allocation.anchor;
        boolean near = Math.abs(address - allocation.anchor) < allocation.largest();
        return near && !isAddress(allocation.candidates.get(0).host) ? mapping : null;
    }

    /** Where the start is not known, offsets are counted from the first copy, and wrap round. */
    long offset(Mapping mapping, long address) {
        if (mapping.placed) {
            return address - mapping.origin;
        }
        Allocation allocation = Objects.requireNonNull(live.get(mapping));
        return Math.floorMod(address - allocation.anchor, allocation.largest());
    }

    void delete(Callback.Data data, @Nullable Directive directive) throws IOException {
        Mapping mapping = isAddress(data.hostAddress()) ? present.find(data.hostAddress(), 0) : null;
        Map.Entry<Long, Mapping> within = byDeviceAddress.ceilingEntry(data.deviceAddress());
        if (mapping == null
                && within != null
                && isAddress(data.deviceAddress())
                && within.getKey() < data.deviceAddress() + data.bytes()) {
            mapping = within.getValue();
        }
        boolean sure = mapping != null;
        mapping = sure ? mapping : guess(data, directive);
        lastDownloaded = null;
        if (mapping != null) {
            Allocation allocation = live.remove(mapping);
            if (allocation != null) {
                byDeviceAddress.remove(allocation.deviceAddress, mapping);
                dropUnplaced(mapping, allocation);
            }
            present.unmap(mapping, sure ? mapping.basis : mapping.basis.weakest(Basis.ASSUMED));
        }
    }

    /** What was just downloaded, else a variable of the directive, else the newest nameless data of that size. */
    private @Nullable Mapping guess(Callback.Data data, @Nullable Directive directive) {
        if (lastDownloaded != null && blocks(lastDownloaded.size()) == blocks(data.bytes())) {
            return lastDownloaded;
        }
        for (String name : directive == null ? Set.<String>of() : ClauseNames.released(directive)) {
            Mapping mapping = present.named(name);
            Allocation allocation = live.get(mapping);
            // Data that an address could have identified is not meant.
            if (mapping != null
                    && allocation != null
                    && !(mapping.placed && isAddress(data.hostAddress()))
                    && !(allocation.deviceAddress != 0 && isAddress(data.deviceAddress()))
                    && allocation.candidates.stream()
                            .anyMatch(create -> blocks(create.bytes) == blocks(data.bytes()))) {
                return mapping;
            }
        }
        TreeSet<Mapping> sameSize = unplacedByBlocks.get(blocks(data.bytes()));
        return sameSize == null
                ? null
                : sameSize.descendingSet().stream()
                        .filter(each -> each.variable == null)
                        .findFirst()
                        .orElse(sameSize.last());
    }

    private void dropUnplaced(Mapping mapping, Allocation allocation) {
        unplacedByBlocks.computeIfPresent(
                allocation.blocks,
                (blocks, mappings) -> mappings.remove(mapping) && mappings.isEmpty() ? null : mappings);
    }
}
