/* What each thread needs to record. Only its own thread touches it, but for the place, which the lock guards. */
#pragma once

#include "buffer.h"
#include "caller.h"
#include "file.h"
#include "intern.h"
#include "module.h"
#include "process.h"

enum { ACCT_MAX_MODULES = 256, ACCT_MAX_KEY = 16384, ACCT_MAX_PAYLOAD = 131072 };

/* An operation that has begun and not ended. */
struct acct_operation {
    bool is_callback;
    int kind; /* an acct_entry, or a callback's start event */
    uintptr_t caller;
};

struct acct_device {
    bool known;
    int type, number;
};

struct acct_thread {
    uint8_t *next, *limit; /* in the open chunk; both null if there is none */
    uint64_t last_ticks;
    uint32_t sites_length; /* how much of the open chunk a reader needs to see all its sites and notes */
    bool site_is_new;      /* its first shape, which the reader takes as its example, is still to come */
    unsigned generation;
    bool busy;           /* in the middle of a record, which a signal handler must not add to */
    bool chunk_full;     /* a record did not fit, so later ones may refer to something undefined */
    atomic_bool exiting; /* nobody will seal its chunk later */
    bool in_use;
    bool inherited; /* from the parent of a fork, in the middle of a record */
    uint32_t depth, module_count;
    struct acct_open_chunk place;
    struct acct_device device;
    struct acct_thread *older;
    struct acct_operation open[ACCT_MAX_DEPTH];
    struct acct_module_range modules[ACCT_MAX_MODULES];
    struct acct_stack_mark stacks[ACCT_CACHED_STACKS];
    uint64_t key[ACCT_MAX_KEY];
    uint8_t payload[ACCT_MAX_PAYLOAD];
    uint8_t module_payload[2 * PATH_MAX + 256];
    char module_path[2 * PATH_MAX];
    struct acct_table sites, shapes;
};

extern ACCT_THREAD_LOCAL struct acct_thread *acct_self;

struct acct_thread *acct_thread_prepare(void);

ACCT_INLINE void acct_thread_set_busy(struct acct_thread *thread, bool busy) {
    atomic_signal_fence(memory_order_seq_cst);
    thread->busy = busy;
    atomic_signal_fence(memory_order_seq_cst);
}

ACCT_INLINE bool acct_thread_is_ready(const struct acct_thread *thread) {
    return thread && !thread->busy && thread->generation == acct_cache_generation();
}

/* This thread, marked busy; null if it cannot record now. */
ACCT_INLINE struct acct_thread *acct_thread_enter(void) {
    struct acct_thread *thread = acct_self;
    if (ACCT_RARELY(!acct_thread_is_ready(thread)))
        return acct_thread_prepare();
    acct_thread_set_busy(thread, true);
    return thread;
}

/* Seals the open chunk and opens a larger one, in which nothing is defined. False if the recording has stopped. */
bool acct_thread_next_chunk(struct acct_thread *thread);

/* For a thread that is exiting. */
void acct_thread_seal(struct acct_thread *thread);

/* Counts an operation that cannot be recorded, so that the reader reports a loss. */
void acct_leave_out(void);

/* Needs room for it. */
void acct_write_general(struct acct_thread *thread, enum acct_record type, const struct acct_buffer *fields);

/* A record counts once the chunk's length covers it, so a kill never shows half of one. */
ACCT_INLINE void acct_commit(struct acct_thread *thread, uint8_t *end) {
    struct acct_chunk *chunk = thread->place.chunk;
    thread->next = end;
    __atomic_store_n(&chunk->used, (uint64_t)(end - (uint8_t *)(chunk + 1)), __ATOMIC_RELEASE);
}
