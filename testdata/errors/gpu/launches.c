// A healthy, launch-bound loop. Prints the microseconds that one launch takes.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static float cells[256];

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    int launches = argc > 1 ? atoi(argv[1]) : 10, warm_up = launches / 10;
    double start = 0;
#pragma acc data copy(cells)
    for (int launch = -warm_up; launch < launches; launch++) {
        if (launch == 0) {
#pragma acc wait
            start = seconds();
        }
#pragma acc parallel loop present(cells) async(1)
        for (int i = 0; i < 256; i++)
            cells[i] += 1;
        if (launch == launches - 1) {
#pragma acc wait
            printf("%.3f\n", (seconds() - start) * 1e6 / launches);
        }
    }
}
