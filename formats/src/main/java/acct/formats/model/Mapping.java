package acct.formats.model;

import acct.formats.dataset.Basis;
import org.jspecify.annotations.Nullable;

/** One stay of a range of host memory on a device, or device memory that has no host side. */
public final class Mapping {
    public static final int LARGEST_SCALAR = 16;

    public final long id;

    /** The address whose offset in the device memory is 0. */
    public long origin;

    public @Nullable String variable;

    public final Basis basis;
    public final Lifetime lifetime;
    public long start;
    public long end;
    public int structuredCount;
    public int dynamicCount;

    /** False while the runtime has not told its host address; its range then starts at 0. */
    public boolean placed = true;

    /** Whether it is in the present table now. */
    boolean listed;

    /** Where the program was told that it lies on the device; 0 if it never asked. */
    public long deviceStart;

    /** On the CPU, the program holds a device address of it, which cannot be told from the host's. */
    public boolean addressGivenOut;

    /** Its host memory is gone, so whatever lies there now is another variable. */
    public boolean orphaned;

    /** A pointer on the device has been set to it. */
    public boolean attached;

    /** It is a declared Fortran array's descriptor. */
    public boolean isDescriptor;

    public enum Lifetime {
        /** It ends when both reference counts are 0. */
        COUNTED,
        /** From acc_map_data: only acc_unmap_data ends it. */
        PINNED,
        /** It was used without being seen mapped, as data in a `declare` directive is. */
        UNSEEN,
        /** From acc_malloc; its addresses are the device's. */
        DEVICE_ONLY
    }

    public Mapping(
            long id, long origin, long start, long size, @Nullable String variable, Basis basis, Lifetime lifetime) {
        this.id = id;
        this.origin = origin;
        this.start = start;
        this.end = start + size;
        this.variable = variable;
        this.basis = basis;
        this.lifetime = lifetime;
    }

    public long size() {
        return end - start;
    }

    public boolean isReleased() {
        return lifetime == Lifetime.COUNTED && structuredCount == 0 && dynamicCount == 0;
    }

    /** The offset of a device address. On the CPU, that is a host address. */
    public long offsetOf(long deviceAddress) {
        return deviceAddress - (deviceStart != 0 ? deviceStart : start) + start - origin;
    }
}
