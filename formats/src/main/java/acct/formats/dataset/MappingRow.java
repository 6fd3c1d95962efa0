package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record MappingRow(
        @Doc("the event's process") long process,
        @Doc("the event's `seq`") long seq,

        @Doc("`map`, `unmap`, `copy_from` and `copy_to` for the ends of a copy within the device,"
                + " or `use` by a kernel; a kernel that repeats its site's last uses refers to them by"
                + " `events.uses_seq`")
        Action action,

        @Doc("one stay of data on a device, numbered in each process; mapping data again gives a new number")
        long mapping,

        @Doc("the first byte's distance from the start of the mapping")
        long mappingOffset,

        @Doc("the size in bytes") long bytes,

        @Doc("the first host byte; NULL for memory from `acc_malloc`, or if the runtime does not tell") @Nullable
        Long hostAddress,

        @Doc("the variable, where it is known for certain") @Nullable
        String variable,

        @Doc("as in `transfers`; a use is `assumed` if it was matched by name")
        Basis basis,

        @Doc("for a use, what the kernel's source shows: `read`, `likely_read` or `unknown`") @Nullable
        Access access) {

    public enum Action {
        MAP,
        USE,
        UNMAP,
        COPY_FROM,
        COPY_TO
    }

    public enum Access {
        /** The directive names the data, and the kernel's statements cannot write through that name. */
        READ,
        /** The same, but the name is the one under which another directive mapped the data. */
        LIKELY_READ,
        UNKNOWN
    }
}
