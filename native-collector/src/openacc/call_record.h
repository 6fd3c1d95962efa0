/* Records a call of one of the runtime's entry points. */
#pragma once

#include "call.h"

/* For an observer's `begin`: has libgomp run another function in the place of the call's kernel. */
ACCT_INLINE void acct_replace_kernel(const struct acct_call *call, void (*function)(void *)) {
    ((struct acct_call *)call)->kernel = (uintptr_t)function;
}

/* libgomp calls its own entry points through the PLT; only the outermost call is the program's. */
extern ACCT_THREAD_LOCAL bool acct_inside_call;

void acct_call_nested(enum acct_entry entry, uintptr_t caller);

/* Whether a call is not to be recorded. One that the program itself made, as from a signal handler, counts as lost. */
ACCT_INLINE bool acct_is_nested(enum acct_entry entry, uintptr_t caller, const struct acct_real *real) {
    if (!acct_inside_call)
        return false;
    if (ACCT_RARELY(caller < real->start || caller >= real->end))
        acct_call_nested(entry, caller);
    return true;
}

/* Call these around the real function, and only if it is not nested. Both keep errno. */
void acct_call_begin(const struct acct_call *call, struct acct_real *real);
void acct_call_end(const struct acct_call *call, int64_t result);
