#include "backtrace.h"

#include <unwind.h>

/* The linker's marks for the start of this library and the end of its code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden"))), __etext[] __attribute__((visibility("hidden")));

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument) {
    struct acct_backtrace *trace = argument;
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    if (address && (address < (uintptr_t)__ehdr_start || address > (uintptr_t)__etext))
        trace->addresses[trace->count++] = address + (interrupted != 0);
    return trace->count < ACCT_MAX_BACKTRACE ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void acct_backtrace(struct acct_backtrace *trace) {
    trace->count = 0;
    _Unwind_Backtrace(add_frame, trace);
}

static _Unwind_Reason_Code add_two_frames(struct _Unwind_Context *context, void *argument) {
    add_frame(context, argument);
    return ((struct acct_backtrace *)argument)->count < 2 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* For the Fortran module, which cannot ask for its own return address. */
ACCT_EXPORT const void *acct_collect_caller(void) {
    struct acct_backtrace trace;
    trace.count = 0;
    _Unwind_Backtrace(add_two_frames, &trace);
    return trace.count == 2 ? (const void *)trace.addresses[1] : NULL;
}
