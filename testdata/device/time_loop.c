// Heat spreads along a rod.
#include "timer.h"
#include <openacc.h>

enum { N = 1 << 22, STEPS = 100 };
static double u[N], next[N];

int main(void) {
    for (int i = 0; i < N; i++)
        u[i] = next[i] = i % 100;
    acc_init(acc_device_default);
    double start = seconds();
    for (int step = 0; step < STEPS; step++) {
#pragma acc parallel loop copy(u, next)
        for (int i = 1; i < N - 1; i++)
            next[i] = (u[i - 1] + u[i] + u[i + 1]) / 3;
#pragma acc parallel loop copy(u, next)
        for (int i = 1; i < N - 1; i++)
            u[i] = (next[i - 1] + next[i] + next[i + 1]) / 3;
    }
    printf("%.4f s, result %.9f\n", seconds() - start, u[N / 2]);
}
