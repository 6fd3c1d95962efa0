/* Time since the collector started, as cheap ticks and as nanoseconds. The reader maps one to the other. */
#pragma once

#include "common.h"

struct acct_clock {
    bool uses_tsc;
    uint64_t start_ticks, start_ns, start_epoch_ns;
};

struct acct_instant {
    uint64_t ticks, ns;
};

extern struct acct_clock acct_clock;

void acct_clock_start(void);
uint64_t acct_clock_ns(void);
struct acct_instant acct_clock_now(void);

ACCT_INLINE uint64_t acct_ticks(void) {
#ifdef __x86_64__
    if (!ACCT_RARELY(!acct_clock.uses_tsc))
        return __builtin_ia32_rdtsc() - acct_clock.start_ticks;
#endif
    return acct_clock_ns();
}
