// Uses standin_cuda.c in the way that its argument names. A kernel faults if it is given the address 0.
#include <stdint.h>
#include <string.h>

void cuInit(void);
int cuMemAlloc(uint64_t *address, uint64_t bytes);
int cuLaunchKernel(const char *kernel, uint64_t stream, uint64_t address);
int cuStreamSynchronize(uint64_t stream);
int cuptiSubscribe(void **handle, void *callback);

int main(int argc, char **argv) {
    uint64_t cache, image, flags;
    cuInit();
    if (strcmp(argv[1], "profiles") == 0)
        return cuptiSubscribe(&(void *){0}, NULL);
    cuMemAlloc(&cache, 600); // holder
    for (int i = 0; i < 1000; i++)
        cuLaunchKernel("step", 7, cache); // finished
    cuStreamSynchronize(7);
    if (strcmp(argv[1], "healthy") == 0)
        return 0;
    if (cuMemAlloc(&image, 800) && strcmp(argv[1], "fallback") == 0) // refused
        cuMemAlloc(&image, 200);
    cuMemAlloc(&flags, 4);
    cuLaunchKernel("step", 7, 0);       // first
    cuLaunchKernel("step", 8, cache);   // second
    int error = cuStreamSynchronize(8); // noticed
    for (int i = 0; i < 100; i++)
        cuStreamSynchronize(7);
    return error != 0;
}
