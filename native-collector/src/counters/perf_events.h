/* Counts with the kernel's perf_event interface, a thread at a time. */
#pragma once

#include "perf_names.h"

/* Events that are read with one call, and so are counted over the very same time. */
struct acct_perf_group {
    uint8_t size, members[ACCT_MAX_COUNTERS];
    bool in_user_space; /* all members have a page, and the CPU can read them */
};

struct acct_perf_thread {
    unsigned group_count;
    struct acct_perf_group groups[ACCT_MAX_COUNTERS];
    int fds[ACCT_MAX_COUNTERS];
    uint64_t ids[ACCT_MAX_COUNTERS];
    struct perf_event_mmap_page *pages[ACCT_MAX_COUNTERS];
};

/* Starts counting on this thread. `problems` gets a reason for each counter that fails. */
void acct_perf_open(struct acct_perf_thread *perf, const char **problems);

void acct_perf_read(struct acct_perf_thread *perf, bool own_thread, struct acct_total *totals, const char **problems);

/* The child of a fork has the descriptors, but not the pages. */
void acct_perf_close(struct acct_perf_thread *perf, bool has_pages);
