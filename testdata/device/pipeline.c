// Blocks are uploaded, computed and downloaded on one queue. With -DFIXED it follows acct's advice.
#include "timer.h"

#ifdef FIXED
#define QUEUE (1 + block % 3)
#else
#define QUEUE 1
#endif

enum { SIZE = 1 << 23, BLOCKS = 24, N = SIZE * BLOCKS };
static double image[N];

int main(void) {
    for (int i = 0; i < N; i++)
        image[i] = i % 100;
#pragma acc data create(image)
    {
#ifndef PAGEABLE
        pin(image, sizeof image);
#endif
        double start = seconds();
        for (int block = 0; block < BLOCKS; block++) {
            double *part = image + block * SIZE;
#pragma acc update device(part [0:SIZE]) async(QUEUE)
#pragma acc parallel loop present(part [0:SIZE]) async(QUEUE)
            for (int i = 0; i < SIZE; i++)
                part[i] = relax(part[i], 1500);
#pragma acc update self(part [0:SIZE]) async(QUEUE)
        }
#pragma acc wait
        printf("%.4f s, result %.9f\n", seconds() - start, image[N - 1]);
    }
}
