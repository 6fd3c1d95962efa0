/*
 * Counts over the regions of acct.h, and over OpenACC constructs. Counters are read last at a beginning and first at an
 * end, so that a region holds as little as can be of our work.
 */
#include "../core/message.h"
#include "../core/observer.h"
#include "../openacc/call.h"
#include "counter_threads.h"

#include <errno.h>
#include <math.h>

static void say_once(atomic_bool *said, const char *message) {
    if (!atomic_exchange(said, true))
        acct_say("%s", message);
}

static void copy_name(char *copy, size_t size, const char *name) {
    size_t length = 0;
    for (; name && name[length] && length < size - 1; length++)
        copy[length] = name[length];
    copy[length] = '\0';
}

static void begin_region(struct acct_counted_thread *thread, const char *name, const void *caller) {
    static atomic_bool said;
    if (thread->depth++ >= ACCT_MAX_REGION_DEPTH) {
        say_once(&said, "regions that nest more than 32 deep are not counted; is an acct_region_end missing?");
        return;
    }
    struct acct_region *region = &thread->regions[thread->depth - 1];
    copy_name(region->name, sizeof region->name, name);
    region->caller = (uintptr_t)caller;
    region->first_expectation = thread->expectation_count;
    acct_counted_read(thread, &region->start);
}

/* A second expectation of a counter replaces the first. */
static void expect(struct acct_counted_thread *thread, const char *counter, double count) {
    static atomic_bool said;
    unsigned slot = thread->depth ? thread->regions[thread->depth - 1].first_expectation : 0;
    while (slot < thread->expectation_count &&
           strncmp(thread->expectations[slot].counter, counter, ACCT_MAX_COUNTER_NAME - 1))
        slot++;
    if (slot == ACCT_MAX_EXPECTATIONS || !isfinite(count) || count < 0) {
        say_once(&said, "an acct_expect is ignored: its count is negative or no number, or 64 are open already");
        return;
    }
    copy_name(thread->expectations[slot].counter, ACCT_MAX_COUNTER_NAME, counter);
    thread->expectations[slot].count = count;
    thread->expectation_count += slot == thread->expectation_count;
}

/* Runs a statement with `thread` set, if this thread is counted. */
#define WITH_THREAD(statement) \
    do { \
        int saved_errno = errno; \
        struct acct_counted_thread *thread = acct_counted_enter(); \
        if (thread) { \
            statement; \
            acct_counted_leave(thread); \
        } \
        errno = saved_errno; \
    } while (0)

ACCT_EXPORT void acct_collect_region_begin(const char *name, const void *caller) {
    WITH_THREAD(begin_region(thread, name, caller));
}

static void end_innermost(struct acct_counted_thread *thread) {
    static atomic_bool said;
    struct acct_reading now;
    acct_counted_read(thread, &now);
    if (thread->depth)
        acct_end_region(thread, &now, true);
    else
        say_once(&said, "an acct_region_end is ignored: no region is open on its thread");
}

ACCT_EXPORT void acct_collect_region_end(const void *caller) {
    (void)caller;
    WITH_THREAD(end_innermost(thread));
}

ACCT_EXPORT void acct_collect_expect(const char *counter, double count, const void *caller) {
    (void)caller;
    WITH_THREAD(if (counter && thread->depth <= ACCT_MAX_REGION_DEPTH) expect(thread, counter, count));
}

static void begin_construct(struct acct_counted_thread *thread) {
    thread->in_construct = true;
    acct_counted_read(thread, &thread->construct);
}

static void end_construct(struct acct_counted_thread *thread) {
    struct acct_reading now;
    acct_counted_read(thread, &now);
    acct_note_pass(
        &(struct acct_pass){.kind = ACCT_PASS_CONSTRUCT, .thread = thread, .start = &thread->construct, .end = &now});
    thread->in_construct = false;
    thread->passes++;
}

static bool is_construct(const struct acct_call *call) {
    return !call || call->entry <= ACCT_ENTRY_GOACC_DECLARE;
}

static void on_begin(const struct acct_call *call, int event) {
    (void)event;
    if (is_construct(call))
        WITH_THREAD(begin_construct(thread));
}

static void on_end(const struct acct_call *call, int event) {
    (void)event;
    if (is_construct(call))
        WITH_THREAD(if (thread->in_construct) end_construct(thread));
}

/* After the constructor of counting.c, which is linked before this file. */
__attribute__((constructor)) static void observe(void) {
    static struct acct_observer observer = {.begin = on_begin, .end = on_end};
    if (acct_counter_count)
        acct_observe(&observer);
}
