package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.place.Clauses;
import acct.formats.place.FoundDirective;
import acct.formats.source.Directive;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the device holds at the last call, for those who convert the bytes that a program touched. These are the answers
 * for a runtime whose calls do not list their data; a dialect that knows more overrides them.
 */
public class DeviceModel {
    protected final ProcessTables tables;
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

        public static Part of(Mapping mapping, long start, long end) {
            return new Part(start, end, mapping.id, start - mapping.origin, mapping.variable, mapping.basis);
        }

        public Part between(long from, long to) {
            return new Part(from, to, mapping, mapping == NULL ? NULL : offset + from - start, variable, basis);
        }

        public Part atBest(Basis limit) {
            return new Part(start, end, mapping, offset, variable, basis.weakest(limit));
        }

        public Part named(@Nullable String name) {
            return name == null ? this : new Part(start, end, mapping, offset, name, basis);
        }
    }

    public DeviceModel(ProcessTables tables) {
        this.tables = tables;
    }

    /** The `atomic` construct that holds the line, or the directive on it if that has a reduction. */
    public @Nullable Directive atomicOrReductionAt(CodePlace place) {
        if (atomicsAndReductions == null) {
            atomicsAndReductions = new HashMap<>();
            for (FoundDirective found : tables.program.directives) {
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

    /** The lines at which the source chooses between the CPU or GCC, and a GPU or another compiler. */
    public List<CodePlace> cpuBranches() {
        return tables.program.cpuBranches();
    }

    /** The event that the last call made, or would have. */
    public long callSeq() {
        return tables.nextSeq();
    }

    /** Assumed once the program has been told something that a GPU would not have told it. */
    public Basis basis() {
        return Basis.CERTAIN;
    }

    public boolean knowsDirective() {
        return false;
    }

    /** Whether code out of sight could know an address on the device. */
    public boolean hasGivenOutAddresses() {
        return false;
    }

    /** The first stretch of the range that is all one thing to the last kernel; captured if it is an argument. */
    public Part kernelPart(long from, long to) throws IOException {
        return Part.outside(from, to, null, Basis.CAPTURED);
    }

    /** Notes a gap at the last call. */
    public void reportAtCall(HealthRow.Problem problem, String message) {}

    /** What the last call needed and did not find. */
    public List<Part> absent() {
        return List.of();
    }

    /** Whether it is a pointer that the runtime mapped along with its target. */
    public boolean isPointer(Part part) {
        return false;
    }

    public boolean isDeclared(Part part) {
        return false;
    }

    /** The pointers and descriptors within mapped data that the last call set. */
    public List<Part> attached() {
        return List.of();
    }

    public void release(Part part) {}

    /** A variable that is on the device from the start. */
    public Part declare(Part variable, String symbol) throws IOException {
        return variable;
    }

    public void declareAllocated(Part descriptor, Part array) {}

    /** The device address that the last call, a `host_data`, gave for one of its entries. */
    public void locate(int entry, long address) {}

    /** Whose copy a library's buffer is. On the CPU both have one address, so it can be either. */
    public List<Part> sides(Part buffer, int thread) {
        for (Device device : tables.isAccelerated() ? tables.devices() : List.<Device>of()) {
            Mapping mapping = device.present.atDevice(buffer.start());
            if (mapping != null) {
                long offset = mapping.offsetOf(buffer.start());
                return List.of(
                        new Part(buffer.start(), buffer.end(), mapping.id, offset, mapping.variable, Basis.CERTAIN));
            }
        }
        return List.of(buffer.atBest(basis()));
    }
}
