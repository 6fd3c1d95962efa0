/* One rank of a job, with a fault for each analyzer. Some ranks differ, so that their results must be merged. */
#include <acct.h>
#include <stdlib.h>

#define N 1024

static double a[N], b[N], c[N];

int main(int argc, char **argv) {
    const char *name = getenv("PMI_RANK");
    int rank = name ? atoi(name) : 0;
    int steps = argc > 1 ? atoi(argv[1]) : 2;
    volatile double sum = 0;

    acct_region_begin("race");
    acct_expect("page-faults", 1e6);
#pragma acc data copy(a)
    for (int step = 0; step < steps + rank % 2; step++) {
#pragma acc parallel loop present(a) async(1)
        for (int i = 0; i < N; i++)
            a[i] += 1;
#pragma acc update self(a)
#pragma acc wait(1) async(2)
#pragma acc wait
    }
    acct_region_end();

    /* Only rank 2 needs the wait. */
    if (rank == 2) {
#pragma acc parallel loop copy(b) async(7)
        for (int i = 0; i < N; i++)
            b[i] = i;
    }
#pragma acc wait(7)

#pragma acc data copyin(b)
    {
#pragma acc parallel loop present(b)
        for (int i = 0; i < N; i++)
            b[i] += 1;
        sum += b[rank % N];
    }

    for (int step = 0; step < 4; step++) {
#pragma acc parallel loop copy(c)
        for (int i = 0; i < N; i++)
            c[i] += 1;
    }

    if (rank % 2 == 1)
        acct_error("solver", "no convergence");
    return sum < 0;
}
