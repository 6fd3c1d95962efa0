/* workload stencil|strided|gather STEPS: kernels over two arrays of 32 MiB. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 2048, N = SIDE * SIDE };

static void stencil(const double *from, double *to) {
#pragma acc parallel loop present(from[0 : N], to[0 : N]) async(1)
    for (int j = 1; j < SIDE - 1; j++)
        for (int i = j * SIDE + 1; i < (j + 1) * SIDE - 1; i++)
            to[i] = 0.25 * (from[i - 1] + from[i + 1] + from[i - SIDE] + from[i + SIDE]);
}

/* Each byte is touched once, which leaves the hooks nothing to skip. */
static void strided(const double *from, double *to) {
    for (int field = 0; field < 4; field++) {
#pragma acc parallel loop present(from[0 : N], to[0 : N]) async(1)
        for (int i = field; i < N; i += 4)
            to[i] = 0.5 * from[i];
    }
}

static void gather(const double *from, double *to, const int *index) {
#pragma acc parallel loop present(from[0 : N], to[0 : N], index[0 : N]) async(1)
    for (int i = 0; i < N; i++)
        to[i] = from[index[i]];
}

int main(int argc, char **argv) {
    double *a = malloc(N * sizeof *a), *b = calloc(N, sizeof *b);
    int *index = malloc(N * sizeof *index);
    if (argc != 3 || !a || !b || !index)
        return 2;
    for (int i = 0; i < N; i++) {
        a[i] = i % 17;
        index[i] = rand() % N;
    }
#pragma acc data copy(a[0 : N], b[0 : N]) copyin(index[0 : N])
    {
        for (int step = atoi(argv[2]); step > 0; step--) {
            double *from = step % 2 ? b : a, *to = step % 2 ? a : b;
            if (!strcmp(argv[1], "stencil"))
                stencil(from, to);
            else if (!strcmp(argv[1], "strided"))
                strided(from, to);
            else
                gather(from, to, index);
        }
#pragma acc wait
    }
    printf("%g\n", a[N / 2 + 5]);
}
