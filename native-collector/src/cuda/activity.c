/* Ties the device's work to operations: each driver call that launches some is noted where it is made. */
#include "activity_records.h"
#include "cupti.h"
#include "device_note.h"

enum { MOST_IDS = 4096, NO_STREAM = -1 };

/* A family of driver functions, and which 8-byte word of their parameters is the stream. */
static const struct function {
    const char *prefix;
    enum acct_device_note note;
    int stream;
} functions[] = {
    {"cuLaunchKernelEx", ACCT_DEVICE_LAUNCH, NO_STREAM},
    {"cuLaunchKernel", ACCT_DEVICE_LAUNCH, 5},
    {"cuLaunchCooperativeKernel", ACCT_DEVICE_LAUNCH, NO_STREAM},
    {"cuGraphLaunch", ACCT_DEVICE_LAUNCH, 1},
    {"cuMemcpyHtoDAsync", ACCT_DEVICE_LAUNCH, 3},
    {"cuMemcpyDtoHAsync", ACCT_DEVICE_LAUNCH, 3},
    {"cuMemcpy", ACCT_DEVICE_LAUNCH, NO_STREAM},
    {"cuMemset", ACCT_DEVICE_LAUNCH, NO_STREAM},
    {"cuEventRecord", ACCT_DEVICE_EVENT_RECORD, 1},
    {"cuStreamWaitEvent", ACCT_DEVICE_STREAM_WAIT, 0},
};

static const struct function *by_id[MOST_IDS];
static int (*get_stream_id)(void *context, void *stream, uint8_t per_thread, uint32_t *id);
static ACCT_THREAD_LOCAL uint64_t call_start_ns;

static void *parameter(const struct acct_cupti_call *call, int index) {
    return ((void *const *)call->parameters)[index];
}

/* One more than CUPTI's id; 0 if it is not known. */
static uint64_t stream_of(const struct function *function, const struct acct_cupti_call *call) {
    uint32_t id;
    bool known =
        function->stream != NO_STREAM && get_stream_id &&
        get_stream_id(call->context, parameter(call, function->stream), !!strstr(call->function, "_pt"), &id) == 0;
    return known ? (uint64_t)id + 1 : 0;
}

static void note_device_sizes(void) {
    enum { MULTIPROCESSOR_COUNT = 16 };
    int (*count_devices)(int *) = acct_cuda_function("cuDeviceGetCount");
    int (*attribute)(int *, int, int) = acct_cuda_function("cuDeviceGetAttribute");
    int devices = 0, multiprocessors;
    if (!count_devices || !attribute || count_devices(&devices) != 0)
        return;
    for (int device = 0; device < devices; device++)
        if (attribute(&multiprocessors, MULTIPROCESSOR_COUNT, device) == 0)
            ACCT_DEVICE_NOTE(ACCT_DEVICE_SIZE, NULL, (uint64_t)device, (uint64_t)multiprocessors);
}

static void note_launch(const struct function *function, const struct acct_cupti_call *call) {
    static atomic_bool sizes_noted;
    uint64_t duration = acct_clock_ns() - call_start_ns;
    if (ACCT_RARELY(!sizes_noted) && !atomic_exchange(&sizes_noted, true))
        note_device_sizes();
    ACCT_DEVICE_NOTE(ACCT_DEVICE_LAUNCH, NULL, call->correlation_id, call_start_ns, duration,
                     stream_of(function, call));
    acct_activity_drain();
}

static void on_callback(enum acct_cupti_domain domain, uint32_t id, const void *data) {
    const struct function *function = domain == ACCT_CUPTI_DRIVER && id < MOST_IDS ? by_id[id] : NULL;
    const struct acct_cupti_call *call = data;
    if (!function)
        return;
    if (!call->returned)
        call_start_ns = acct_clock_ns();
    else if (*call->result != 0)
        return;
    else if (function->note == ACCT_DEVICE_LAUNCH)
        note_launch(function, call);
    else /* Both take a stream and an event, in either order. */
        ACCT_DEVICE_NOTE(function->note, NULL, (uintptr_t)parameter(call, !function->stream),
                         stream_of(function, call));
}

static const struct function *function_named(const char *name) {
    for (size_t i = 0; name && i < ACCT_COUNT(functions); i++)
        if (strncmp(name, functions[i].prefix, strlen(functions[i].prefix)) == 0)
            return &functions[i];
    return NULL;
}

static void start(const char *problem) {
    problem = problem ? problem : acct_activity_start();
    if (problem) {
        acct_note_numbers(ACCT_TOPIC_DEVICE, ACCT_DEVICE_PROBLEM, 0, NULL, 0, problem);
        return;
    }
    get_stream_id = acct_cupti_function("cuptiGetStreamIdEx");
    for (uint32_t id = 1; id < MOST_IDS; id++)
        if ((by_id[id] = function_named(acct_cupti_callback_name(ACCT_CUPTI_DRIVER, id))))
            acct_cupti_enable(ACCT_CUPTI_DRIVER, id, true);
}

__attribute__((constructor)) static void join(void) {
    static struct acct_cupti_client client = {.start = start, .callback = on_callback};
    if (acct_wants_device_times())
        acct_cupti_join(&client);
}
