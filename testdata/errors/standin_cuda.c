// Stands in for the driver and for CUPTI, as far as the collector meets them. The device has 1,000 bytes.
#include "../../native-collector/src/cuda/cupti.h"

#include <dlfcn.h>
#include <stdlib.h>

enum { ALLOCATE = 1, LAUNCH, SYNCHRONIZE, GET_ATTRIBUTE, IDS };

static const char *const names[IDS] = {NULL, "cuMemAlloc_v2", "cuLaunchKernel", "cuStreamSynchronize",
                                       "cuPointerGetAttribute"};
static void (*subscriber)(void *, enum acct_cupti_domain, uint32_t, const void *);
static bool enabled[IDS], faulted;
static uint64_t used;

int cuptiSubscribe(void **handle, void (*callback)(void *, enum acct_cupti_domain, uint32_t, const void *)) {
    if (subscriber || getenv("STANDIN_TAKEN"))
        return 39;
    subscriber = callback;
    *handle = &subscriber;
    return 0;
}

int cuptiUnsubscribe(void) {
    subscriber = NULL;
    return 0;
}

int cuptiEnableCallback(uint32_t enable, void *handle, enum acct_cupti_domain domain, uint32_t id) {
    enabled[id] = enable;
    return 0;
}

int cuptiGetCallbackName(enum acct_cupti_domain domain, uint32_t id, const char **name) {
    *name = domain == ACCT_CUPTI_DRIVER && id < IDS ? names[id] : NULL;
    return !*name;
}

static int call(uint32_t id, const uint64_t *parameters, const char *kernel, int result) {
    for (uint32_t returned = 0; subscriber && enabled[id] && returned < 2; returned++)
        subscriber(NULL, ACCT_CUPTI_DRIVER, id,
                   &(struct acct_cupti_call){returned, names[id], parameters, &result, kernel, .context_id = 1});
    return result;
}

void cuInit(void) {
    const char *path = getenv("CUDA_INJECTION64_PATH");
    int (*initialize)(void) = path ? dlsym(dlopen(path, RTLD_NOW), "InitializeInjection") : NULL;
    if (initialize)
        initialize();
    call(GET_ATTRIBUTE, NULL, NULL, 1);
}

int cuMemAlloc(uint64_t *address, uint64_t bytes) {
    bool fits = used + bytes <= 1000;
    *address = fits ? 4096 + (used += bytes) : 0;
    return call(ALLOCATE, (uint64_t[]){(uintptr_t)address, bytes}, NULL, fits ? 0 : 2);
}

int cuLaunchKernel(const char *kernel, uint64_t stream, uint64_t address) {
    faulted |= !address;
    return call(LAUNCH, (uint64_t[]){[5] = stream}, kernel, 0);
}

int cuStreamSynchronize(uint64_t stream) {
    return call(SYNCHRONIZE, &stream, NULL, faulted ? 700 : 0);
}
