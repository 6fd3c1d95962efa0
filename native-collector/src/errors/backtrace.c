#include "backtrace.h"

#include "../core/loader.h"

/* The linker's marks for the start of this library and the end of its code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden"))), __etext[] __attribute__((visibility("hidden")));

struct walk {
    struct acct_backtrace *trace;
    size_t limit;
    struct acct_stack_mark *mark; /* null once a frame could not be marked */
};

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument) {
    struct walk *walk = argument;
    struct acct_backtrace *trace = walk->trace;
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    if (interrupted)
        trace->interrupted = trace->count;
    if (!address)
        return _URC_END_OF_STACK;
    if (walk->mark && !acct_mark_frame(walk->mark, context, address))
        walk->mark = NULL;
    if (address < (uintptr_t)__ehdr_start || address > (uintptr_t)__etext)
        trace->addresses[trace->count++] = address + (interrupted != 0);
    return trace->count < walk->limit ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool unwind(struct walk walk) {
    walk.trace->count = walk.trace->interrupted = 0;
    acct_walk_stack(add_frame, &walk);
    return walk.mark && walk.mark->count;
}

void acct_backtrace(struct acct_backtrace *trace) {
    unwind((struct walk){trace, ACCT_MAX_BACKTRACE, NULL});
}

bool acct_marked_backtrace(struct acct_backtrace *trace, struct acct_stack_mark *mark, uintptr_t base) {
    if (mark) {
        mark->base = base;
        mark->count = 0;
    }
    return unwind((struct walk){trace, ACCT_MAX_BACKTRACE, mark});
}

/* For the Fortran module, which cannot ask for its own return address. */
ACCT_EXPORT const void *acct_collect_caller(void) {
    struct acct_backtrace trace;
    unwind((struct walk){&trace, 2, NULL});
    return trace.count == 2 ? (const void *)trace.addresses[1] : NULL;
}
