/* Library functions whose only effect on the program's memory is plain from their arguments. */
#include "hooks.h"

static void wrote(const void *address, size_t size, uintptr_t code) {
    if (address && size)
        acct_hook_access(address, size, ACCT_WRITE, code);
}

/* The bytes that it writes through each of its first three arguments. It is weak, as few programs have all of them. */
#define OUTPUTS(name, first, second, third) \
    __attribute__((weak, visibility("default"))) intptr_t name(void *a, void *b, void *c); \
    intptr_t acct_hook_##name(void *a, void *b, void *c) { \
        wrote(a, first, CALLER); \
        wrote(b, second, CALLER); \
        wrote(c, third, CALLER); \
        return name(a, b, c); \
    }

OUTPUTS(time, 8, 0, 0)
OUTPUTS(clock_gettime, 0, 16, 0)
OUTPUTS(gettimeofday, 16, 8, 0)
OUTPUTS(_gfortran_system_clock_4, 4, 4, 4)
OUTPUTS(_gfortran_system_clock_8, 8, 8, 8)
OUTPUTS(_gfortran_cpu_time_4, 4, 0, 0)
OUTPUTS(_gfortran_cpu_time_8, 8, 0, 0)
OUTPUTS(MPI_Comm_rank, 0, 4, 0)
OUTPUTS(MPI_Comm_size, 0, 4, 0)

#define FORTRAN_MPI(name, ...) OUTPUTS(mpi_##name##_, __VA_ARGS__) OUTPUTS(mpi_##name##_f08_, __VA_ARGS__)

FORTRAN_MPI(comm_rank, 0, 4, 4)
FORTRAN_MPI(comm_size, 0, 4, 4)
FORTRAN_MPI(barrier, 0, 4, 0)
FORTRAN_MPI(finalize, 4, 0, 0)
