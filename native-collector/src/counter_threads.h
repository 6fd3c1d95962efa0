/* Each thread's counters and open regions, from its start to its end. */
#pragma once

#include "counter_notes.h"
#include "papi_events.h"
#include "perf_events.h"

enum { ACCT_MAX_REGION_DEPTH = 32, ACCT_MAX_REGION_NAME = 128, ACCT_MAX_EXPECTATIONS = 64 };

struct acct_region {
    char name[ACCT_MAX_REGION_NAME];
    uintptr_t caller;
    unsigned first_expectation;
    struct acct_reading start;
};

struct acct_counted {
    uint32_t tid;
    bool busy; /* in the middle of a reading, which a signal handler must leave alone */
    bool in_construct;
    unsigned depth, expectation_count;
    uint64_t passes, kernels;
    struct acct_counted *next;
    const char *problems[ACCT_MAX_COUNTERS];
    double gpu_sums[ACCT_MAX_COUNTERS];
    struct acct_scheduling scheduling_at_start;
    struct acct_perf_thread perf;
    struct acct_papi_thread papi;
    struct acct_reading birth, last_interval, construct;
    struct acct_region regions[ACCT_MAX_REGION_DEPTH];
    struct acct_expectation expectations[ACCT_MAX_EXPECTATIONS];
};

/* This thread, marked busy, with its counters running; null if nothing is counted. errno is the caller's to keep. */
struct acct_counted *acct_counted_enter(void);
void acct_counted_leave(struct acct_counted *thread);

void acct_counted_read(struct acct_counted *thread, struct acct_reading *reading);

/* Notes an interval for every thread. False if none is left. */
bool acct_counted_note_intervals(void);

/* Starts a thread of the collector's own, which is not counted. */
int acct_create_uncounted(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument);
