// What an exact build cannot show. Each marked line must be listed as a gap with these words, and no other line.
#include <openacc.h>
#include <stdlib.h>

static double field[64], other[64];

#ifdef PLAIN_PART
void clear(double *all) {
#pragma acc parallel loop present(all[0:64]) // gap: did not build
    for (int i = 0; i < 64; i++)
        all[i] = 0;
}
#else
void clear(double *all);

static void other_threads(void) {
    double sum = 0, unmapped = 0;
#pragma omp parallel num_threads(2) reduction(+ : sum, unmapped)
    {
        unmapped += other[0];
        sum += field[0]; // gap: other host threads
    }
}

static void branches(void) {
#if defined __NVCOMPILER // gap: only the branch
#pragma acc wait
#endif
#if defined __NVCOMPILER
    abort();
#endif
    if (acc_on_device(acc_device_nvidia)) // gap: only the branch
        abort();
}

static void pointers(void) {
    struct {
        double *cells;
    } attached = {other}, forgotten = {field};
#pragma acc data copyin(attached, forgotten)
#pragma acc data copyin(attached.cells[0:64])
    {
#pragma acc serial present(attached)
        attached.cells[0] = 1;
#pragma acc serial present(forgotten) // gap: not seen to be attached
        forgotten.cells[0] = 1;
    }
}

static void freed_while_mapped(void) {
    for (int round = 0; round < 2; round++) {
        char *block = malloc(200);
#pragma acc enter data create(block[0:200]) // gap: freed memory
        free(block);
    }
}

int main(void) {
#pragma acc data copyin(field)
    {
        other_threads();
        clear(field);
        branches();
        pointers();
    }
    freed_while_mapped();
}
#endif
