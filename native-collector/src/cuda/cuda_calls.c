/* Records the CUDA calls that fail, and those that explain a failure: allocations, launches and synchronizations. */
#include "../core/runtime.h"
#include "../errors/errors.h"
#include "../openacc/call_record.h"
#include "cuda_sites.h"
#include "cupti.h"

/* Stored as CudaCallRow.Action and CudaCalls. */
enum action { ALLOCATE, FREE, LAUNCH, SYNC_STREAM, SYNC_CONTEXT, RECORD_EVENT, SYNC_EVENT, RESET, BLOCK };

enum { NONE = -1, MOST_IDS = 4096, LEGACY_STREAM = 1, PER_THREAD_STREAM = 2 };

/* A driver function, and which 8-byte words of its parameters hold what. The runtime's functions end in these. */
static const struct function {
    const char *name;
    enum action action;
    int8_t stream, object, bytes;
    bool blocks;
} functions[] = {
    {"cuMemAlloc", ALLOCATE, NONE, 0, 1, false},
    {"cuMemAllocManaged", ALLOCATE, NONE, 0, 1, false},
    {"cuMemAllocAsync", ALLOCATE, NONE, 0, 1, false},
    {"cuMemAllocFromPoolAsync", ALLOCATE, NONE, 0, 1, false},
    {"cuMemAllocPitch", ALLOCATE, NONE, 0, 2, false},
    {"cuMemCreate", ALLOCATE, NONE, 0, 1, false},
    {"cuMemFree", FREE, NONE, 0, NONE, false},
    {"cuMemFreeAsync", FREE, NONE, 0, NONE, false},
    {"cuMemRelease", FREE, NONE, 0, NONE, false},
    {"cuLaunchKernel", LAUNCH, 5, NONE, NONE, false},
    {"cuLaunchCooperativeKernel", LAUNCH, 5, NONE, NONE, false},
    {"cuLaunchKernelEx", LAUNCH, 4, NONE, NONE, false},
    {"cuGraphLaunch", LAUNCH, 1, NONE, NONE, false},
    {"cuStreamSynchronize", SYNC_STREAM, 0, NONE, NONE, true},
    {"cuStreamQuery", SYNC_STREAM, 0, NONE, NONE, false},
    {"cuMemcpyDtoH", SYNC_STREAM, NONE, NONE, NONE, true},
    {"cuCtxSynchronize", SYNC_CONTEXT, NONE, NONE, NONE, true},
    {"cuEventRecord", RECORD_EVENT, 1, 0, NONE, false},
    {"cuEventRecordWithFlags", RECORD_EVENT, 1, 0, NONE, false},
    {"cuEventSynchronize", SYNC_EVENT, NONE, 0, NONE, true},
    {"cuEventQuery", SYNC_EVENT, NONE, 0, NONE, false},
    {"cuCtxDestroy", RESET, NONE, NONE, NONE, false},
    {"cuDevicePrimaryCtxReset", RESET, NONE, NONE, NONE, false},
};

static const struct function *by_id[MOST_IDS];

/* Set while only libgomp is known to use CUDA. Hearing all its calls would add 7 % to a launch. */
static atomic_bool only_libgomp;

static ACCT_THREAD_LOCAL struct {
    unsigned runtime_depth;
    uint64_t refused_bytes; /* what the driver refused inside the open runtime call */
} self;

static uint64_t word(const void *words, int index) {
    uint64_t value = 0;
    if (words && index != NONE)
        memcpy(&value, (const uint64_t *)words + index, sizeof value);
    return value;
}

static uint64_t bytes_of(const struct function *function, const struct acct_cupti_call *call) {
    bool pitched = function->bytes == 2;
    return word(call->parameters, function->bytes) * (pitched ? word(call->parameters, 3) : 1);
}

/* 0 for the legacy stream. A thread's own default stream is named by an address that is that thread's. */
static uint64_t stream_of(const struct function *function, const struct acct_cupti_call *call) {
    bool in_configuration = function->stream == 4;
    uint64_t stream = word(in_configuration ? (void *)word(call->parameters, 0) : call->parameters, function->stream);
    if (stream == PER_THREAD_STREAM || (!stream && strstr(call->function, "_pt")))
        return (uintptr_t)&self;
    return stream == LEGACY_STREAM ? 0 : stream;
}

static void note_call(enum action action, const struct function *function, const struct acct_cupti_call *call) {
    uint64_t object = word(call->parameters, function->object);
    uint64_t site = acct_cuda_site(call->function, action == LAUNCH ? call->kernel : NULL);
    acct_note_error(ACCT_NOTE_CUDA_CALL, NULL,
                    &(struct acct_error_fields){.number_count = 6,
                                                .numbers = {site, action, call->context_id, stream_of(function, call),
                                                            action == ALLOCATE ? word((void *)object, 0) : object,
                                                            bytes_of(function, call)}});
}

/* Healthy programs and libraries ask questions to which an error is the answer. */
static bool is_probe(const char *function, int result) {
    enum { INVALID_VALUE = 1, NOT_INITIALIZED = 3, DEINITIALIZED = 4, NO_CONTEXT = 201, NOT_FOUND = 500 };
    enum { NOT_READY = 600, PEER_ENABLED = 704, DESTROYED = 709, ALREADY_REGISTERED = 712, NOT_SUPPORTED = 801 };
    if (result == NOT_READY || result == PEER_ENABLED || result == ALREADY_REGISTERED)
        return true;
    bool asks = strstr(function, "Get") && !strstr(function, "LastError") && !strstr(function, "Symbol");
    return (asks || strstr(function, "RetainAllocationHandle")) &&
           (result == INVALID_VALUE || result == NOT_INITIALIZED || result == DEINITIALIZED || result == NO_CONTEXT ||
            result == NOT_FOUND || result == DESTROYED || result == NOT_SUPPORTED);
}

static void note_failure(const struct acct_cupti_call *call, uint64_t bytes) {
    if (is_probe(call->function, *call->result))
        return;
    uint64_t site = acct_cuda_site(call->function, NULL);
    acct_note_error(ACCT_NOTE_CUDA_FAILURE, NULL,
                    &(struct acct_error_fields){.number_count = 4,
                                                .numbers = {site, (unsigned)*call->result, bytes, call->context_id}});
}

/* Whether the name is the function's, with or without a suffix such as _v2. */
static bool is_named(const char *name, const char *function) {
    size_t length = strlen(function);
    return strncmp(name, function, length) == 0 && (!name[length] || name[length] == '_');
}

static bool is_among(const char *name, const char *const *list) {
    while (*list && !is_named(name, *list))
        list++;
    return *list;
}

static bool is_wanted(const char *name) {
    /* These return no error code, or are called several times a launch and only repeat what the next call says. */
    static const char *const silent[] = {"cudaGetErrorString", "cudaGetErrorName", "cudaCreateChannelDesc",
                                         "cudaGetDevice",      "cuCtxGetDevice",   "cuCtxGetCurrent",
                                         "cuGetErrorString",   "cuGetErrorName",   "cuGetProcAddress",
                                         "cuKernelGetName",    "cuFuncGetName",    NULL};
    /* libgomp calls these for every directive, and prints their failures itself. */
    static const char *const libgomps[] = {"cuLaunchKernel",
                                           "cuMemAlloc",
                                           "cuMemFree",
                                           "cuMemGetAddressRange",
                                           "cuMemcpyHtoD",
                                           "cuMemcpyHtoDAsync",
                                           "cuMemcpyDtoH",
                                           "cuMemcpyDtoHAsync",
                                           "cuStreamAddCallback",
                                           "cuStreamQuery",
                                           "cuStreamWaitEvent",
                                           "cuEventCreate",
                                           "cuEventRecord",
                                           "cuEventDestroy",
                                           "cuFuncGetAttribute",
                                           "cuOccupancyMaxPotentialBlockSize",
                                           NULL};
    bool is_internal = strncmp(name, "__", 2) == 0 && !strstr(name, "Launch");
    return !is_internal && !is_among(name, silent) && !(only_libgomp && is_among(name, libgomps));
}

static void listen(enum acct_cupti_domain domain) {
    for (uint32_t id = 1; id < MOST_IDS; id++) {
        const char *name = acct_cupti_callback_name(domain, id);
        for (size_t i = 0; name && i < ACCT_COUNT(functions); i++)
            if (is_named(name, functions[i].name))
                by_id[id] = &functions[i];
        if (name && is_wanted(name))
            acct_cupti_enable(domain, id, true);
    }
}

static void on_runtime_call(const struct acct_cupti_call *call) {
    if (ACCT_RARELY(only_libgomp) && atomic_exchange(&only_libgomp, false))
        listen(ACCT_CUPTI_DRIVER);
    if (!call->returned) {
        self.runtime_depth++;
        self.refused_bytes = 0;
        return;
    }
    self.runtime_depth -= self.runtime_depth > 0; /* The call that initialized CUDA began before we listened. */
    if (call->result && *call->result && !self.runtime_depth)
        note_failure(call, self.refused_bytes);
}

static void on_driver_call(const struct function *function, const struct acct_cupti_call *call) {
    if (call->returned && call->result && *call->result) {
        self.refused_bytes = function ? bytes_of(function, call) : 0;
        if (!self.runtime_depth)
            note_failure(call, self.refused_bytes);
        return;
    }
    /* The operation says what the OpenACC runtime does inside it. */
    if (!function || acct_open_operation())
        return;
    if (call->returned)
        note_call(function->action, function, call);
    else if (function->blocks)
        note_call(BLOCK, function, call);
}

static void on_callback(enum acct_cupti_domain domain, uint32_t id, const void *data) {
    if (domain == ACCT_CUPTI_RUNTIME)
        on_runtime_call(data);
    else if (domain == ACCT_CUPTI_DRIVER)
        on_driver_call(id < MOST_IDS ? by_id[id] : NULL, data);
}

static void start(const char *problem) {
    acct_note_cupti(problem);
    if (!problem) {
        only_libgomp = acct_inside_call && acct_runtime() == ACCT_RUNTIME_GCC;
        listen(ACCT_CUPTI_DRIVER);
        listen(ACCT_CUPTI_RUNTIME);
    }
}

__attribute__((constructor)) static void join(void) {
    static struct acct_cupti_client client = {.start = start, .callback = on_callback};
    acct_cupti_join(&client);
}
