/* Two kernels whose fused multiply-adds are known exactly. Build it for an NVIDIA GPU. */
#include <acct.h>
#include <stdio.h>

enum { N = 2048 };

static double x[N];

static void iterate(int steps, int queue) {
    acct_region_begin("iterate");
    acct_expect("gpu-fma", (double)N * steps);
    acct_expect("gpu-flops-dp", 2.0 * N * steps);
#pragma acc parallel loop present(x) async(queue)
    for (int i = 0; i < N; i++) {
        double value = x[i];
        for (int step = 0; step < steps; step++)
            value = __builtin_fma(value, 0.5, 1.0);
        x[i] = value;
    }
#pragma acc wait
    acct_region_end();
}

int main(void) {
#pragma acc data copy(x)
    {
        iterate(3000, -2);
        iterate(300000, 1);
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            x[i] += 1;
    }
    printf("%g\n", x[N - 1]);
}
