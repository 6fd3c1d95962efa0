#include "gpu_profiler.h"

#include "../cuda/cupti.h"
#include "gpu_profiler_api.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CONTEXTS = 16 };

struct acct_gpu_session {
    void *context, *host, *profiler;
    uint8_t *availability, *config, *data; /* CUPTI keeps pointers to them */
    size_t config_size, data_size, count;
    const char *chip, *names[ACCT_MAX_GPU_METRICS];
};

static struct acct_gpu_session sessions[MAX_CONTEXTS];

/* The first failure. Later calls do nothing, so that a sequence of them needs one test. */
static const char *problem;

static int attempt(const char *name, void *block) {
    int (*function)(void *) = acct_cupti_function(name);
    if (!function && !problem)
        problem = "this CUPTI has no range profiler; set ACCT_CUPTI to that of CUDA 12.6 or later";
    return problem ? 0 : function(block);
}

static void call(const char *name, void *block) {
    int result = attempt(name, block);
    if (result == ACCT_INSUFFICIENT_PRIVILEGES)
        problem = "the driver keeps its counters to root; load it with NVreg_RestrictProfilingToAdminUsers=0";
    else if (result)
        problem = acct_counter_problem(
            "%s gave error %d; check that `ncu` works here, and that no other profiler or DCGM runs", name, result);
}

#define BLOCK(type, last, ...) ((struct type){.size = ACCT_BLOCK_SIZE(type, last), __VA_ARGS__})

static uint8_t *allocate(size_t size) {
    uint8_t *bytes = problem ? NULL : calloc(1, size + 1);
    if (!bytes && !problem)
        problem = "there was no memory for CUPTI's buffers";
    return bytes;
}

static void describe_chip(struct acct_gpu_session *session) {
    int device = 0, (*current_device)(int *) = acct_cuda_function("cuCtxGetDevice");
    if (current_device)
        current_device(&device);
    call("cuptiProfilerInitialize", &BLOCK(acct_initialize, reserved, .reserved = NULL));
    struct acct_chip chip = BLOCK(acct_chip, name, .device = (size_t)device);
    call("cuptiDeviceGetChipName", &chip);
    session->chip = chip.name;
    /* The first call gives the size. */
    struct acct_availability available = BLOCK(acct_availability, image, .context = session->context);
    call("cuptiProfilerGetCounterAvailability", &available);
    available.image = session->availability = allocate(available.image_size);
    call("cuptiProfilerGetCounterAvailability", &available);
}

static void destroy_host(struct acct_gpu_session *session) {
    if (session->host)
        attempt("cuptiProfilerHostDeinitialize", &BLOCK(acct_object, object, .object = session->host));
    session->host = NULL;
}

/* A host takes no more metrics after one that it does not know, so each try has a fresh one. */
static bool create_host(struct acct_gpu_session *session, const char **names, size_t count) {
    destroy_host(session);
    struct acct_host host = BLOCK(acct_host, host, .type = ACCT_RANGE_PROFILER, .chip = session->chip,
                                  .availability = session->availability);
    call("cuptiProfilerHostInitialize", &host);
    session->host = host.host;
    return !attempt("cuptiProfilerHostConfigAddMetrics",
                    &BLOCK(acct_metrics, count, .host = session->host, .names = names, .count = count));
}

/* All in one call: added one by one, the instruction counts all come back with the value of one of them. */
static void add_metrics(struct acct_gpu_session *session, struct acct_gpu_metrics *metrics) {
    bool all_known = create_host(session, metrics->names, metrics->count);
    for (unsigned i = 0; i < metrics->count; i++) {
        if (all_known || create_host(session, &metrics->names[i], 1))
            session->names[session->count++] = metrics->names[i];
        else
            metrics->unknown[i] = true;
    }
    if (!all_known && session->count && !create_host(session, session->names, session->count))
        problem = "CUPTI cannot count these metrics together; record fewer at once";
}

static void create_profiler(struct acct_gpu_session *session) {
    struct acct_config config = BLOCK(acct_config, image_size, .host = session->host);
    call("cuptiProfilerHostGetConfigImageSize", &config);
    session->config_size = config.image_size;
    session->config = allocate(config.image_size);
    call("cuptiProfilerHostGetConfigImage", &BLOCK(acct_config, image, .host = session->host,
                                                   .image_size = session->config_size, .image = session->config));
    struct acct_enable enable = BLOCK(acct_enable, profiler, .context = session->context);
    call("cuptiRangeProfilerEnable", &enable);
    session->profiler = enable.profiler;
    struct acct_data_size data = BLOCK(acct_data_size, data_size, .profiler = session->profiler,
                                       .names = session->names, .count = session->count, .ranges = 1, .nodes = 1);
    call("cuptiRangeProfilerGetCounterDataSize", &data);
    session->data_size = data.data_size;
    session->data = allocate(data.data_size);
}

static struct acct_gpu_session *find(void *context) {
    for (struct acct_gpu_session *session = sessions; session < sessions + MAX_CONTEXTS; session++)
        if (session->context == context)
            return session;
    return NULL;
}

const char *acct_gpu_begin(void *context, struct acct_gpu_metrics *metrics, struct acct_gpu_session **begun) {
    struct acct_gpu_session *session = find(context);
    if (!session) {
        if (!(session = find(NULL)))
            return "acct counts in at most 16 CUDA contexts at once";
        session->context = context;
        describe_chip(session);
        add_metrics(session, metrics);
        if (session->count)
            create_profiler(session);
    }
    if (!session->count)
        return problem;
    call(
        "cuptiRangeProfilerCounterDataImageInitialize",
        &BLOCK(acct_data, data, .profiler = session->profiler, .data_size = session->data_size, .data = session->data));
    /* Where the metrics need several passes, CUPTI restores the memory and runs the kernel again. */
    call("cuptiRangeProfilerSetConfig",
         &BLOCK(acct_settings, target_level, .profiler = session->profiler, .config_size = session->config_size,
                .config = session->config, .data_size = session->data_size, .data = session->data,
                .range = ACCT_AUTO_RANGE, .replay = ACCT_KERNEL_REPLAY, .ranges = 1, .levels = 1, .first_level = 1,
                .target_level = 1));
    call("cuptiRangeProfilerStart", &BLOCK(acct_object, object, .object = session->profiler));
    *begun = problem ? NULL : session;
    return problem;
}

const char *acct_gpu_end(struct acct_gpu_session *session, const struct acct_gpu_metrics *metrics, double *values,
                         bool *ran) {
    call("cuptiRangeProfilerStop", &BLOCK(acct_stop, all_submitted, .profiler = session->profiler));
    call("cuptiRangeProfilerDecodeData", &BLOCK(acct_decode, dropped, .profiler = session->profiler));
    struct acct_ranges ranges = BLOCK(acct_ranges, count, .data = session->data, .data_size = session->data_size);
    call("cuptiRangeProfilerGetCounterDataInfo", &ranges);
    *ran = ranges.count > 0;
    double evaluated[ACCT_MAX_GPU_METRICS] = {0};
    if (*ran)
        call("cuptiProfilerHostEvaluateToGpuValues",
             &BLOCK(acct_evaluate, values, .host = session->host, .data = session->data,
                    .data_size = session->data_size, .names = session->names, .count = session->count,
                    .values = evaluated));
    for (unsigned i = 0, next = 0; i < metrics->count && next < session->count; i++)
        if (metrics->names[i] == session->names[next])
            values[i] = evaluated[next++];
    return problem;
}

void acct_gpu_forget(void *context) {
    struct acct_gpu_session *session = context ? find(context) : NULL;
    if (!session)
        return;
    if (session->profiler)
        attempt("cuptiRangeProfilerDisable", &BLOCK(acct_object, object, .object = session->profiler));
    destroy_host(session);
    free(session->availability);
    free(session->config);
    free(session->data);
    memset(session, 0, sizeof *session);
}
