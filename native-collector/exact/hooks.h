/* Each executable and library gets its own hidden copy of the hooks, so that calling one is a plain call. */
#pragma once

#include "tracker.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* Null if the program runs without the collector. */
extern const struct acct_exact *acct_collector;

void acct_hook_access(const volatile void *address, size_t size, enum acct_mode mode, uintptr_t code);

/* Notes a read of the text and its final zero, but of at most `most` bytes. */
void acct_hook_string(const char *text, size_t most, uintptr_t code);

/* For a hook that cannot always say which bytes are touched. It then sets `taken`. */
#define BLIND_SPOT(variable, description, reads) \
    __attribute__((used, section("acct_exits"), aligned(8))) static struct acct_blind_spot variable = { \
        .only_reads = reads, .name = description}

/* Returns the block. */
void *acct_hook_allocated(void *block, size_t size);
