/* MPI calls, as accesses to their buffers. No MPI header is used: handles are passed on as the words that they are. */
#pragma once

#include "real.h"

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

/* mpi_abi.c: what differs between Open MPI and MPICH, and between C and Fortran. */

/* False if the library is neither of the two, nor has their binary interface. */
bool acct_mpi_known(void);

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
