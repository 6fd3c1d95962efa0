// Stands in for the driver and for CUPTI's activity records, as far as streams.c meets them. A copy takes 1 ns a byte.
#include "../../native-collector/src/cuda/activity_records.h"
#include "../../native-collector/src/cuda/cupti.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { UPLOAD = 1, RECORD, WAIT, IDS, MOST_COPIES = 16 };

static const char *const names[IDS] = {NULL, "cuMemcpyHtoDAsync_v2", "cuEventRecord", "cuStreamWaitEvent"};
static void (*subscriber)(void *, enum acct_cupti_domain, uint32_t, const void *);
static void (*request)(uint8_t **, size_t *, size_t *), (*complete)(void *, uint32_t, uint8_t *, size_t, size_t);
static uint64_t (*now)(void);
static struct acct_activity_copy copies[MOST_COPIES];
static uint32_t copy_count, correlation, handles;

#define SUCCEEDS(function) \
    int function(void) { \
        return 0; \
    }
#define CREATES(function) \
    int function(uint64_t *handle) { \
        *handle = ++handles; \
        return 0; \
    }

SUCCEEDS(cuptiEnableCallback)
SUCCEEDS(cuptiActivityFlushPeriod)
SUCCEEDS(cuStreamSynchronize)
CREATES(cuCtxCreate_v2)
CREATES(cuMemAlloc_v2)
CREATES(cuStreamCreate)
CREATES(cuEventCreate)

int cuptiSubscribe(void **handle, __typeof__(subscriber) callback) {
    subscriber = callback;
    *handle = &subscriber;
    return 0;
}

int cuptiGetCallbackName(enum acct_cupti_domain domain, uint32_t id, const char **name) {
    *name = domain == ACCT_CUPTI_DRIVER && id < IDS ? names[id] : NULL;
    return !*name;
}

int cuptiGetStreamIdEx(void *context, uint64_t stream, uint8_t per_thread, uint32_t *id) {
    *id = (uint32_t)stream;
    return 0;
}

int cuptiActivityRegisterTimestampCallback(__typeof__(now) clock) {
    now = clock;
    return 0;
}

int cuptiActivityRegisterCallbacks(__typeof__(request) on_request, __typeof__(complete) on_completion) {
    request = on_request;
    complete = on_completion;
    return 0;
}

int cuptiActivityEnable(void) {
    return getenv("STANDIN_REFUSES") != NULL;
}

int cuptiActivityGetNextRecord(uint8_t *records, size_t size, uint8_t **record) {
    *record = *record ? *record + sizeof *copies : records;
    return *record >= records + size;
}

// Records come in no particular order.
int cuptiActivityFlushAll(void) {
    uint8_t *records;
    size_t size, most;
    request(&records, &size, &most);
    for (uint32_t i = 0; i < copy_count; i++)
        memcpy(records + i * sizeof *copies, &copies[copy_count - 1 - i], sizeof *copies);
    complete(NULL, 0, records, size, copy_count * sizeof *copies);
    return 0;
}

int cuInit(void) {
    int (*initialize)(void) = dlsym(dlopen(getenv("CUDA_INJECTION64_PATH"), RTLD_NOW), "InitializeInjection");
    return !initialize();
}

static int call(uint32_t id, const uint64_t *parameters) {
    int result = 0;
    correlation++;
    for (uint32_t returned = 0; returned < 2; returned++)
        subscriber(NULL, ACCT_CUPTI_DRIVER, id,
                   &(struct acct_cupti_call){returned, names[id], parameters, &result, .correlation_id = correlation});
    return result;
}

// A fault leaves the last copy without times.
int cuMemcpyHtoDAsync_v2(uint64_t target, uint64_t source, uint64_t bytes, uint64_t stream) {
    call(UPLOAD, (uint64_t[]){target, source, bytes, stream});
    uint64_t start = now && !(getenv("STANDIN_FAULTS") && copy_count == 2) ? now() : 0;
    copies[copy_count++] = (struct acct_activity_copy){
        ACCT_ACTIVITY_COPY, 1, 1, 3, 0, bytes, start, start ? start + bytes : 0, 0, 1, stream, correlation};
    return 0;
}

int cuEventRecord(uint64_t event, uint64_t stream) {
    return call(RECORD, (uint64_t[]){event, stream});
}

int cuStreamWaitEvent(uint64_t stream, uint64_t event) {
    return call(WAIT, (uint64_t[]){stream, event});
}
