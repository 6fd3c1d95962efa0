/* The counters that ACCT_COUNTERS names, and what a reading of them holds. */
#pragma once

#include "../core/common.h"

enum { ACCT_MAX_COUNTERS = 32, ACCT_MAX_COUNTER_NAME = 128 };

enum acct_counter_source { ACCT_FROM_PERF, ACCT_FROM_PAPI, ACCT_FROM_GPU };

/* Stored as Counter.Scope. */
enum acct_counter_scope { ACCT_SCOPE_UNKNOWN, ACCT_SCOPE_THREAD, ACCT_SCOPE_GPU = 4 };
/* Stored as Counter.Mode. */
enum acct_counter_mode { ACCT_MODE_UNKNOWN, ACCT_MODE_USER, ACCT_MODE_KERNEL, ACCT_MODE_ALL };

struct acct_counter {
    char name[ACCT_MAX_COUNTER_NAME];
    const char *unit;
    enum acct_counter_source source;
    enum acct_counter_scope scope;
    enum acct_counter_mode mode;
    bool is_level;                              /* it cannot be added up */
    const char *problem;                        /* why no thread can count it, with the remedy */
    const char *(*gpu_problem)(unsigned index); /* why it has no value so far; null if it has */
};

/* One counter's total since its thread began. */
struct acct_total {
    union {
        uint64_t whole;
        double real; /* from the GPU */
    };
    uint64_t enabled_ns, running_ns; /* from perf_event */
};

struct acct_reading {
    uint64_t ticks, passes, kernels;
    struct acct_total totals[ACCT_MAX_COUNTERS];
};

extern struct acct_counter acct_counters[ACCT_MAX_COUNTERS];
extern unsigned acct_counter_count;

/* How often all threads are read; 0 for never. */
extern uint64_t acct_interval_ns;

/* Text that lasts as long as the process. */
__attribute__((format(printf, 1, 2))) const char *acct_counter_problem(const char *format, ...);

/* The start of a small file, without a last newline; false if it cannot be read. */
bool acct_read_text(const char *path, char *text, size_t size);
