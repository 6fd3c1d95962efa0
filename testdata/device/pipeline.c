// Blocks are uploaded, computed and downloaded on one queue.
#include "timer.h"

enum { SIZE = 1 << 23, BLOCKS = 24, N = SIZE * BLOCKS };
static double image[N];

int main(void) {
    for (int i = 0; i < N; i++)
        image[i] = i % 100;
#pragma acc data create(image)
    {
        pin(image, sizeof image);
        double start = seconds();
        for (int block = 0; block < BLOCKS; block++) {
            double *part = image + block * SIZE;
#pragma acc update device(part[0:SIZE]) async(1)
#pragma acc parallel loop present(part[0:SIZE]) async(1)
            for (int i = 0; i < SIZE; i++)
                part[i] = relax(part[i], 1500);
#pragma acc update self(part[0:SIZE]) async(1)
        }
#pragma acc wait
        printf("%.4f s, result %.9f\n", seconds() - start, image[N - 1]);
    }
}
