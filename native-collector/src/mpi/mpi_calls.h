/* MPI calls, as accesses to their buffers. No MPI header is used: handles are passed on as the words that they are. */
#pragma once

#include "../core/real.h"

/* The words past a routine's own lie in its caller's frame, and are passed on unread. */
#define WORDS \
    intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f, intptr_t g, intptr_t h, intptr_t i, \
        intptr_t j, intptr_t k, intptr_t l, intptr_t m, intptr_t n
#define ALL_WORDS ((intptr_t[]){a, b, c, d, e, f, g, h, i, j, k, l, m, n})
#define PASS(w) w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13]

/* For a routine whose buffers are not followed. */
intptr_t acct_mpi_unfollowed(struct acct_real *real, const intptr_t *words, uintptr_t caller);

/* mpi.c explains the signature and the traits. */
struct acct_mpi_routine {
    struct acct_real real;
    const char *name, *signature, *traits;
    bool fortran;
};

struct acct_mpi_call {
    const struct acct_mpi_routine *routine;
    const intptr_t *words;
    uintptr_t caller;
};

/* mpi_abi.c: what differs between Open MPI, MPICH and the standard ABI of MPI 5, and between C and Fortran. */

/* False if the library has none of these binary interfaces for the routine's language. */
bool acct_mpi_known(const struct acct_mpi_routine *routine);

/* The parameter with this letter; null if there is none. */
const intptr_t *acct_mpi_word(const struct acct_mpi_call *call, char letter);
int acct_mpi_int(const struct acct_mpi_call *call, char letter);
bool acct_mpi_is_nobody(int rank);
bool acct_mpi_is_in_place(const struct acct_mpi_call *call, intptr_t buffer);

/* The request at an index of the array that a parameter points to. */
uint64_t acct_mpi_request(const struct acct_mpi_call *call, char letter, int index);
/* The same for a parameter that C passes by value. */
uint64_t acct_mpi_request_value(const struct acct_mpi_call *call, char letter);

/* False for an intercommunicator. */
bool acct_mpi_group(const struct acct_mpi_call *call, int *rank, int *size);

/* An element's data lies in `bytes` from `offset` on, with gaps unless that is its `size`; the next is `extent` on. */
struct acct_mpi_layout {
    intptr_t offset, bytes, extent;
    int size;
};

bool acct_mpi_layout(const struct acct_mpi_call *call, char letter, struct acct_mpi_layout *layout);
