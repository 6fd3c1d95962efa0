// What the programs here share: a stopwatch, arithmetic that takes time, and pinned memory.
#include <dlfcn.h>
#include <stdio.h>
#include <time.h>

static inline double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

#pragma acc routine seq
static inline double relax(double x, int rounds) {
    for (int round = 0; round < rounds; round++)
        x = 0.999 * x + 0.001;
    return x;
}

// Stands for output or communication.
static inline void work_on_host(double duration) {
    for (double end = seconds() + duration; seconds() < end;)
        continue;
}

// GCC 12 has no option to pin memory. Call this once the device is in use.
static inline void pin(void *memory, size_t bytes) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    int (*host_register)(void *, size_t, unsigned) = driver ? dlsym(driver, "cuMemHostRegister_v2") : NULL;
    if (host_register)
        host_register(memory, bytes, 0);
}
