// Healthy without an argument. With `fault` one of two streams faults, and with `hang` a kernel never ends.
#include <cstring>
#include <unistd.h>

template <typename T> __global__ void scale(T *cells, long offset, volatile int *spin) {
    for (long long start = clock64(); clock64() - start < 20000000 || *spin;)
        continue;
    cells[threadIdx.x + offset] *= 2;
}

__global__ void shift(float *cells) {
    cells[threadIdx.x] += 1;
}

static struct Pool {
    float *cells;
    ~Pool() {
        cudaFree(cells);
    }
} pool;

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "";
    int *spin;
    cudaStream_t one, other;
    cudaEvent_t done;
    cudaMalloc(&pool.cells, 4096);
    cudaMalloc(&spin, sizeof *spin);
    cudaMemset(spin, std::strcmp(mode, "hang") == 0, sizeof *spin);
    cudaStreamCreate(&one);
    cudaStreamCreate(&other);
    cudaEventCreate(&done);
    shift<<<1, 32, 0, one>>>(pool.cells); // finished
    cudaEventRecord(done, one);
    while (cudaEventQuery(done) == cudaErrorNotReady)
        continue;
    shift<<<1, 32, 0, other>>>(pool.cells + 64);                                           // before
    scale<<<1, 32, 0, one>>>(pool.cells, std::strcmp(mode, "fault") ? 0 : 1L << 38, spin); // culprit
    shift<<<1, 32, 0, other>>>(pool.cells + 64);                                           // after
    alarm(std::strcmp(mode, "hang") ? 0 : 1);
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1; // noticed
}
