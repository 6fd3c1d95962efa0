package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record TransferRow(
        @Doc("the event's process") long process,
        @Doc("the event's `seq`") long seq,
        @Doc("`upload` or `download`") Direction direction,
        @Doc("the size in bytes") long bytes,
        @Doc("the first host byte") @Nullable Long hostAddress,
        @Doc("the device data, as in `mappings`") @Nullable Long mapping,

        @Doc("the first byte's distance from the start of the mapping") @Nullable
        Long mappingOffset,

        @Doc("the variable, where it is known for certain") @Nullable
        String variable,

        @Doc("true if the program ran on the CPU, and this is what a discrete GPU would have copied")
        boolean modelled,

        @Doc("`certain`; `assumed` if a device might have copied otherwise; `implicit_scalar` for GCC's copy of a"
                + " scalar that the directive does not name; `captured` for the runtime's own descriptors and pointers")
        Basis basis) {

    public enum Direction {
        UPLOAD,
        DOWNLOAD
    }
}
