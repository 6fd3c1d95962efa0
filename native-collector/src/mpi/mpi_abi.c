#include "mpi_calls.h"

#include <string.h>

#define FUNCTION(variable, symbol, ...) \
    static struct acct_real variable##_real = {.name = symbol}; \
    __VA_ARGS__ = acct_real(&variable##_real)

enum abi { NOT_ASKED, UNKNOWN, OPEN_MPI, MPICH, STANDARD };

static enum abi identify(void) {
    static struct acct_real open_mpi = {.name = "ompi_mpi_comm_world"}, mpich = {.name = "MPIR_Dup_fn"};
    FUNCTION(get_version, "PMPI_Abi_get_version", int (*get_version)(int *, int *));
    int major, minor;
    if (get_version && !get_version(&major, &minor) && major == 1)
        return STANDARD;
    return acct_real(&open_mpi) ? OPEN_MPI : acct_real(&mpich) ? MPICH : UNKNOWN;
}

static enum abi abi(void) {
    static _Atomic enum abi answer;
    if (answer == NOT_ASKED)
        answer = identify();
    return answer;
}

static bool is_open_mpi(void) {
    return abi() == OPEN_MPI;
}

bool acct_mpi_known(const struct acct_mpi_routine *routine) {
    return abi() != UNKNOWN && !(abi() == STANDARD && routine->fortran);
}

const intptr_t *acct_mpi_word(const struct acct_mpi_call *call, char letter) {
    const char *found = strchr(call->routine->signature, letter);
    return found ? &call->words[found - call->routine->signature] : NULL;
}

int acct_mpi_int(const struct acct_mpi_call *call, char letter) {
    intptr_t word = *acct_mpi_word(call, letter);
    return call->routine->fortran ? *(const int *)word : (int)word;
}

bool acct_mpi_is_nobody(int rank) {
    return rank == (abi() == STANDARD ? -3 : is_open_mpi() ? -2 : -1);
}

/* Fortran's MPI_IN_PLACE is a variable, of which the program may hold the copy that counts. */
bool acct_mpi_is_in_place(const struct acct_mpi_call *call, intptr_t buffer) {
    if (!call->routine->fortran)
        return buffer == (abi() == MPICH ? -1 : 1);
    static void *_Atomic variable;
    if (!variable)
        variable = dlsym(RTLD_DEFAULT, is_open_mpi() ? "mpi_fortran_in_place_" : "MPIR_F_MPI_IN_PLACE");
    return !variable || (void *)buffer == (is_open_mpi() ? variable : *(void **)variable);
}

uint64_t acct_mpi_request(const struct acct_mpi_call *call, char letter, int index) {
    const void *requests = (const void *)*acct_mpi_word(call, letter);
    if (!requests)
        return 0;
    if (abi() == MPICH)
        return ((const uint32_t *)requests)[index];
    if (!call->routine->fortran)
        return ((const uintptr_t *)requests)[index];
    FUNCTION(convert, "PMPI_Request_f2c", uintptr_t(*convert)(int));
    return convert ? convert(((const int *)requests)[index]) : 0;
}

uint64_t acct_mpi_request_value(const struct acct_mpi_call *call, char letter) {
    uint64_t word = (uint64_t)*acct_mpi_word(call, letter);
    return call->routine->fortran ? acct_mpi_request(call, letter, 0) : abi() == MPICH ? (uint32_t)word : word;
}

/* A handle as C has it. MPICH's are the same in both languages. */
static intptr_t handle(const struct acct_mpi_call *call, char letter, struct acct_real *f2c) {
    if (!call->routine->fortran)
        return *acct_mpi_word(call, letter);
    intptr_t (*convert)(int) = is_open_mpi() ? acct_real(f2c) : NULL;
    return convert ? convert(acct_mpi_int(call, letter)) : acct_mpi_int(call, letter);
}

bool acct_mpi_group(const struct acct_mpi_call *call, int *rank, int *size) {
    static struct acct_real f2c = {.name = "PMPI_Comm_f2c"};
    FUNCTION(test_inter, "PMPI_Comm_test_inter", int (*test_inter)(intptr_t, int *));
    FUNCTION(get_rank, "PMPI_Comm_rank", int (*get_rank)(intptr_t, int *));
    FUNCTION(get_size, "PMPI_Comm_size", int (*get_size)(intptr_t, int *));
    intptr_t communicator = handle(call, 'c', &f2c);
    int inter;
    return test_inter && get_rank && get_size && !test_inter(communicator, &inter) && !inter &&
           !get_rank(communicator, rank) && !get_size(communicator, size);
}

bool acct_mpi_layout(const struct acct_mpi_call *call, char letter, struct acct_mpi_layout *layout) {
    static struct acct_real f2c = {.name = "PMPI_Type_f2c"};
    FUNCTION(get_size, "PMPI_Type_size", int (*get_size)(intptr_t, int *));
    FUNCTION(get_extent, "PMPI_Type_get_extent", int (*get_extent)(intptr_t, intptr_t *, intptr_t *));
    FUNCTION(get_true, "PMPI_Type_get_true_extent", int (*get_true)(intptr_t, intptr_t *, intptr_t *));
    intptr_t type = handle(call, letter, &f2c), lower;
    return get_size && get_extent && get_true && !get_size(type, &layout->size) &&
           !get_extent(type, &lower, &layout->extent) && !get_true(type, &layout->offset, &layout->bytes);
}
