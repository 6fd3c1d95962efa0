package acct.formats.dataset;

public record FootprintRow(
        @Doc("the process") long process,

        @Doc("the `seq` of the first access with this footprint")
        long seq,

        @Doc("the footprint, which is the union of its rows")
        long footprint,

        @Doc("the first block's address") long address,
        @Doc("each block's size in bytes") long bytes,
        @Doc("how many blocks there are") long blocks,

        @Doc("the distance in bytes from the start of one block to the next")
        long stride) {}
