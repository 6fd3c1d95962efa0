// Each step waits for all queues, though the host needs only the probes.
#include "timer.h"

enum { N = 1 << 11, PROBES = 256, STEPS = 40 };
static double field[N], probes[PROBES];

int main(void) {
    double start, sum = 0;
#pragma acc data copy(field) copyin(probes)
    {
        pin(probes, sizeof probes);
        start = seconds();
        for (int step = 0; step < STEPS; step++) {
#pragma acc parallel loop num_gangs(64) present(field) async(1)
            for (int i = 0; i < N; i++)
                field[i] = relax(field[i], 1000000);
#pragma acc parallel loop num_gangs(8) present(probes) async(2)
            for (int i = 0; i < PROBES; i++)
                probes[i] += i;
#pragma acc update self(probes) async(2)
#pragma acc wait
            sum += probes[step];
            work_on_host(0.003);
        }
    }
    printf("%.4f s, result %.9f\n", seconds() - start, sum + field[0]);
}
