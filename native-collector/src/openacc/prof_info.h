/* The OpenACC profiling interface. Vendors' headers disagree on names and sizes, so none of them is included. */
#pragma once

#include "../core/common.h"
#include "../core/format.h"

#define ACCT_UNKNOWN INT64_MIN

enum acct_event {
    ACCT_EVENT_INIT_START = 1,
    ACCT_EVENT_RUNTIME_SHUTDOWN = 5,
    ACCT_EVENT_CREATE = 6,
    ACCT_EVENT_FREE = 9,
    ACCT_EVENT_LAUNCH_START = 18,
    ACCT_EVENT_UPLOAD_START = 20,
    ACCT_EVENT_DOWNLOAD_START = 22,
    ACCT_EVENT_WAIT_START = 24,
    ACCT_EVENT_WAIT_END = 25,
};

/* The runtime's own values. What it did not fill in is ACCT_UNKNOWN or null. */
struct acct_callback {
    int event;
    int64_t device_type, device_number, async;
    const char *file, *function;
    int64_t line, end_line, parent_construct;
    bool implicit;
    enum acct_detail detail;
    const char *name; /* of the variable or the kernel */
    int64_t bytes, host_address, device_address;
};

static inline bool acct_is_point_event(int event) {
    return event >= ACCT_EVENT_RUNTIME_SHUTDOWN && event <= ACCT_EVENT_FREE;
}

/* An end event's number is its start's plus 1. */
static inline bool acct_is_end_event(int event) {
    return !acct_is_point_event(event) && event % 2 == (event > ACCT_EVENT_FREE);
}

struct acct_callback acct_decode_callback(enum acct_runtime runtime, const void *prof_info, const void *event_info);

/* For a libgomp that is linked into the executable, and so has no name. */
bool acct_looks_like_libgomp(const void *prof_info);
