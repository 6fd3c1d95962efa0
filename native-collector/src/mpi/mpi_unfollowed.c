/* The MPI routines that use a buffer in a way that is not followed. A call of one is noted as a gap. */
#include "mpi_calls.h"

#define SYMBOL(symbol) \
    ACCT_EXPORT __attribute__((no_sanitize_address)) intptr_t symbol(WORDS) { \
        static struct acct_real real = {.name = #symbol}; \
        return acct_mpi_unfollowed(&real, ALL_WORDS, ACCT_RETURN_ADDRESS); \
    }

#define ROUTINE(name, lower) SYMBOL(MPI_##name) SYMBOL(MPI_##name##_c) SYMBOL(mpi_##lower##_) SYMBOL(mpi_##lower##_f08_)
#define AND_NONBLOCKING(name, lower) ROUTINE(name, lower) ROUTINE(I##lower, i##lower)
#define AND_REQUEST(name, lower) ROUTINE(name, lower) ROUTINE(R##lower, r##lower)
#define LARGE_COUNT(name, lower) SYMBOL(MPI_##name##_c) SYMBOL(MPI_I##lower##_c)
#define IO(name) ROUTINE(File_##name, file_##name)
#define IO_FORMS(way) IO(way) IO(way##_at) IO(way##_all) IO(way##_at_all) IO(way##_shared)
#define IO_SPLIT(way) IO(way##_ordered_begin) IO(way##_all_begin) IO(way##_at_all_begin)
#define FILE_DIRECTION(way) IO_FORMS(way) IO_FORMS(i##way) IO_SPLIT(way) IO(way##_ordered)

/* clang-format off */
/* A persistent request uses its buffers when it is started. */
ROUTINE(Start, start) ROUTINE(Startall, startall)
ROUTINE(Pack, pack) ROUTINE(Unpack, unpack) ROUTINE(Reduce_local, reduce_local)
ROUTINE(Isendrecv, isendrecv) AND_NONBLOCKING(Sendrecv_replace, sendrecv_replace) AND_NONBLOCKING(Mrecv, mrecv)

AND_NONBLOCKING(Gatherv, gatherv) AND_NONBLOCKING(Scatterv, scatterv) AND_NONBLOCKING(Allgatherv, allgatherv)
AND_NONBLOCKING(Alltoallv, alltoallv) AND_NONBLOCKING(Alltoallw, alltoallw)
AND_NONBLOCKING(Reduce_scatter, reduce_scatter) AND_NONBLOCKING(Reduce_scatter_block, reduce_scatter_block)
AND_NONBLOCKING(Scan, scan) AND_NONBLOCKING(Exscan, exscan)
AND_NONBLOCKING(Neighbor_allgather, neighbor_allgather) AND_NONBLOCKING(Neighbor_allgatherv, neighbor_allgatherv)
AND_NONBLOCKING(Neighbor_alltoall, neighbor_alltoall) AND_NONBLOCKING(Neighbor_alltoallv, neighbor_alltoallv)
AND_NONBLOCKING(Neighbor_alltoallw, neighbor_alltoallw)

AND_REQUEST(Put, put) AND_REQUEST(Get, get) AND_REQUEST(Accumulate, accumulate)
AND_REQUEST(Get_accumulate, get_accumulate) ROUTINE(Fetch_and_op, fetch_and_op)
ROUTINE(Compare_and_swap, compare_and_swap)

FILE_DIRECTION(read) FILE_DIRECTION(write)

/* MPI 4's forms of the routines that are followed. */
LARGE_COUNT(Send, send) LARGE_COUNT(Ssend, ssend) LARGE_COUNT(Bsend, bsend) LARGE_COUNT(Rsend, rsend)
LARGE_COUNT(Recv, recv) SYMBOL(MPI_Sendrecv_c) LARGE_COUNT(Bcast, bcast) LARGE_COUNT(Reduce, reduce)
LARGE_COUNT(Allreduce, allreduce) LARGE_COUNT(Gather, gather) LARGE_COUNT(Scatter, scatter)
LARGE_COUNT(Allgather, allgather) LARGE_COUNT(Alltoall, alltoall)
