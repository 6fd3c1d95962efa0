// The same loop as launches.c in plain CUDA.
#include <chrono>
#include <cstdio>
#include <cstdlib>

__global__ void bump(float *cells) {
    cells[threadIdx.x] += 1;
}

static double microseconds_a_launch(float *cells, int launches) {
    auto start = std::chrono::steady_clock::now();
    for (int launch = 0; launch < launches; launch++)
        bump<<<1, 256>>>(cells);
    cudaDeviceSynchronize();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / launches;
}

int main(int argc, char **argv) {
    int launches = argc > 1 ? std::atoi(argv[1]) : 10;
    float *cells;
    cudaMalloc(&cells, 256 * sizeof *cells);
    microseconds_a_launch(cells, launches / 10);
    std::printf("%.3f\n", microseconds_a_launch(cells, launches));
}
