// Names ranges as NVTX's header does, with the header itself where there is one.
#ifdef REAL_NVTX
#include <nvtx3/nvToolsExt.h>
#else
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

enum { CORE = 1, START = 5, END = 7, PUSH = 9, POP = 11, SLOTS = 16 };

static uint64_t ignore() {
    return 0;
}

static uint64_t (*functions[SLOTS])() = {[START] = ignore, [END] = ignore, [PUSH] = ignore, [POP] = ignore};

static int slots_of(int module, void ***slots, unsigned *count) {
    static void *all[SLOTS];
    for (int i = 0; i < SLOTS; i++)
        all[i] = &functions[i];
    *slots = all;
    *count = SLOTS;
    return module == CORE;
}

static const void *table_of(uint32_t id) {
    static const void *const callbacks[] = {(void *)(2 * sizeof(void *)), slots_of};
    return callbacks;
}

__attribute__((constructor)) static void load_tool(void) {
    const char *path = getenv("NVTX_INJECTION64_PATH");
    if (path)
        ((int (*)())dlsym(dlopen(path, RTLD_NOW), "InitializeInjectionNvtx2"))(table_of);
}

#define nvtxRangeStartA functions[START]
#define nvtxRangeEnd functions[END]
#define nvtxRangePushA functions[PUSH]
#define nvtxRangePop functions[POP]
#endif

static double a[8];

static void step(void) {
#pragma acc parallel copy(a)
    a[0]++;
}

int main(void) {
    nvtxRangePop();
    nvtxRangePushA("solve");
    step();
    nvtxRangePushA("inner");
    uint64_t across = nvtxRangeStartA("across");
    step();
    nvtxRangePop();
    nvtxRangePop();
    step();
    nvtxRangeEnd(across);
    nvtxRangePushA("unended");
}
