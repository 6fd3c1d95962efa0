#include "../core/process.h"
#include "exact.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

struct range {
    uintptr_t start, end;
};

/* In order, with gaps between them. */
static struct acct_array watched;

/* acct_lock costs two system calls, and this is taken for every malloc. */
static bool locked;
static ACCT_THREAD_LOCAL bool holding;

/* False in a signal handler that has interrupted the holder. */
static bool lock(void) {
    if (holding)
        return false;
    holding = true;
    while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE))
        sched_yield();
    return true;
}

static void unlock(void) {
    __atomic_clear(&locked, __ATOMIC_RELEASE);
    holding = false;
}

static void lock_for_fork(void) {
    lock();
}

/* The index of the first range that ends after the address. */
static size_t first_after(uintptr_t address) {
    const struct range *ranges = watched.items;
    size_t low = 0, high = watched.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ranges[middle].end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static size_t first_from(size_t index, uintptr_t address) {
    const struct range *ranges = watched.items;
    while (index < watched.count && ranges[index].start < address)
        index++;
    return index;
}

static void replace(size_t from, size_t to, const struct range *with, size_t count) {
    if (!acct_array_reserve(&watched, watched.count + count, sizeof *with))
        return;
    struct range *ranges = watched.items;
    if (from + count != to)
        memmove(ranges + from + count, ranges + to, (watched.count - to) * sizeof *ranges);
    memcpy(ranges + from, with, count * sizeof *ranges);
    watched.count += count - (to - from);
}

void acct_watch(uintptr_t start, uintptr_t end) {
    static bool prepared;
    if (!__atomic_test_and_set(&prepared, __ATOMIC_RELAXED))
        acct_at_fork(lock_for_fork, unlock, unlock);
    if (!start || start >= end || !lock())
        return;
    const struct range *ranges = watched.items;
    size_t from = first_after(start - 1), to = first_from(from, end + 1);
    struct range joined = {start, end};
    if (from < to && ranges[from].start < start)
        joined.start = ranges[from].start;
    if (from < to && ranges[to - 1].end > end)
        joined.end = ranges[to - 1].end;
    replace(from, to, &joined, 1);
    unlock();
}

bool acct_unwatch(uintptr_t start, uintptr_t end) {
    if (!lock())
        return false;
    const struct range *ranges = watched.items;
    size_t from = first_after(start), to = first_from(from, end), count = 0;
    if (from < to) {
        struct range rest[2];
        if (ranges[from].start < start)
            rest[count++] = (struct range){ranges[from].start, start};
        if (ranges[to - 1].end > end)
            rest[count++] = (struct range){end, ranges[to - 1].end};
        replace(from, to, rest, count);
    }
    unlock();
    return from < to;
}

bool acct_watched(uintptr_t *start, uintptr_t *end) {
    if (*start >= *end || !lock())
        return false;
    const struct range *ranges = watched.items;
    size_t index = first_after(*start);
    bool found = index < watched.count && ranges[index].start < *end;
    if (found && ranges[index].start > *start)
        *start = ranges[index].start;
    if (found && ranges[index].end < *end)
        *end = ranges[index].end;
    unlock();
    return found;
}
