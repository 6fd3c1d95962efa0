/* The little of the collector that its entry points need when a peer stands behind them. */
#include "openacc/call_record.h"

#include <dlfcn.h>

struct acct_process acct_process;

void acct_real_resolve(struct acct_real *real) {
    real->address = dlsym(RTLD_NEXT, real->name);
    real->end = UINTPTR_MAX;
    real->valid_in = acct_cache_generation() + 1;
}

void acct_call_nested(enum acct_entry entry, uintptr_t caller) {
    (void)entry, (void)caller;
}
