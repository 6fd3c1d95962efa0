/* Tells the runtime's calls of its own entry points from those that the program makes inside another. */
#include "call.h"
#include "module.h"
#include "runtime.h"

/* These change no queue and no mapping, and kernels and profiling callbacks may call them. */
static bool is_harmless(enum acct_entry entry) {
    return entry == ACCT_ENTRY_ACC_MALLOC || entry == ACCT_ENTRY_ACC_FREE || entry == ACCT_ENTRY_ACC_DEVICEPTR ||
           entry == ACCT_ENTRY_ACC_IS_PRESENT || entry == ACCT_ENTRY_ACC_GET_NUM_DEVICES ||
           entry == ACCT_ENTRY_ACC_GET_DEVICE_TYPE;
}

void acct_call_nested(enum acct_entry entry, uintptr_t caller) {
    struct acct_module module;
    /* After a tail jump, the runtime's call seems to come from the collector. */
    if (!is_harmless(entry) && !acct_in_collector(caller) &&
        !(acct_module_find(caller, &module) && acct_is_runtime_library(module.name)))
        acct_leave_out();
}
