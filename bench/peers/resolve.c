/* The little of the collector that its entry points need when a peer stands behind them. */
#include "real.h"

#include <dlfcn.h>

struct acct_process acct_process;

void acct_real_resolve(struct acct_real *real) {
    real->address = dlsym(RTLD_NEXT, real->name);
    real->valid_in = acct_cache_generation() + 1;
}
