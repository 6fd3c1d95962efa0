/*
 * What one thread touches in a segment: a kernel, or host code between two notes. Only the first read and the first
 * write of a byte count, and no read after a write, so memory follows the data and not the number of accesses.
 */
#pragma once

#include "exact.h"

enum { ACCT_KNOWN_FOOTPRINTS = 16384 };

struct acct_segment_state {
    struct acct_tracker tracker;
    uintptr_t kernel_frame; /* the stack below this is the kernel's own */
    bool lost;              /* memory ran out */

    struct acct_index page_index;
    struct acct_array pages, shadow_blocks;
    size_t shadows_used;

    struct acct_index site_index;
    struct acct_array sites, ranges;
    uint32_t stream_sites[ACCT_STREAMS];
    struct {
        uint64_t hash[2], id_plus_1, count;
    } footprints[ACCT_KNOWN_FOOTPRINTS];
};

/* shadow.c */

void acct_segment_touch(struct acct_segment_state *state, uintptr_t address, size_t size, enum acct_mode mode,
                        uintptr_t code);
/* Keeps the reads of these bytes out of the segment, and the writes too if `mode` is ACCT_WRITE. */
void acct_segment_ignore(struct acct_segment_state *state, uintptr_t address, size_t size, enum acct_mode mode);
/* Closes the ranges, and adds to them what the scatterers have marked. Returns whether anything was touched. */
bool acct_segment_close(struct acct_segment_state *state);
void acct_shadows_clear(struct acct_segment_state *state);

/* ranges.c */

/* Adds bytes to an instruction's footprint. `size` is that of the whole access. Returns the instruction's site if it
 * has turned out to scatter, else 0. */
size_t acct_ranges_add(struct acct_segment_state *state, uintptr_t address, size_t bytes, size_t size,
                       enum acct_mode mode, uintptr_t code);
void acct_ranges_append(struct acct_segment_state *state, size_t site, uintptr_t address, size_t bytes);
void acct_ranges_close(struct acct_segment_state *state);
/* These two are for closed ranges. */
void acct_ranges_note(struct acct_segment_state *state, enum acct_segment segment);
void acct_ranges_watch(struct acct_segment_state *state);
void acct_ranges_clear(struct acct_segment_state *state);
