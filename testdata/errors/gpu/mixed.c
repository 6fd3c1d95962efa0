// Healthy: OpenACC work that the program waits for through CUDA.
int cudaDeviceSynchronize(void);
int cudaMalloc(void **address, unsigned long bytes);

static float cells[4096];

int main(void) {
    void *scratch;
#pragma acc enter data copyin(cells)
    cudaMalloc(&scratch, 12345);
#pragma acc parallel loop present(cells) async(1)
    for (int i = 0; i < 4096; i++)
        cells[i] = i;
    cudaDeviceSynchronize();
#pragma acc exit data copyout(cells)
    return cells[9] != 9;
}
