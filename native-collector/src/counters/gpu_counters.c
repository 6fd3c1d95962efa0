#include "gpu_counters.h"

#include "../core/clock.h"
#include "../core/message.h"
#include "../cuda/cupti.h"
#include "counter_threads.h"
#include "gpu_profiler.h"

#define OPERATION(name) "smsp__sass_thread_inst_executed_op_" name "_pred_on.sum"
/* A fused multiply-add is two operations, so it is named twice. */
#define FLOPS(type) OPERATION(type "add"), OPERATION(type "mul"), OPERATION(type "fma"), OPERATION(type "fma")

enum { MAX_TERMS = 8, CONTEXT_DESTROY_STARTING = 2 };

/* Each is the sum of its metrics. */
static const struct {
    const char *name, *unit, *metrics[MAX_TERMS];
} short_names[] = {
    {"gpu-flops", NULL, {FLOPS("d"), FLOPS("f")}},
    {"gpu-flops-dp", NULL, {FLOPS("d")}},
    {"gpu-flops-sp", NULL, {FLOPS("f")}},
    {"gpu-fma", NULL, {OPERATION("dfma"), OPERATION("ffma")}},
    {"gpu-bytes", "bytes", {"dram__bytes_read.sum", "dram__bytes_write.sum"}},
    {"gpu-bytes-read", "bytes", {"dram__bytes_read.sum"}},
    {"gpu-bytes-written", "bytes", {"dram__bytes_write.sum"}},
};

static struct acct_gpu_metrics metrics;
static struct {
    unsigned count;
    uint8_t metrics[MAX_TERMS];
} terms[ACCT_MAX_COUNTERS];

static const char *_Atomic failure;
static atomic_bool has_counted;

/* Held from a launch's entry to its return: the profiler takes one kernel at a time. */
static pthread_mutex_t launch_lock = PTHREAD_MUTEX_INITIALIZER;
static ACCT_THREAD_LOCAL struct acct_gpu_session *session;
static ACCT_THREAD_LOCAL uint64_t launch_ticks;

static void add_term(unsigned index, const char *name) {
    unsigned metric = 0;
    while (metric < metrics.count && strcmp(metrics.names[metric], name) != 0)
        metric++;
    metrics.names[metric] = name;
    metrics.count += metric == metrics.count;
    terms[index].metrics[terms[index].count++] = (uint8_t)metric;
}

static const char *problem_of(unsigned index) {
    for (unsigned term = 0; term < terms[index].count; term++)
        if (metrics.unknown[terms[index].metrics[term]])
            return "CUPTI has no such metric for this GPU; `ncu --query-metrics` lists them, and most need .sum added";
    return failure ? failure : has_counted ? NULL : "no kernel ran on an NVIDIA GPU; build the program for one";
}

bool acct_gpu_declare(unsigned index) {
    struct acct_counter *counter = &acct_counters[index];
    for (size_t i = 0; i < ACCT_COUNT(short_names); i++) {
        if (strcmp(counter->name, short_names[i].name) != 0)
            continue;
        counter->unit = short_names[i].unit;
        for (unsigned term = 0; term < MAX_TERMS && short_names[i].metrics[term]; term++)
            add_term(index, short_names[i].metrics[term]);
    }
    if (!terms[index].count && strstr(counter->name, "__") && !strchr(counter->name, ':')) {
        const char *last_part = strrchr(counter->name, '.');
        counter->is_level = !last_part || strcmp(last_part, ".sum") != 0;
        add_term(index, counter->name);
    }
    counter->gpu_problem = problem_of;
    if (terms[index].count)
        counter->scope = ACCT_SCOPE_GPU;
    return terms[index].count;
}

static void fail(const char *problem) {
    if (problem && !atomic_exchange(&failure, problem))
        acct_say("GPU kernels are not counted: %s", problem);
}

static void note_kernel(const char *name, const double *values) {
    struct acct_counted_thread *thread = acct_counted_enter();
    if (!thread)
        return;
    struct acct_reading start = {.ticks = launch_ticks}, end = {.ticks = acct_ticks(), .kernels = 1};
    for (unsigned i = 0; i < acct_counter_count; i++) {
        for (unsigned term = 0; term < terms[i].count; term++)
            end.totals[i].real += values[terms[i].metrics[term]];
        thread->gpu_sums[i] += end.totals[i].real;
    }
    thread->kernels++;
    has_counted = true;
    acct_note_pass(
        &(struct acct_pass){.kind = ACCT_PASS_KERNEL, .thread = thread, .name = name, .start = &start, .end = &end});
    acct_counted_leave(thread);
}

static void before_launch(const struct acct_cupti_call *call) {
    static atomic_bool said;
    if (failure || session || !call->context)
        return;
    pthread_mutex_lock(&launch_lock);
    fail(acct_gpu_begin(call->context, &metrics, &session));
    if (!session)
        pthread_mutex_unlock(&launch_lock);
    else if (!atomic_exchange(&said, true))
        acct_say("GPU counters run kernels one at a time, so this run's times mean little");
    launch_ticks = acct_ticks();
}

static void after_launch(const struct acct_cupti_call *call) {
    if (!session)
        return;
    double values[ACCT_MAX_GPU_METRICS] = {0};
    bool ran = false;
    const char *problem = acct_gpu_end(session, &metrics, values, &ran);
    session = NULL;
    pthread_mutex_unlock(&launch_lock);
    fail(problem);
    if (ran && !problem)
        note_kernel(call->kernel, values);
}

static bool starts_with(const char *text, const char *start) {
    return text && strncmp(text, start, strlen(start)) == 0;
}

static bool is_launch(const char *function) {
    return starts_with(function, "cuLaunchKernel") || starts_with(function, "cuLaunchCooperativeKernel");
}

static bool is_graph_launch(const char *function) {
    return starts_with(function, "cuGraphLaunch");
}

static void on_callback(enum acct_cupti_domain domain, uint32_t id, const void *data) {
    const struct acct_cupti_call *call = data;
    if (domain == ACCT_CUPTI_RESOURCE && id == CONTEXT_DESTROY_STARTING) {
        pthread_mutex_lock(&launch_lock);
        acct_gpu_forget(*(void *const *)data);
        pthread_mutex_unlock(&launch_lock);
    } else if (domain == ACCT_CUPTI_DRIVER && is_launch(call->function)) {
        (call->returned ? after_launch : before_launch)(call);
    } else if (domain == ACCT_CUPTI_DRIVER && is_graph_launch(call->function)) {
        fail("the program launches CUDA graphs, whose kernels acct cannot count; turn graphs off");
    }
}

static void on_start(const char *problem) {
    fail(problem);
    const char *function;
    for (uint32_t id = 1; !problem && (function = acct_cupti_callback_name(ACCT_CUPTI_DRIVER, id)); id++)
        if (is_launch(function) || is_graph_launch(function))
            acct_cupti_enable(ACCT_CUPTI_DRIVER, id, true);
    acct_cupti_enable(ACCT_CUPTI_RESOURCE, CONTEXT_DESTROY_STARTING, true);
}

void acct_gpu_counters_start(void) {
    static struct acct_cupti_client client = {.start = on_start, .callback = on_callback};
    if (metrics.count)
        acct_cupti_join(&client);
}

/* For acct-locate. */
ACCT_EXPORT void *acct_gpu_counters_function(const char *name) {
    return acct_cupti_function(name);
}
