package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.place.Clauses;
import acct.formats.place.Found;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the modelled device holds at the last call, for those who convert the bytes that a program touched. */
public final class DeviceModel {
    private final ProcessTables tables;
    private final Program program;

    /** Null for a runtime that offers only callbacks, whose programs have no hooks. */
    private final @Nullable GccDialect gcc;

    /** Pointers and descriptors, which the runtime keeps on the device besides the mappings. Start to end. */
    private final TreeMap<Long, Long> pointers = new TreeMap<>();

    /** The arrays of declared allocatables. Some compilers map them on allocation, and GCC does not. */
    private final TreeMap<Long, Long> allocated = new TreeMap<>();

    /** Some pointer has been attached without its target being named. */
    private boolean attachedBlindly;

    private @Nullable Map<String, Directive> atomicsAndReductions;

    /** Addresses, and the device data at the first of them; mapping and offset are NULL if there is none. */
    public record Part(
            long start,
            long end,
            long mapping,
            long offset,
            @Nullable String variable,
            Basis basis) {
        public static Part outside(long start, long end, @Nullable String variable, Basis basis) {
            return new Part(start, end, NULL, NULL, variable, basis);
        }

        static Part of(Mapping mapping, long start, long end) {
            return new Part(start, end, mapping.id, start - mapping.origin, mapping.variable, mapping.basis);
        }

        public Part between(long from, long to) {
            return new Part(from, to, mapping, mapping == NULL ? NULL : offset + from - start, variable, basis);
        }

        public Part atBest(Basis limit) {
            return new Part(start, end, mapping, offset, variable, basis.weakest(limit));
        }

        Part named(@Nullable String name) {
            return name == null ? this : new Part(start, end, mapping, offset, name, basis);
        }
    }

    DeviceModel(ProcessTables tables, Program program, Dialect dialect) {
        this.tables = tables;
        this.program = program;
        this.gcc = dialect instanceof GccDialect known ? known : null;
    }

    /** The event that the last call made, or would have. */
    public long callSeq() {
        return gcc == null ? tables.nextSeq() : gcc.callSeq;
    }

    /** Assumed once the program has been told something that a GPU would not have told it. */
    public Basis basis() {
        return gcc == null ? Basis.CERTAIN : gcc.clauses.conditional();
    }

    public boolean knowsDirective() {
        return gcc != null && gcc.lastSite != null && gcc.lastSite.site.directive() != null;
    }

    /** Whether code out of sight could know an address on the device. */
    public boolean hasGivenOutAddresses() {
        return gcc != null && gcc.gaveOutAddresses;
    }

    /** The `atomic` construct that holds the line, or the directive on it if that has a reduction. */
    public @Nullable Directive atomicOrReductionAt(CodePlace place) {
        if (atomicsAndReductions == null) {
            atomicsAndReductions = new HashMap<>();
            for (Found found : program.directives) {
                Directive directive = found.directive();
                boolean atomic = directive.name().startsWith("atomic");
                int last = atomic ? Math.max(directive.endLine(), directive.lastLine() + 1) : directive.lastLine();
                for (int line = directive.line();
                        line <= last && (atomic || Clauses.has(directive, "reduction"));
                        line++) {
                    atomicsAndReductions.put(found.source().path() + ":" + line, directive);
                }
            }
        }
        return atomicsAndReductions.get(place.file() + ":" + place.line());
    }

    /** The first stretch of the range that is all one thing to the last kernel; captured if it is an argument. */
    public Part kernelPart(long from, long to) throws IOException {
        if (gcc == null || gcc.lastCall == null || gcc.lastSite == null) {
            return Part.outside(from, to, null, Basis.CAPTURED);
        }
        EntryCall.Maps maps = gcc.lastCall.maps;
        for (int i = 0; i < maps.kinds().length; i++) {
            long past = maps.addresses()[i] + maps.sizes()[i];
            // A scalar that is present is the device's: GCC passes `copyin` as it does `firstprivate`.
            if (maps.addresses()[i] <= from
                    && from < past
                    && gcc.lastSite.captures(maps, i)
                    && (!MapKind.isCaptured(maps.kinds()[i], maps.sizes()[i])
                            || gcc.device.present.find(from, 0) == null)) {
                return Part.outside(from, Math.min(to, past), null, Basis.CAPTURED);
            }
        }
        PresentTable present = gcc.device.present;
        Mapping mapping = present.find(from, 0);
        mapping = mapping != null ? mapping : present.atDevice(from);
        long end = Math.min(to, present.nextStart(from));
        String variable = null;
        Basis basis = basis();
        boolean listed = false;
        for (Use use : gcc.lastSite.uses) {
            Mapping used = use.mapping();
            if (used.start <= from && from < used.end) {
                mapping = used;
                listed = true;
                variable = use.variable();
                basis = use.basis() == Basis.ASSUMED && gcc.lastSite.hasFirstprivateArray(gcc.lastCall.maps)
                        ? Basis.ASSUMED
                        : basis;
            } else if (used.start > from) {
                end = Math.min(end, used.start);
            }
        }
        Map.Entry<Long, Long> array = holding(allocated, from);
        if (array != null && (mapping == null || mapping.lifetime == Mapping.Lifetime.UNSEEN)) {
            mapping = present.require(from, Math.min(array.getValue(), end) - from, null);
            basis = Basis.ASSUMED;
        }
        if (mapping != null) {
            if (!listed && mayLackAttach(mapping, maps)) {
                reportAtCall(
                        HealthRow.Problem.UNCHECKED_MAPPING,
                        "a kernel reached data through a pointer that was not seen to be attached");
            }
            return Part.of(mapping, from, Math.min(to, mapping.end))
                    .named(variable)
                    .atBest(basis);
        }
        return unmapped(
                maps, from, end, gcc.lastSite.namesUnlistedDeclared(present) ? Basis.ASSUMED : basis, gcc.lastSite);
    }

    /** A pointer that the kernel takes by value needs no attach, and could be the one that leads there. */
    private boolean mayLackAttach(Mapping mapping, EntryCall.Maps maps) {
        return mapping.lifetime == Mapping.Lifetime.COUNTED
                && !mapping.attached
                && !mapping.addressGivenOut
                && !attachedBlindly
                && IntStream.range(0, maps.kinds().length)
                        .noneMatch(i -> maps.sizes()[i] == Long.BYTES
                                && (MapKind.isCaptured(maps.kinds()[i], Long.BYTES)
                                        || MapKind.motion(maps.kinds()[i]) == MapKind.Motion.DEVICE_POINTER));
    }

    /** Notes a gap at the last call. */
    public void reportAtCall(HealthRow.Problem problem, String message) {
        if (gcc != null && gcc.lastSite != null) {
            tables.reportAt(problem, message, gcc.lastSite.site);
        }
    }

    /** The lines at which the source chooses between the CPU or GCC, and a GPU or another compiler. */
    public List<CodePlace> cpuBranches() {
        return program.cpuBranches();
    }

    private Part unmapped(EntryCall.Maps maps, long from, long to, Basis atBest, SiteState site) {
        Map.Entry<Long, Long> pointer = holding(pointers, from);
        if (pointer != null) {
            return Part.outside(from, Math.min(to, pointer.getValue()), null, Basis.CAPTURED);
        }
        Basis basis = atBest;
        for (int i = 0; i < maps.kinds().length; i++) {
            long address = maps.addresses()[i];
            boolean devicePointer = MapKind.motion(maps.kinds()[i]) == MapKind.Motion.DEVICE_POINTER;
            if (devicePointer && address <= from && from < address + maps.sizes()[i]) {
                return Part.outside(from, Math.min(to, address + maps.sizes()[i]), null, Basis.CAPTURED);
            } else if (devicePointer) {
                // It may point to device memory that another library allocated.
                basis = Basis.ASSUMED;
            }
        }
        // Just past a section, it is most likely the rest of that variable.
        String variable = site.uses.stream()
                .filter(use -> use.mapping().end == from || use.mapping().start == to)
                .findFirst()
                .map(Use::variable)
                .orElse(null);
        return Part.outside(from, to, variable, basis);
    }

    private static Map.@Nullable Entry<Long, Long> holding(NavigableMap<Long, Long> ranges, long address) {
        Map.Entry<Long, Long> last = ranges.floorEntry(address);
        return last != null && last.getValue() > address ? last : null;
    }

    /** What the last call needed and did not find. */
    public List<Part> absent() {
        return gcc == null ? List.of() : gcc.clauses.absent;
    }

    /** GCC maps a pointer by itself when it maps the section that it points to. */
    public boolean isPointer(Part part) {
        Map.Entry<Long, Long> pointer = holding(pointers, part.start());
        return pointer != null && part.end() <= pointer.getValue();
    }

    public boolean isDeclared(Part part) {
        return holding(allocated, part.start()) != null;
    }

    /** The pointers and descriptors within mapped data that the last call set. */
    public List<Part> attached() {
        if (gcc == null || gcc.lastCall == null) {
            return List.of();
        }
        EntryCall call = gcc.lastCall;
        boolean routine = call.entry == Entry.ACC_ATTACH
                || call.entry == Entry.ACC_DETACH
                || call.entry == Entry.ACC_DETACH_FINALIZE;
        attachedBlindly |= call.entry == Entry.ACC_ATTACH;
        boolean attaches = false;
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < call.maps.kinds().length; i++) {
            long address = call.maps.addresses()[i];
            long size = routine
                    ? Long.BYTES
                    : MapKind.pointerSize(call.maps.kinds()[i], call.maps.sizes()[i]);
            if (size > 0 && !routine && !attaches) {
                attaches = true;
                noteTargets(call.maps, gcc.device.present);
            }
            if (size > 0 && gcc.device.present.find(address, size) != null) {
                parts.add(Part.outside(address, address + size, null, Basis.CERTAIN));
            } else if (size > 0 && address != 0 && call.kernel == null) {
                pointers.merge(address, address + size, Math::max);
            }
        }
        return parts;
    }

    /** The list does not say which of its data a pointer leads to, so all count. */
    private void noteTargets(EntryCall.Maps maps, PresentTable present) {
        boolean any = false;
        for (int i = 0; i < maps.kinds().length; i++) {
            Mapping target = MapKind.motion(maps.kinds()[i]) == MapKind.Motion.NONE
                    ? null
                    : present.find(maps.addresses()[i], 0);
            if (target != null && maps.sizes()[i] > 0) {
                target.attached = true;
                any = true;
            }
        }
        attachedBlindly |= !any && Arrays.stream(maps.kinds()).anyMatch(MapKind::isAttach);
    }

    public void release(Part part) {
        if (gcc != null) {
            gcc.device.present.orphan(part.start(), part.end());
        }
        pointers.subMap(part.start(), part.end()).clear();
        allocated.subMap(part.start(), part.end()).clear();
    }

    /** A variable that is on the device from the start. */
    public Part declare(Part variable, String symbol) throws IOException {
        if (gcc == null || variable.start() == variable.end()) {
            return variable;
        }
        return Part.of(
                gcc.declared.add(symbol, variable.start(), variable.end() - variable.start(), gcc.device),
                variable.start(),
                variable.end());
    }

    public void declareAllocated(Part descriptor, Part array) {
        Mapping mapping = gcc == null ? null : gcc.device.present.find(descriptor.start(), 0);
        if (mapping != null) {
            mapping.isDescriptor = true;
        }
        allocated.put(array.start(), array.end());
    }

    /** The device address that the last call, a `host_data`, gave for one of its entries. */
    public void locate(int entry, long address) {
        if (gcc != null
                && gcc.lastCall != null
                && entry < gcc.lastCall.maps.kinds().length
                && tables.isAccelerated()
                && MapKind.isUseDevice(gcc.lastCall.maps.kinds()[entry])) {
            long host = gcc.lastCall.maps.addresses()[entry];
            if (address != host) {
                DeviceMemory.locate(gcc.device, host, address);
            }
        }
    }

    /** Whose copy a library's buffer is. On the CPU both have one address, so it can be either. */
    public List<Part> sides(Part buffer, int thread) {
        Part onHost = buffer.atBest(basis());
        if (tables.isAccelerated()) {
            for (Device device : tables.devices()) {
                Mapping mapping = device.present.atDevice(buffer.start());
                if (mapping != null) {
                    long offset = DeviceMemory.offset(mapping, buffer.start());
                    return List.of(new Part(
                            buffer.start(), buffer.end(), mapping.id, offset, mapping.variable, Basis.CERTAIN));
                }
            }
            return List.of(onHost);
        }
        Mapping mapping = gcc == null ? null : DataClauses.atDevice(gcc.device, buffer.start());
        if (gcc == null || mapping == null) {
            return List.of(onHost);
        }
        Part onDevice = Part.of(mapping, buffer.start(), buffer.end()).atBest(basis());
        if (mapping.lifetime == Mapping.Lifetime.DEVICE_ONLY || gcc.regions.claimInHostData(mapping, thread)) {
            return List.of(onDevice);
        }
        onHost = onHost.named(mapping.variable);
        return mapping.addressGivenOut
                ? List.of(onHost.atBest(Basis.ASSUMED), onDevice.atBest(Basis.ASSUMED))
                : List.of(onHost);
    }
}
