/* Takes CUPTI's buffers of timed kernels and copies, and writes them as notes. */
#pragma once

#include "../core/common.h"

/* The leading fields of CUPTI's activity records, which its versions share. testdata/device/abi.c checks them. */
enum acct_activity_kind {
    ACCT_ACTIVITY_COPY = 1,
    ACCT_ACTIVITY_FILL = 2,
    ACCT_ACTIVITY_KERNEL = 10,
    ACCT_ACTIVITY_PEER_COPY = 22,
};

struct acct_activity_kernel {
    uint32_t kind, unused[3];
    uint64_t start, end, completed;
    uint32_t device, context, stream, grid[3], block[3], memory[4], correlation;
    int64_t grid_id;
    const char *name;
};

/* A fill has its value in place of the four kinds and flags. */
struct acct_activity_copy {
    uint32_t kind;
    uint8_t direction, source_memory, target_memory, flags;
    uint64_t bytes, start, end;
    uint32_t device, context, stream, correlation;
    uint32_t unused[3], peer_correlation;
};

/* Asks CUPTI to time kernels and copies; returns why it does not, or null. */
const char *acct_activity_start(void);

/* Writes the records that CUPTI has handed over so far. */
void acct_activity_drain(void);
