// Correct programs whose analysis could grow faster than they do.
// Usage: shapes SHAPE SIZE. SIZE counts the steps, or for a matrix the elements.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 64 };

// Each column of a row-major matrix has a kernel, on one queue or on its own.
static void by_columns(double *a, long n, int spread) {
#pragma acc data copy(a [0:n * n])
    {
        for (long j = 0; j < n; j++) {
#pragma acc parallel loop present(a [0:n * n]) async(spread *j)
            for (long i = 0; i < n; i++)
                a[i * n + j] += 1;
        }
#pragma acc wait
    }
}

static void columns(double *a, long size) {
    by_columns(a, lround(sqrt(size)), 0);
}

static void column_queues(double *a, long size) {
    by_columns(a, lround(sqrt(size)), 1);
}

// An LU sweep's outline: each step scales a column, and updates the next row and column.
static void sweep(double *a, long size) {
    long n = lround(sqrt(size));
#pragma acc data copy(a [0:n * n])
    {
        for (long k = 0; k < n - 1; k++) {
#pragma acc parallel loop present(a [0:n * n]) async(k) wait(k > 0 ? k - 1 : 0)
            for (long i = k + 1; i < n; i++) {
                a[i * n + k] /= a[k * n + k] + 1;
                a[i * n + k + 1] -= a[i * n + k] * a[k * n + i];
            }
        }
#pragma acc wait
    }
}

// The whole factorization; its elements grow with the cube, so SIZE counts those that it updates.
static void lu(double *a, long size) {
    long n = lround(cbrt(500.0 * size));
#pragma acc data copy(a [0:n * n])
    {
        for (long k = 0; k < n - 1; k++) {
#pragma acc parallel loop collapse(2) present(a [0:n * n]) async(1)
            for (long i = k + 1; i < n; i++)
                for (long j = k + 1; j < n; j++)
                    a[i * n + j] -= a[i * n + k] * a[k * n + j];
        }
#pragma acc wait
    }
}

// Each step has a queue that waits for the one before; the chain is walked twice.
static void chain(double *a, long size) {
#pragma acc data copy(a [0:BLOCK])
    {
        for (long i = 1; i <= 2 * size; i++) {
#pragma acc wait((i - 1) % size) async(i % size)
#pragma acc parallel present(a [0:BLOCK]) async(i % size)
            a[0] += 1;
        }
#pragma acc wait
    }
}

// Each step forks two readers on new queues, and joins them.
static void fork_join(double *a, long size) {
#pragma acc data copy(a [0:2 * BLOCK])
    {
        for (long i = 3; i < size; i += 3) {
#pragma acc update self(a [0:BLOCK]) wait(i - 1) async(i)
#pragma acc update self(a [BLOCK:BLOCK]) wait(i - 1) async(i + 1)
#pragma acc parallel present(a [0:2 * BLOCK]) wait(i, i + 1) async(i + 2)
            a[0] += 1;
        }
#pragma acc wait
    }
}

// After one kernel on all the data, each block has a queue, and all read one table.
static void shared_table(double *a, long size) {
    const double *table = a + size * BLOCK;
#pragma acc data copy(a [0:size * BLOCK]) copyin(table [0:BLOCK])
    {
#pragma acc parallel present(a [0:size * BLOCK]) async(0)
        a[0] = 0;
        for (long i = 0; i < size; i++) {
            double *block = a + i * BLOCK;
#pragma acc parallel present(block [0:BLOCK], table [0:BLOCK]) wait(0) async(i + 1)
            block[0] = table[0];
#pragma acc update self(block [0:BLOCK]) async(i + 1)
        }
#pragma acc wait
    }
}

// Two queues take turns at a range that shrinks.
static void shrinking(double *a, long size) {
#pragma acc data copy(a [0:size])
    {
        for (long i = 0; i < size; i++) {
#pragma acc update device(a [i:size - i]) wait(1 - i % 2) async(i % 2)
        }
#pragma acc wait
    }
}

// Every block is a mapping of its own, and all stay until the end.
static void many_mappings(double *a, long size) {
    for (long i = 0; i < size; i++) {
#pragma acc enter data copyin(a [i * BLOCK:BLOCK]) async(i % 4)
    }
#pragma acc wait
    for (long i = 0; i < size; i++) {
#pragma acc exit data copyout(a [i * BLOCK:BLOCK])
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(double *, long);
    } shapes[] = {{"columns", columns},
                  {"column_queues", column_queues},
                  {"sweep", sweep},
                  {"lu", lu},
                  {"chain", chain},
                  {"fork_join", fork_join},
                  {"shared_table", shared_table},
                  {"shrinking", shrinking},
                  {"many_mappings", many_mappings}};
    for (size_t i = 0; argc == 3 && i < sizeof shapes / sizeof *shapes; i++)
        if (!strcmp(argv[1], shapes[i].name)) {
            shapes[i].run(calloc(atol(argv[2]) + 1, BLOCK * sizeof(double)), atol(argv[2]));
            return 0;
        }
    return fputs("usage: shapes SHAPE SIZE\n", stderr), 2;
}
