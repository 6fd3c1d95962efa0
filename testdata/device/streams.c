// Gives the stand-in OpenACC runtime's queues CUDA streams: each launch becomes a small upload on its queue's stream.
// With an argument, queue 2 waits for queue 1, which that runtime does not report. Link with -rdynamic.
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

enum { N = 1024, LAUNCH_END = 19 };

struct prof_info {
    int unused[6];
    long async;
};

static double a[N], b[N];
static void *driver, *context, *streams[3], *event;
static uint64_t buffer;

#define CUDA(function, ...) ((int (*)())dlsym(driver, #function))(__VA_ARGS__)

static void on_launch(const struct prof_info *info) {
    CUDA(cuMemcpyHtoDAsync_v2, buffer, a, (size_t)256, streams[info->async]);
}

void acc_register_library(void (*add)(int, void (*)(const struct prof_info *), int)) {
    add(LAUNCH_END, on_launch, 0);
}

static void join(void) {
#pragma acc wait(1) async(2)
    CUDA(cuEventRecord, event, streams[1]);
    CUDA(cuStreamWaitEvent, streams[2], event, 0);
}

int main(int argc, char **argv) {
    driver = dlopen("libcuda.so.1", RTLD_NOW);
    CUDA(cuInit, 0);
    CUDA(cuCtxCreate_v2, &context, 0, 0);
    CUDA(cuMemAlloc_v2, &buffer, (size_t)256);
    CUDA(cuStreamCreate, &streams[1], 0);
    CUDA(cuStreamCreate, &streams[2], 0);
    CUDA(cuEventCreate, &event, 0);
#pragma acc data create(a, b)
    {
#pragma acc parallel present(a) async(1)
        a[0] = 1;
        if (argc > 1)
            join();
#pragma acc parallel present(a, b) async(2)
        b[0] = a[0]++;
#pragma acc wait(1, 2)
    }
    CUDA(cuMemcpyHtoDAsync_v2, buffer, a, (size_t)128, streams[1]);
    return CUDA(cuStreamSynchronize, streams[1]);
}
