/* Follows libgomp's current device, which its entry points do not name. */
#pragma once

#include "../core/thread.h"
#include "call.h"

ACCT_INLINE bool acct_changes_device(enum acct_entry entry) {
    return entry >= ACCT_ENTRY_ACC_INIT && entry <= ACCT_ENTRY_ACC_SET_DEVICE_NUM;
}

/* Records the device as it is after the call. */
void acct_note_device(struct acct_thread *thread, const struct acct_call *call);
