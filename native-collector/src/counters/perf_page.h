/* Reads a counter without a system call, by the protocol that linux/perf_event.h gives for an event's page. */
#pragma once

#include "counters.h"

#include <linux/perf_event.h>

/* False if the event is not on the CPU now, or the kernel does not allow it. The two functions are instructions. */
ACCT_INLINE bool acct_perf_read_page(const volatile struct perf_event_mmap_page *page,
                                     uint64_t (*read_counter)(uint32_t), uint64_t (*read_cycles)(void),
                                     struct acct_total *total) {
    uint32_t sequence;
    do {
        sequence = page->lock;
        atomic_signal_fence(memory_order_seq_cst);
        uint32_t index = page->index;
        if (!index || !page->cap_user_rdpmc || !page->cap_user_time)
            return false;
        /* The page's times are those of its last update. */
        uint64_t cycles = read_cycles(), multiplier = page->time_mult;
        unsigned shift = page->time_shift, unused_bits = 64 - page->pmc_width;
        uint64_t since = page->time_offset + (cycles >> shift) * multiplier +
                         ((cycles & (((uint64_t)1 << shift) - 1)) * multiplier >> shift);
        total->enabled_ns = page->time_enabled + since;
        total->running_ns = page->time_running + since;
        /* Without the sign, the count is off by the counter's width. */
        int64_t signed_count = (int64_t)(read_counter(index - 1) << unused_bits) >> unused_bits;
        total->whole = (uint64_t)page->offset + (uint64_t)signed_count;
        atomic_signal_fence(memory_order_seq_cst);
    } while (page->lock != sequence);
    return true;
}
