// Needless copies and allocations, and programs that only look like them. Marks are as in testdata/checks/.
#include <openacc.h>
#include <stdlib.h>
#include <unistd.h>

enum { N = 1 << 21, STEPS = 5 };

#define ARRAYS(first, second) static double first[N], second[N]

static void copy_in_time_loop(void) {
    ARRAYS(u, v);
    for (int step = 0; step < STEPS; step++) {
#pragma acc parallel copy(u, v) // expect: note round-trip A  expect: note repeated-allocation A
        v[0] = u[0];
#pragma acc parallel copy(u, v) // [A]
        u[0] = v[0];
    }
}

static void constant_in_time_loop(void) {
    ARRAYS(table, u);
#pragma acc data copy(u)
    for (int step = 0; step < STEPS; step++) {
#pragma acc parallel copyin(table) present(u) // expect: note duplicate-transfer  expect: note repeated-allocation
        u[0] += table[0];
    }
}

static void input_copied_back(void) {
    ARRAYS(input, output);
#pragma acc data copy(input) copyout(output) // expect: note round-trip
#pragma acc parallel present(input, output)
    output[0] = input[0];
}

static void downloads_what_is_constant(void) {
    ARRAYS(mesh, u);
#pragma acc data create(mesh, u)
    {
#pragma acc parallel present(mesh)
        mesh[0] = 1;
        for (int step = 0; step < STEPS; step++) {
#pragma acc parallel present(mesh, u)
            u[0] += mesh[0];
#pragma acc update self(mesh) // expect: warning duplicate-transfer
#pragma acc update self(u)
        }
    }
}

static void updates_without_time_to_change(void) {
    ARRAYS(table, u);
#pragma acc data create(table, u)
    for (int step = 0; step < 2 * STEPS; step++) {
#pragma acc update device(table) // expect: note duplicate-transfer
#pragma acc parallel present(table, u)
        u[0] += table[0];
#pragma acc update self(u)   // [B]
#pragma acc update device(u) // expect: note round-trip B
    }
}

static void updates_after_work_on_the_host(void) {
    ARRAYS(forcing, u);
#pragma acc data create(forcing, u)
    for (int step = 0; step < STEPS; step++) {
#pragma acc update device(forcing, u)
#pragma acc parallel present(forcing, u)
        u[0] += forcing[0];
#pragma acc update self(u)
        usleep(1000);
    }
}

static void uploads_in_vain(void) {
    ARRAYS(early, never);
#pragma acc enter data copyin(early) // expect: note unused-transfer C
#pragma acc update device(early)     // [C]
#pragma acc enter data create(never)
    for (int step = 0; step < STEPS; step++) {
#pragma acc update device(never) // expect: warning unused-transfer
    }
#pragma acc exit data delete (never)
#pragma acc parallel present(early)
    early[0]++;
#pragma acc exit data copyout(early)
}

static void two_phases_and_scalars(void) {
    ARRAYS(u, v);
    for (int phase = 0; phase < 2; phase++) {
#pragma acc data copy(u) create(v)
        for (int step = 0; step < STEPS; step++) {
            double sum = 0;
#pragma acc parallel loop present(u) reduction(+ : sum)
            for (int i = 0; i < 8; i++)
                sum += u[i]++;
        }
    }
}

static void blocks_in_turn(void) {
    static double image[N];
#pragma acc data create(image)
    for (double *block = image; block < image + N; block += N / 8) {
#pragma acc update device(block[0 : N / 8])
#pragma acc parallel present(block[0 : N / 8])
        block[0]++;
#pragma acc update self(block[0 : N / 8])
    }
}

static void pointer_that_no_clause_names(double *hidden) {
    static double named[N];
#pragma acc enter data copyin(hidden[0 : N])
#pragma acc parallel copy(named)
    hidden[0] += named[0]++;
#pragma acc exit data copyout(hidden[0 : N])
}

// The first download races with the kernel, so the second is needed.
static void early_download(void) {
    static double u[N];
#pragma acc data create(u)
    {
#pragma acc parallel present(u) async(1)
        u[0] = 1;
#pragma acc update self(u)
#pragma acc update self(u) wait(1)
    }
}

static void leaks(void) {
    static int flag;
#pragma acc enter data create(flag)
    ARRAYS(kept, twice);
#pragma acc enter data create(kept) // expect: note leaked-mapping
    for (int i = 0; i < 2; i++) {
#pragma acc enter data create(twice) // expect: note leaked-mapping
    }
#pragma acc exit data delete (twice)
    for (int step = 0; step < 10; step++) {
        double *work = calloc(64, sizeof *work);
#pragma acc enter data create(work[0 : 64]) // expect: warning leaked-mapping
#pragma acc parallel present(work[0 : 64])
        work[0] = 1;
    }
}

int main(void) {
    copy_in_time_loop();
    constant_in_time_loop();
    input_copied_back();
    downloads_what_is_constant();
    updates_without_time_to_change();
    updates_after_work_on_the_host();
    uploads_in_vain();
    two_phases_and_scalars();
    blocks_in_turn();
    pointer_that_no_clause_names(calloc(N, sizeof(double)));
    early_download();
    leaks();
}
