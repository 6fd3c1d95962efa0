// A scalar that no clause of a kernel names is firstprivate, also when the device has a copy of it.
#include <stdio.h>
#include <stdlib.h>

static double *samples;

#pragma acc routine seq
static double twice(double value) {
    return 2 * value;
}

static void fill(int count, double gain) {
    double *out = samples;
#pragma acc parallel loop present(out[0:count]) async(3)
    for (int i = 0; i < count; i++)
        out[i] = twice(gain) * i;
}

int main(void) {
    int count = 32;
    double gain = 1.5;
    samples = malloc(count * sizeof *samples);
#pragma acc enter data create(samples[0:count]) copyin(count, gain)
    fill(count, gain);
    gain = 3;
#pragma acc update device(gain)
#pragma acc exit data delete(count, gain)
#pragma acc exit data copyout(samples[0:count]) wait(3)
    printf("%g\n", samples[2]);
}
