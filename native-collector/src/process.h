/* The start and the end of the recorded process. */
#pragma once

#include "run.h"

#include <stdatomic.h>

struct acct_process {
    atomic_uint generation;
    struct acct_run run;
    char program[PATH_MAX];
};

extern struct acct_process acct_process;

/* Safe to repeat. Another library's constructor may use OpenACC before ours has run. */
void acct_process_start(void);

/* Changes when what a thread remembers of code addresses or of its device may no longer hold. */
ACCT_INLINE unsigned acct_cache_generation(void) {
    return atomic_load_explicit(&acct_process.generation, memory_order_relaxed);
}

ACCT_INLINE void acct_invalidate_caches(void) {
    acct_process.generation++;
}
