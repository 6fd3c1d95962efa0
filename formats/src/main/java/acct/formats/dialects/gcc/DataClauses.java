package acct.formats.dialects.gcc;

import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.TransferRow.Direction;
import acct.formats.model.Device;
import acct.formats.model.DeviceModel;
import acct.formats.model.KernelUse;
import acct.formats.model.Mapping;
import acct.formats.model.Motion;
import acct.formats.model.ProcessTables;
import acct.formats.place.Clauses;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what GCC's data clauses copy, by the reference counts that libgomp keeps on a discrete GPU. */
public final class DataClauses {
    private final ProcessTables tables;

    /** How sure a copy is that happens only because data was absent, or because its counts fell to 0. */
    private Basis conditional = Basis.CERTAIN;

    /** What the current call needs and does not find. */
    public final List<DeviceModel.Part> absent = new ArrayList<>();

    private final DeclaredData declared;

    /** A reference that a construct holds until its end. */
    record Held(
            Mapping mapping,
            long address,
            long bytes,
            boolean downloads,
            @Nullable String variable,
            Basis basis) {}

    DataClauses(ProcessTables tables, DeclaredData declared) {
        this.declared = declared;
        this.tables = tables;
    }

    public Basis conditional() {
        return conditional;
    }

    /** From now on a real device's present table may differ from this one. */
    void doubt(long fromNs, String why) {
        if (conditional != Basis.ASSUMED) {
            tables.changeModel();
        }
        conditional = Basis.ASSUMED;
        tables.report(HealthRow.Problem.UNCERTAIN_MODEL, fromNs, why);
    }

    void compute(GccSite site, EntryCall call, Device device) throws IOException {
        List<Held> held = open(site, call.maps, device, true);
        List<KernelUse> uses = new ArrayList<>(held.size());
        for (Held data : held) {
            uses.add(KernelUse.of(site, data.mapping(), data.address(), data.bytes(), data.variable(), data.basis()));
        }
        // GCC passes a pointer that no clause names as a bare value, and declared data not at all.
        if (uses.isEmpty()) {
            KernelUse.addByName(site, device.present, uses, mapping -> true);
        } else if (site.touchesDeclared || !site.barePointers.isEmpty()) {
            KernelUse.addByName(site, device.present, uses, mapping -> mayBeUnlisted(site, mapping));
        }
        KernelUse.settleRenamed(site, uses);
        tables.uses(site, uses);
        close(held, device);
    }

    private static boolean mayBeUnlisted(GccSite site, Mapping mapping) {
        if (mapping.lifetime == Mapping.Lifetime.UNSEEN) {
            return site.touchesDeclared;
        }
        // Inside a data region that names the pointer, GCC does list it.
        return mapping.structuredCount == 0 && mapping.variable != null && site.barePointers.contains(mapping.variable);
    }

    /** Begins a data region or a compute construct. */
    List<Held> open(GccSite site, EntryCall.Maps maps, Device device, boolean compute) throws IOException {
        @Nullable String[] names = site.names;
        List<Held> held = new ArrayList<>(names.length);
        for (int i = 0; i < names.length; i++) {
            int kind = maps.kinds()[i];
            long address = maps.addresses()[i];
            long size = maps.sizes()[i];
            Motion motion = MapKind.motion(kind);
            if (motion == Motion.NONE
                    || site.isAttachedPointer(maps, i)
                    || address == 0
                    || (compute && site.captures(maps, i))) {
                continue;
            }
            boolean implicitScalar =
                    compute && motion == Motion.BOTH && MapKind.isScalar(kind, size) && !isNamed(site, maps, names, i);
            Basis basis = implicitScalar ? Basis.IMPLICIT_SCALAR : Basis.CERTAIN;
            if (compute && motion == Motion.TO && site.hasFirstprivateArray(maps)) {
                basis = Basis.ASSUMED;
            }
            boolean whole = motion == Motion.POINTER_TARGET || motion == Motion.DEVICE_POINTER;
            Mapping mapping = switch (motion) {
                case DEVICE_POINTER -> atDevice(device, address);
                case POINTER_TARGET -> device.present.find(address, 0);
                case IF_PRESENT -> device.present.find(address, size);
                case PRESENT ->
                    size > 0
                            ? require(device, address, size, names[i], names[i] != null || !site.mayHaveDefault)
                            : null;
                default -> size > 0 ? acquire(site, device, address, size, motion.uploads(), names[i], basis) : null;
            };
            if (mapping != null) {
                mapping.structuredCount++;
                long from = whole ? mapping.start : Math.max(address, mapping.start);
                long to = whole ? mapping.end : Math.min(address + size, mapping.end);
                held.add(new Held(mapping, from, to - from, motion.downloads(), names[i], basis));
            }
        }
        return held;
    }

    /** @param whole false if other compilers are content with a part, as for an array that no clause names */
    private Mapping require(Device device, long address, long size, @Nullable String variable, boolean whole)
            throws IOException {
        Mapping found = device.present.find(address, size);
        Mapping mapping = device.present.require(address, size, variable);
        if (found == null) {
            absent.add(DeviceModel.Part.of(mapping, address, address + size).atBest(conditional));
        } else if (whole) {
            noteIfPartly(mapping, address, size, variable);
        }
        return mapping;
    }

    private void noteIfPartly(Mapping mapping, long address, long size, @Nullable String variable) {
        if (!mapping.orphaned && (address < mapping.start || address + size > mapping.end)) {
            absent.add(DeviceModel.Part.of(mapping, address, address + size)
                    .named(variable)
                    .atBest(conditional));
        }
    }

    /** A scalar that could not be matched still counts as named if the directive names as many as there are. */
    private static boolean isNamed(GccSite site, EntryCall.Maps maps, @Nullable String[] names, int entry) {
        Directive directive = site.site.directive();
        if (names[entry] != null || directive == null) {
            return names[entry] != null;
        }
        int copies = 0;
        for (int kind : maps.kinds()) {
            copies += MapKind.motion(kind) == Motion.BOTH ? 1 : 0;
        }
        Set<String> named = new HashSet<>(Objects.requireNonNullElse(Clauses.arguments(directive, "copy"), List.of()));
        named.addAll(Objects.requireNonNullElse(Clauses.arguments(directive, "reduction"), List.of()));
        return copies == named.size();
    }

    /** Ends a data region or a compute construct. */
    void close(List<Held> held, Device device) throws IOException {
        for (Held data : held) {
            data.mapping().structuredCount--;
        }
        for (Held data : held) {
            if (data.downloads() && data.mapping().isReleased()) {
                Basis basis = data.mapping().basis.weakest(data.basis()).weakest(conditional);
                tables.transfer(
                        Direction.DOWNLOAD, data.address(), data.bytes(), data.mapping(), data.variable(), basis);
            }
        }
        for (Held data : held) {
            Mapping mapping = data.mapping();
            // Two clauses can hold one mapping.
            if (mapping.isReleased() && mapping.equals(device.present.find(mapping.start, 0))) {
                device.present.unmap(mapping, mapping.basis.weakest(conditional));
            }
        }
    }

    private Mapping acquire(
            GccSite site,
            Device device,
            long address,
            long size,
            boolean upload,
            @Nullable String variable,
            Basis atBest)
            throws IOException {
        if (device.present.forgetOrphans(address, size)) {
            tables.reportAt(
                    HealthRow.Problem.UNCHECKED_MAPPING,
                    "data was mapped where freed memory is still mapped; a GPU would take the old mapping for it",
                    site.site);
        }
        Mapping mapping = device.present.find(address, size);
        if (mapping == null) {
            Basis basis = atBest.weakest(conditional)
                    .weakest(site.touchesDeclared && !declared.isKnown() ? Basis.ASSUMED : Basis.CERTAIN);
            mapping = device.present.map(address, size, variable, basis, Mapping.Lifetime.COUNTED);
            if (upload) {
                tables.transfer(Direction.UPLOAD, address, size, mapping, variable, basis);
            }
        } else if (variable != null) {
            noteIfPartly(mapping, address, size, variable);
        }
        return mapping;
    }

    void enter(GccSite site, Device device, long address, long size, boolean upload, @Nullable String variable)
            throws IOException {
        if (address != 0 && size > 0) {
            acquire(site, device, address, size, upload, variable, Basis.CERTAIN).dynamicCount++;
        }
    }

    void exit(Device device, long address, long size, boolean download, boolean finalize, @Nullable String variable)
            throws IOException {
        Mapping mapping = device.present.find(address, size);
        if (mapping == null) {
            return;
        }
        mapping.dynamicCount = finalize ? 0 : Math.max(0, mapping.dynamicCount - 1);
        if (mapping.isReleased()) {
            Basis basis = mapping.basis.weakest(conditional);
            if (download && size > 0) {
                tables.transfer(Direction.DOWNLOAD, address, size, mapping, variable, basis);
            }
            device.present.unmap(mapping, basis);
        }
    }

    void update(
            GccSite site,
            Device device,
            long address,
            long size,
            Direction direction,
            boolean forced,
            @Nullable String variable)
            throws IOException {
        if (address == 0 || size <= 0) {
            return;
        }
        Mapping mapping = forced ? require(device, address, size, variable, true) : device.present.find(address, size);
        if (mapping != null) {
            Basis basis =
                    site.sectionMayHaveGaps && device.isHost() ? Basis.ASSUMED : forced ? Basis.CERTAIN : conditional;
            tables.transfer(direction, address, size, mapping, variable, basis);
        }
    }

    /** On the CPU, a mapping's device addresses are its host addresses. */
    public static @Nullable Mapping atDevice(Device device, long address) {
        Mapping mapping = device.present.atDevice(address);
        return mapping == null && device.isHost() ? device.present.find(address, 0) : mapping;
    }
}
