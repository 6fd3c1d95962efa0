// The library of library_kernel.c.
static __global__ void square(const float *from, float *to, int count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        to[i] = from[i] * from[i];
}

extern "C" void square_all(const float *from, float *to, int count) {
    cudaStream_t own;
    cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
    square<<<64, 128, 0, own>>>(from, to, count);
    cudaStreamSynchronize(own);
    cudaStreamDestroy(own);
}
