/* The return addresses on this thread's stack. */
#pragma once

#include "../core/stack_mark.h"

enum { ACCT_MAX_BACKTRACE = 48 };

struct acct_backtrace {
    size_t count;
    size_t interrupted; /* the index of the outermost frame that a signal interrupted; 0 if there is none */
    uintptr_t addresses[ACCT_MAX_BACKTRACE];
};

/*
 * Innermost first, without the collector's own frames. An instruction that a signal interrupted is given plus 1, as if
 * it were a call.
 */
void acct_backtrace(struct acct_backtrace *trace);

/* The same, and marks the frames above the address `base`. False if they cannot be known again. */
bool acct_marked_backtrace(struct acct_backtrace *trace, struct acct_stack_mark *mark, uintptr_t base);
