// Three ways to lose overlap. Usage: overlaps series|pageable|launches|joined [COUNT]
#include "timer.h"
#include <stdlib.h>
#include <string.h>

enum { N = 1 << 10, FRAME = 1 << 20 };
static double left[N], right[N], frame[FRAME];

static void series(int steps) {
    for (int step = 0; step < steps; step++) {
#pragma acc parallel loop num_gangs(32) present(left) async(1)
        for (int i = 0; i < N; i++)
            left[i] = relax(left[i], 600000);
#pragma acc parallel loop num_gangs(32) present(right) async(1)
        for (int i = 0; i < N; i++)
            right[i] = relax(right[i], 500000);
    }
}

static void pageable(int steps) {
    for (int step = 0; step < steps; step++) {
#pragma acc parallel loop num_gangs(32) present(frame) async(1)
        for (int i = 0; i < N; i++)
            frame[i] = relax(frame[i], 1000000);
#pragma acc update self(frame) async(1)
        work_on_host(0.004);
#pragma acc wait(1)
    }
}

static void launches(int steps) {
    for (int step = 0; step < steps; step++) {
#pragma acc parallel loop num_gangs(32) present(left) async(1)
        for (int i = 0; i < N; i++)
            left[i] += 1;
    }
}

// The second kernel needs the first one's result, and the next step must wait for both.
static void joined(int steps) {
    for (int step = 0; step < steps; step++) {
#pragma acc parallel loop num_gangs(32) present(left) async(1)
        for (int i = 0; i < N; i++)
            left[i] = relax(left[i], 500000);
#pragma acc parallel loop num_gangs(32) present(left, right) wait(1) async(2)
        for (int i = 0; i < N; i++)
            right[i] = relax(left[i], 500000);
#pragma acc wait
        work_on_host(0.002);
    }
}

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    void (*run)(int) = !strcmp(name, "series")     ? series
                       : !strcmp(name, "pageable") ? pageable
                       : !strcmp(name, "launches") ? launches
                                                   : joined;
#pragma acc data copy(left, right) create(frame)
    {
        double start = seconds();
        run(argc > 2 ? atoi(argv[2]) : 20);
#pragma acc wait
        printf("%.4f s\n", seconds() - start);
    }
}
