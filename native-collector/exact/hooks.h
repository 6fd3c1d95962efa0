/* Each executable and library gets its own hidden copy of the hooks, so that calling one is a plain call. */
#pragma once

#include "tracker.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* Null if the program runs without the collector. */
extern const struct acct_exact *acct_collector;

void acct_hook_access(const volatile void *address, size_t size, enum acct_mode mode, uintptr_t code);

/* Returns the block. */
void *acct_hook_allocated(void *block, size_t size);
