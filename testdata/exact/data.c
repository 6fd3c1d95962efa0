// Missing updates, copies and mappings, each beside its nearest correct twin.
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { N = 1024 };
static volatile double seen;
static const double weights[4] = {1, 2, 3, 4};
static double table[N];
#pragma acc declare create(table)

struct mesh {
    int size;
    double *cells;
};

struct point {
    double x, y;
    char kind;
};

#pragma acc routine seq
__attribute__((noipa)) static double weigh(const double *all, int i) {
    return all[i % 4];
}

#pragma acc routine seq
__attribute__((noipa)) static struct point make_point(int i) {
    return (struct point){i, i, 0};
}

static void no_update_device(double *v) {
#pragma acc data copy(v[0 : N])
    {
        v[1] = 1;
#pragma acc update device(v[1 : 1])
        v[2] = 2; // [A]
#pragma acc parallel loop present(v[0 : N]) // expect: error stale-read A B
        for (int i = 0; i < N; i++)
            v[i] += weigh(weights, i); // [B]
    }
}

static void short_update(double *v) {
#pragma acc data copyin(v[0 : N])
    {
#pragma acc parallel loop present(v[0 : N]) // [C]
        for (int i = 0; i < N; i += 2)
            v[i] = i; // [D]
#pragma acc update self(v[0 : N / 2])
        seen = v[0] + v[N - 1];
        seen = v[N - 2]; // expect: error stale-read C D
    }
}

static void no_copyout(double *v) {
#pragma acc parallel loop copyin(v[0 : N]) // [E]
    for (int i = 0; i < N; i++)
        v[i] = i; // [F]
    FILE *file = fopen("/dev/null", "w");
    fwrite(v, sizeof *v, N, file); // expect: error stale-read E F
    fclose(file);
}

static void scratch_and_create(double *v) {
    double *w = calloc(N, sizeof *w);
#pragma acc parallel loop create(w[0 : N]) copyout(v[0 : N])
    for (int i = 0; i < N; i++) {
        w[i] = i;
        v[i] = weigh(w + i, 0);
    }
#pragma acc parallel loop create(w[0 : N]) copyout(v[0 : N]) // expect: error uninitialized-read G
    for (int i = 0; i < N; i++)
        v[i] = w[i]; // [G]
    free(w);
}

static void copyout_of_a_part(double *v) {
#pragma acc parallel loop copyout(v[0 : N]) // [H]
    for (int i = 1; i < N; i++)
        v[i] = i;
    seen = v[1];
    seen = v[0]; // expect: error uninitialized-read H
}

static void short_section(double *v) {
#pragma acc parallel loop copy(v[0 : N - 1]) // expect: error unmapped-access I
    for (int i = 0; i < N; i++)
        v[i] = i; // [I]
}

static void members(double *v) {
    struct mesh mesh = {N, v};
#pragma acc enter data copyin(mesh)
#pragma acc parallel loop present(mesh) // expect: error unmapped-access J
    for (int i = 0; i < N; i++)
        mesh.cells[i] = i; // [J]
#pragma acc enter data copyin(mesh.cells[0 : N])
#pragma acc parallel loop present(mesh)
    for (int i = 0; i < mesh.size; i++)
        mesh.cells[i] += i;
#pragma acc exit data copyout(mesh.cells[0 : N])
#pragma acc exit data delete (mesh)
    seen = mesh.cells[1];
}

static void declared(double *v) {
    table[0] = 1;
#pragma acc update device(table)
#pragma acc parallel loop copyout(v[0 : N])
    for (int i = 0; i < N; i++)
        v[i] = table[i];
    table[1] = 2; // [K]
#pragma acc parallel loop copyout(v[0 : N]) // expect: error stale-read K L
    for (int i = 0; i < N; i++)
        v[i] = table[i]; // [L]
}

static void snapshot(double *v) {
#pragma acc data copy(v[0 : N])
    {
#pragma acc update self(v[0 : N]) // [M]
#pragma acc parallel loop present(v[0 : N]) async(1) // [T]
        for (int i = 0; i < N; i++)
            v[i] += 1; // [O]
        seen = v[5]; // expect: note stale-read T O M
#pragma acc wait
    }
}

static void library_writes(double *v) {
#pragma acc parallel loop copyin(v[0 : N]) // [P]
    for (int i = 0; i < N; i++)
        v[i] = 7; // [Q]
    if (sscanf("7", "%lf", v) == 1)
        seen = v[0]; // expect: warning stale-read P Q
}

static void returned_structures(double *v) {
    struct point *points = malloc(N * sizeof *points);
#pragma acc data create(points[0 : N]) copyout(v[0 : N]) // [R]
    {
#pragma acc parallel loop present(points[0 : N])
        for (int i = 0; i < N; i++)
            points[i] = make_point(i);
#pragma acc parallel loop present(points[0 : N], v[0 : N]) // expect: warning uninitialized-read S R
        for (int i = 0; i < N; i++)
            v[i] = points[i].x; // [S]
    }
    free(points);
}

// The second call finds the first one's bytes in its stack and its heap.
__attribute__((noinline)) static void reused_memory(int on_device) {
    struct timespec slots[N];
    double *block = calloc(N, sizeof *block);
    if (on_device) {
#pragma acc parallel loop create(slots, block[0 : N])
        for (int i = 0; i < N; i++)
            block[i] = (double)(slots[i].tv_sec = i);
    } else {
        clock_gettime(CLOCK_REALTIME, slots);
        seen = block[3] + (double)slots[0].tv_sec;
    }
    free(block);
}

// A mapping outlives its stack variable, and a larger one comes to lie there.
__attribute__((noinline)) static void leaks(void) {
    double small[4] = {0};
#pragma acc enter data copyin(small)
}

__attribute__((noinline)) static void maps_over_it(void) {
    double large[N] = {0};
#pragma acc parallel loop copy(large)
    for (int i = 0; i < N; i++)
        large[i] += 1;
    seen = large[N - 1];
}

static void members_first(double *v) {
    struct mesh mesh = {N, v};
#pragma acc enter data copyin(mesh.cells[0 : N])
#pragma acc enter data copyin(mesh)
    acc_attach((void **)&mesh.cells);
#pragma acc parallel loop present(mesh)
    for (int i = 0; i < mesh.size; i++)
        mesh.cells[i] += 1;
#pragma acc exit data copyout(mesh.cells[0 : N])
#pragma acc exit data delete (mesh)
}

// Scattered reads of what the same kernel has written, and then of one element that it has not.
static void scattered(double *v) {
    for (int last = N - 1; last >= N - 2; last--) {
#pragma acc serial create(v[0 : N]) // expect: error uninitialized-read U
        {
            double sum = 0;
            for (int i = 0; i < N; i++)
                v[i * (i + 1) / 2 % N <= last ? i * (i + 1) / 2 % N : 0] = i;
            for (int i = 0; i < N; i++)
                sum += v[i * (i + 1) / 2 % N]; // [U]
            v[0] = sum;
        }
    }
}

static void device_memory(double *v) {
    double *d = acc_malloc(N * sizeof *d);
    acc_memcpy_to_device(d, v, N * sizeof *d);
#pragma acc parallel loop deviceptr(d)
    for (int i = 0; i < N; i++)
        d[i] += 1;
    acc_memcpy_from_device(v, d, N * sizeof *d);
    seen = v[0];
    acc_free(d);
}

static void not_present(double *v) {
#pragma acc data copyin(v[0 : N / 2])
    {
#pragma acc update self(v[0 : N]) // expect: error unmapped-access
#pragma acc update self(v[N / 2 : 1]) if_present
    }
#pragma acc parallel loop present(v[0 : N]) // expect: error unmapped-access
    for (int i = 0; i < N; i++)
        v[i] += 1;
}

// On a GPU the answer is no, and the data is copied in.
static void asks_if_present(double *v) {
    if (!acc_is_present(v, N * sizeof *v))
        acc_copyin(v, N * sizeof *v);
#pragma acc parallel loop present(v[0 : N]) // expect: warning unmapped-access
    for (int i = 0; i < N; i++)
        v[i] += 1;
}

int main(void) {
    reused_memory(1);
    reused_memory(0);
    scattered(calloc(N, sizeof(double)));
    leaks();
    maps_over_it();
    members_first(calloc(N, sizeof(double)));
    void (*cases[])(double *) = {no_update_device, short_update,   no_copyout,          scratch_and_create,
                                 copyout_of_a_part, short_section, members,             declared,
                                 snapshot,          library_writes, returned_structures, device_memory,
                                 not_present,       asks_if_present};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cases[i](calloc(N, sizeof(double)));
}
