/*
 * A call as a list of words: its form, its two code addresses, and then its values, which are the queue, the waits,
 * the arguments, and each map's address, size and kind.
 */
#pragma once

#include "../core/record.h"
#include "call.h"

enum { ACCT_SITE_WORDS = 3, ACCT_MAP_FIRSTPRIVATE_INT = 13 };

/*
 * In the form of a shape that stands for all of a site's calls, where these do not repeat. Its key is the site's words,
 * and the values of the last call follow. The bit below tells a callback.
 */
enum { ACCT_FORM_VARIES = 1 << 17 };

ACCT_INLINE size_t acct_recorded_maps(const struct acct_call *call) {
    return call->maps.count < ACCT_MAX_MAPS ? call->maps.count : ACCT_MAX_MAPS;
}

ACCT_INLINE size_t acct_value_count(const struct acct_call *call) {
    return 1u + call->wait_count + call->argument_count + 3 * acct_recorded_maps(call);
}

/* For one kind the slot holds the variable's value, which is the program's data. */
ACCT_INLINE uint64_t acct_map_address(const struct acct_maps *maps, size_t i) {
    return (maps->kinds[i] & 0xff) == ACCT_MAP_FIRSTPRIVATE_INT ? 0 : (uintptr_t)maps->addresses[i];
}

/* Calls of one form have as many values of each sort. */
ACCT_INLINE uint64_t acct_form(const struct acct_call *call) {
    return call->entry | (uint64_t)call->host_fallback << 8 | (uint64_t)call->wait_count << 18 |
           (uint64_t)call->argument_count << 26 | (uint64_t)call->maps.count << 32;
}

/* The optimizer can merge the calls of two data directives, but each keeps its own static list of kinds. */
ACCT_INLINE uintptr_t acct_clause_table(const struct acct_call *call) {
    bool mergeable = call->entry >= ACCT_ENTRY_GOACC_ENTER_DATA && call->entry <= ACCT_ENTRY_GOACC_UPDATE;
    return mergeable ? (uintptr_t)call->maps.kinds : 0;
}

/* Hands each value in turn to a function that is inlined. */
ACCT_INLINE void acct_each_value(const struct acct_call *call, void (*take)(void *state, uint64_t value), void *state) {
    take(state, (uint64_t)call->async);
    for (size_t i = 0, count = call->wait_count; i < count; i++)
        take(state, (uint64_t)call->waits[i]);
    for (size_t i = 0, count = call->argument_count; i < count; i++)
        take(state, (uint64_t)call->arguments[i]);
    const struct acct_maps maps = call->maps;
    for (size_t i = 0, count = acct_recorded_maps(call); i < count; i++) {
        take(state, acct_map_address(&maps, i));
        take(state, maps.sizes[i]);
        take(state, maps.kinds[i]);
    }
}

/* What the begin record of a shape that varies may take. */
ACCT_INLINE size_t acct_varied_room(const struct acct_call *call) {
    return ACCT_OPERATION_ROOM + (ACCT_MAX_VARINT + 1) * acct_value_count(call);
}

/* Finds or defines the call's shape, in a chunk with room to begin it. Null if the recording has stopped. */
struct acct_interned *acct_shape_of(struct acct_thread *thread, const struct acct_call *call, struct acct_real *real);
