/* Finds where the program called the runtime that is now calling us. */
#pragma once

#include "common.h"

enum { ACCT_CACHED_STACKS = 128, ACCT_CACHED_FRAMES = 15 };

/* Where the return addresses lay on a stack that was unwound, up to and including the program's. */
struct acct_stack {
    uintptr_t base, length;
    struct {
        uintptr_t slot, return_address;
    } frames[ACCT_CACHED_FRAMES];
};

/*
 * The first return address outside the collector and the runtime, or 0. The hint only spreads the cache. The runtime's
 * function marks its library, whatever that is called.
 */
uintptr_t acct_find_caller(struct acct_stack cache[ACCT_CACHED_STACKS], uint64_t hint, uintptr_t runtime_function);
