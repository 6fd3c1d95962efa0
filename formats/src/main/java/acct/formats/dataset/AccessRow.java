package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record AccessRow(
        @Doc("the process") long process,

        @Doc("the event that a `kernel` or `clause` row belongs to; `host` and `mpi` rows come before this event")
        long seq,

        @Doc("`kernel`, `clause`, `host` or `mpi`") Actor actor,
        @Doc("whose copy of the bytes: `host` or `device`") Side side,

        @Doc("`read`, `write`, `atomic_read`, `atomic_write`, `atomic_update` or `free`; or one of the marks in"
                + " docs/exact-checking.md")
        Mode mode,

        @Doc("the line that did it, as in `access_sites`") @Nullable
        Long accessSite,

        @Doc("the first byte's address") long address,
        @Doc("the distance in bytes from there to the end") long bytes,

        @Doc("which of those bytes, as in `footprints`; NULL for all") @Nullable
        Long footprint,

        @Doc("the size of one access in bytes, up to 64") long element,

        @Doc("the device data, as in `mappings`; NULL on the host, and for bytes that the device lacks") @Nullable
        Long mapping,

        @Doc("the first byte's distance from the start of the mapping") @Nullable
        Long mappingOffset,

        @Doc("the MPI request until whose `complete` row it lasts") @Nullable
        Long request,

        @Doc("the variable, where it is known for certain; for `unseen` and `unseen_read`, what ran out of sight")
        @Nullable
        String name,

        @Doc("as in `transfers`") Basis basis) {

    public enum Actor {
        KERNEL,
        CLAUSE,
        HOST,
        MPI;

        public boolean precedesEvent() {
            return this == HOST || this == MPI;
        }
    }

    public enum Side {
        HOST,
        DEVICE;

        public Side other() {
            return this == HOST ? DEVICE : HOST;
        }
    }

    /** The first five are in the order of the collector's. */
    public enum Mode {
        READ,
        WRITE,
        ATOMIC_READ,
        ATOMIC_WRITE,
        ATOMIC_UPDATE,
        FREE,
        /** The host bytes now belong to another variable. */
        RELEASE,
        /** Any byte of the side may have been written. */
        UNSEEN,
        /** The kernel's accesses were recorded. */
        FOLLOWED,
        /** The host's accesses were not, as several threads make OpenACC calls. */
        UNFOLLOWED,
        /** The request has completed. */
        COMPLETE,
        /** A clause needs data that is not all present. */
        ABSENT,
        /** The runtime has set a pointer or a descriptor on the device. */
        ATTACH,
        /** The data is on the device through a `declare` directive. */
        DECLARE,
        /** Any byte of the side may have been read. */
        UNSEEN_READ;

        public boolean reads() {
            return this == READ || this == ATOMIC_READ || this == ATOMIC_UPDATE;
        }

        public boolean writes() {
            return this == WRITE || this == ATOMIC_WRITE || this == ATOMIC_UPDATE;
        }
    }
}
