// Smooths a temperature field on one queue, and sums it on another.
#include <stdio.h>

enum { N = 4096 };
static double start[N], heat[N];

int main(void) {
    double total = 0;
    for (int i = 0; i < N; i++) start[i] = 20;

#pragma acc parallel loop copyin(start) copyout(heat) async(1)
    for (int i = 0; i < N; i++) heat[i] = (start[i] + start[(i + 1) % N]) / 2;

#pragma acc parallel loop copyin(heat) reduction(+ : total) async(2)
    for (int i = 0; i < N; i++) total += heat[i];

#pragma acc wait
    printf("mean temperature: %g\n", total / N);
    return 0;
}
