/*
 * What one thread touches in a stretch: a kernel, or host code between two notes. Only the first read and the first
 * write of a byte count, and no read after a write, so memory follows the data and not the number of accesses.
 */
#pragma once

#include "accesses.h"

enum { ACCT_KNOWN_FOOTPRINTS = 16384 };

/* A table from a word to a number above 0, which is emptied in time proportional to its entries. */
struct acct_index {
    struct acct_array slots, keys;
    size_t mask;
};

struct acct_stretch_state {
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

/* accesses_shadow.c */

/* The key's position among the keys, from 1, which is added if need be; 0 if memory ran out. */
size_t acct_index_of(struct acct_index *index, uint64_t key, bool *added);
void acct_index_clear(struct acct_index *index);

void acct_stretch_touch(struct acct_stretch_state *state, uintptr_t address, size_t size, enum acct_mode mode,
                        uintptr_t code);
/* Keeps the reads of these bytes out of the stretch, and the writes too if `mode` is ACCT_WRITE. */
void acct_stretch_ignore(struct acct_stretch_state *state, uintptr_t address, size_t size, enum acct_mode mode);
/* Adds what the scatterers have marked to their ranges. */
void acct_shadows_collect(struct acct_stretch_state *state);
void acct_shadows_clear(struct acct_stretch_state *state);

/* accesses_ranges.c */

/* Adds bytes to an instruction's footprint. `size` is that of the whole access. Returns the instruction's site if it
 * has turned out to scatter, else 0. */
size_t acct_ranges_add(struct acct_stretch_state *state, uintptr_t address, size_t bytes, size_t size,
                       enum acct_mode mode, uintptr_t code);
void acct_ranges_append(struct acct_stretch_state *state, size_t site, uintptr_t address, size_t bytes);
/* Whether anything was touched. */
bool acct_ranges_close(struct acct_stretch_state *state);
/* These two are for closed ranges. */
void acct_ranges_note(struct acct_stretch_state *state, enum acct_stretch stretch);
void acct_ranges_watch(struct acct_stretch_state *state);
void acct_ranges_clear(struct acct_stretch_state *state);
