/* Lets the optional parts of the collector act at the edges of operations, threads and the process. */
#pragma once

#include "common.h"

struct acct_call;

/* Any function may be null. All may write notes, and must keep errno. */
struct acct_observer {
    /* Inside a top-level operation, at its edges. `call` is null for a callback, and `event` is then its start event.
     */
    void (*begin)(const struct acct_call *call, int event);
    void (*end)(const struct acct_call *call, int event);
    /* When a thread that has recorded something ends before the process does. */
    void (*thread_end)(void);
    void (*after_fork_in_child)(void);
    void (*process_end)(int exit_status);
    struct acct_observer *next;
};

extern struct acct_observer *acct_observers;

/* Whether any has a `begin` or an `end`. */
extern bool acct_operations_observed;

/* For good; the observer must be static. Leave `begin` and `end` out unless needed: they cost every operation. */
void acct_observe(struct acct_observer *observer);

#define ACCT_NOTIFY(function, ...) \
    do { \
        for (struct acct_observer *each = __atomic_load_n(&acct_observers, __ATOMIC_ACQUIRE); each; each = each->next) \
            if (each->function) \
                each->function(__VA_ARGS__); \
    } while (0)
