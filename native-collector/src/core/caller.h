/* Finds where the program called the runtime that is now calling us. */
#pragma once

#include "stack_mark.h"

enum { ACCT_CACHED_STACKS = 128 };

/*
 * The first return address outside the collector and the runtime, or 0. The hint only spreads the cache. The runtime's
 * function marks its library, whatever that is called.
 */
uintptr_t acct_find_caller(struct acct_stack_mark cache[ACCT_CACHED_STACKS], uint64_t hint, uintptr_t runtime_function);
