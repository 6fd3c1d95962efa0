/* What is known of the recorded process. */
#pragma once

#include "run.h"

struct acct_process {
    atomic_uint generation;
    struct acct_run run;
    char program[PATH_MAX];
    bool leads_rank; /* it is the first process of its rank, such as a wrapper script, and so outlasts the others */
    bool
        watches_errors; /* the collector stands in front of libc, as it must to see messages and to hide its handlers */
};

extern struct acct_process acct_process;

/* Safe to repeat. Another library's constructor may use OpenACC before ours has run. */
void acct_process_start(void);

/* Sets an environment variable that has no value yet. */
void acct_set_default(const char *name, const char *value);

/* Like pthread_atfork, but the handlers stay during exit, when another thread or a destructor may still fork. */
void acct_at_fork(void (*prepare)(void), void (*in_parent)(void), void (*in_child)(void));

/* Changes when what a thread remembers of code addresses or of its device may no longer hold. */
ACCT_INLINE unsigned acct_cache_generation(void) {
    return atomic_load_explicit(&acct_process.generation, memory_order_relaxed);
}

ACCT_INLINE void acct_invalidate_caches(void) {
    acct_process.generation++;
}
