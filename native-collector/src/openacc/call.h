/* A call of one of the runtime's entry points. */
#pragma once

#include "../core/format.h"
#include "../core/real.h"

enum { ACCT_GOMP_SYNC = -2, ACCT_MAX_WAITS = 32, ACCT_MAX_MAPS = 4096 };

struct acct_maps {
    size_t count;
    void **addresses;
    size_t *sizes;
    unsigned short *kinds;
};

struct acct_call {
    enum acct_entry entry;
    bool host_fallback;
    int async;
    uint16_t wait_count, argument_count;
    uintptr_t caller, kernel;
    const int *waits;
    const intptr_t *arguments;
    struct acct_maps maps;
};
