/* The return addresses on this thread's stack. */
#pragma once

#include "common.h"

enum { ACCT_MAX_BACKTRACE = 48 };

struct acct_backtrace {
    size_t count;
    uintptr_t addresses[ACCT_MAX_BACKTRACE];
};

/*
 * Innermost first, without the collector's own frames. An instruction that a signal interrupted is given plus 1, as if
 * it were a call.
 */
void acct_backtrace(struct acct_backtrace *trace);
