/* What a thread has counted, and the notes of it; docs/counters.md gives the fields. */
#pragma once

#include "counter_machine.h"
#include "papi_events.h"
#include "perf_events.h"

/* Stored as Pass.Kind. */
enum acct_pass_kind { ACCT_PASS_REGION, ACCT_PASS_CONSTRUCT, ACCT_PASS_KERNEL, ACCT_PASS_INTERVAL, ACCT_PASS_THREAD };

struct acct_expectation {
    char counter[ACCT_MAX_COUNTER_NAME];
    double count;
};

enum { ACCT_MAX_REGION_DEPTH = 32, ACCT_MAX_REGION_NAME = 128, ACCT_MAX_EXPECTATIONS = 64 };

struct acct_region {
    char name[ACCT_MAX_REGION_NAME];
    uintptr_t caller;
    unsigned first_expectation;
    struct acct_reading start;
};

struct acct_counted_thread {
    uint32_t tid;
    bool busy; /* in the middle of a reading, which a signal handler must leave alone */
    bool in_construct;
    unsigned depth, expectation_count;
    uint64_t passes, kernels;
    struct acct_counted_thread *next;
    const char *problems[ACCT_MAX_COUNTERS];
    double gpu_sums[ACCT_MAX_COUNTERS];
    struct acct_scheduling scheduling_at_start;
    struct acct_perf_thread perf;
    struct acct_papi_thread papi;
    struct acct_reading birth, last_interval, construct;
    struct acct_region regions[ACCT_MAX_REGION_DEPTH];
    struct acct_expectation expectations[ACCT_MAX_EXPECTATIONS];
};

struct acct_pass {
    enum acct_pass_kind kind;
    const struct acct_counted_thread *thread;
    bool of_another; /* not of the thread that writes it */
    const char *name;
    uintptr_t caller;
    const struct acct_reading *start, *end;
    const struct acct_scheduling *scheduling;
    const struct acct_expectation *expectations;
    unsigned expectation_count;
};

void acct_note_pass(const struct acct_pass *pass);

void acct_counter_notes_after_fork(void);
