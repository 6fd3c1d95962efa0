/* Knows a stack again at a small part of the cost of unwinding it. */
#pragma once

#include "common.h"

#include <unwind.h>

/* Where the return addresses lay above `base`. */
struct acct_stack_mark {
    uintptr_t base;
    size_t count;
    struct acct_marked_frame {
        uintptr_t slot, address;
    } frames[56];
};

__attribute__((no_sanitize_address)) static inline bool acct_frame_is_there(struct acct_marked_frame frame) {
    return *(const uintptr_t *)frame.slot == frame.address;
}

/* On x86-64 a call leaves its return address just below the caller's stack pointer. Elsewhere this fails. */
static inline bool acct_mark_frame(struct acct_stack_mark *mark, struct _Unwind_Context *context, uintptr_t address) {
    struct acct_marked_frame frame = {_Unwind_GetCFA(context) - sizeof address, address};
    if (frame.slot <= mark->base)
        return true;
    if (!ACCT_SHORTCUTS || mark->count == ACCT_COUNT(mark->frames) || !acct_frame_is_there(frame))
        return false;
    mark->frames[mark->count++] = frame;
    return true;
}

/* The same return address in the same slot means the same frame, and so the same place for the next slot. */
static inline bool acct_is_same_stack(const struct acct_stack_mark *mark, uintptr_t base) {
    if (mark->base != base)
        return false;
    for (size_t i = 0; i < mark->count; i++)
        if (!acct_frame_is_there(mark->frames[i]))
            return false;
    return true;
}
