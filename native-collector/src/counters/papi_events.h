/* Counts PAPI's presets and native events with libpapi, which is found at run time. */
#pragma once

#include "counters.h"

#include <pthread.h>

enum { ACCT_MAX_PAPI_SETS = 4 };

/* The events of one of PAPI's components. */
struct acct_papi_set {
    int handle, component;
    uint8_t size, members[ACCT_MAX_COUNTERS];
};

struct acct_papi_thread {
    unsigned set_count;
    struct acct_papi_set sets[ACCT_MAX_PAPI_SETS];
    bool shared; /* other threads may read it */
    pthread_mutex_t lock;
};

/* Loads PAPI if any counter needs it, and looks those up. */
void acct_papi_load(void);

/* Starts counting on this thread. A shared set is slower to read, since PAPI then asks the kernel. */
void acct_papi_open(struct acct_papi_thread *papi, bool shared, const char **problems);

void acct_papi_read(struct acct_papi_thread *papi, bool own_thread, struct acct_total *totals, const char **problems);

/* On the thread that opened it. */
void acct_papi_close(struct acct_papi_thread *papi);

void acct_papi_after_fork(void);
