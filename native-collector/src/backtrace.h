/* The return addresses on this thread's stack. */
#pragma once

#include "common.h"

enum { ACCT_MAX_BACKTRACE = 48 };

struct acct_backtrace {
    size_t count;
    size_t interrupted; /* the index of the outermost frame that a signal interrupted; 0 if there is none */
    uintptr_t addresses[ACCT_MAX_BACKTRACE];
};

/* Where the return addresses lay on a stack. */
struct acct_stack_mark {
    uintptr_t base;
    size_t count;
    struct {
        uintptr_t slot, address;
    } frames[ACCT_MAX_BACKTRACE + 8];
};

/*
 * Innermost first, without the collector's own frames. An instruction that a signal interrupted is given plus 1, as if
 * it were a call.
 */
void acct_backtrace(struct acct_backtrace *trace);

/* The same, and marks the frames above the address `base`. False if they cannot be known again. */
bool acct_marked_backtrace(struct acct_backtrace *trace, struct acct_stack_mark *mark, uintptr_t base);

/* Whether the stack above `base` is the marked one, at a small part of the cost of unwinding it. */
bool acct_is_same_stack(const struct acct_stack_mark *mark, uintptr_t base);
