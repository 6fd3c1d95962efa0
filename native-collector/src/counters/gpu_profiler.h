/* CUPTI's range profiler, for one kernel at a time. Calls must not overlap. Functions return a problem, or null. */
#pragma once

#include "counters.h"

/* The short names bring 8 metrics between them. */
enum { ACCT_MAX_GPU_METRICS = ACCT_MAX_COUNTERS + 8 };

struct acct_gpu_metrics {
    unsigned count;
    const char *names[ACCT_MAX_GPU_METRICS];
    bool unknown[ACCT_MAX_GPU_METRICS]; /* to a GPU that was used */
};

struct acct_gpu_session;

/* Counts the next kernel of the current context. `*session` stays null if there is nothing to count. */
const char *acct_gpu_begin(void *context, struct acct_gpu_metrics *metrics, struct acct_gpu_session **session);

/* `*ran` is false if the launch failed, or was only captured for a graph. */
const char *acct_gpu_end(struct acct_gpu_session *session, const struct acct_gpu_metrics *metrics, double *values,
                         bool *ran);

/* Call before a context is destroyed. */
void acct_gpu_forget(void *context);
