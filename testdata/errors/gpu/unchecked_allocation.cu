// An allocation fails unchecked, and the user is told of an illegal address.
#include <cstdio>

__global__ void fill(int *cells) {
    cells[threadIdx.x] = 7;
}

int main() {
    size_t unused, capacity;
    cudaMemGetInfo(&unused, &capacity);
    int *small = nullptr, *scratch = nullptr, *table = nullptr, *result = nullptr;
    cudaMalloc(&small, 1 << 20);      // small
    cudaMalloc(&scratch, unused / 2); // freed
    cudaFree(scratch);
    cudaMalloc(&table, unused / 3 * 2); // holder
    fill<<<1, 64>>>(small);
    cudaDeviceSynchronize();
    cudaMalloc(&result, unused / 2);             // origin
    fill<<<1, 64>>>(result);                     // suspect
    cudaError_t error = cudaDeviceSynchronize(); // noticed
    cudaFree(table);
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return error == cudaSuccess ? 0 : 1;
}
