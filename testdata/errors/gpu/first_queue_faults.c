// A kernel writes far out of bounds. The wait notices, after a finished kernel and two innocent ones.
#include <stdlib.h>

enum { CELLS = 2048 };
static float density[CELLS], pressure[CELLS];

int main(int argc, char **argv) {
    long stride = (long)argc << 37;
#pragma acc enter data copyin(density, pressure)
#pragma acc parallel loop present(density) async(3) // finished
    for (int i = 0; i < CELLS; i++)
        density[i] = 1;
#pragma acc wait(3)
#pragma acc parallel loop present(pressure) async(2) // before
    for (int i = 0; i < CELLS; i++)
        pressure[i] = 3;
#pragma acc parallel loop present(density) async(1) // culprit
    for (int i = 0; i < CELLS; i++)
        for (int step = 0; step < 200000; step++)
            density[step == 199999 ? i + stride : i] += 1;
#pragma acc parallel loop present(pressure) async(2) // after
    for (int i = 0; i < CELLS; i++)
        pressure[i] *= 2;
#pragma acc wait // noticed
    return EXIT_SUCCESS;
}
