#include "thread.h"

#include "lock.h"
#include "observer.h"
#include "sleep.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FIRST_CHUNK = 16384, CHUNKS_PER_TRIAL = 16, MOST_LATE_SEALS = 16 };

ACCT_THREAD_LOCAL struct acct_thread *acct_self;

/* Outlives acct_self, since a destructor that runs after ours may still use OpenACC. */
static ACCT_THREAD_LOCAL struct { uint32_t number, chunks; } history;

/* In the child of a fork. To ask libgomp again would take a lock that another of the parent's threads may have held. */
static ACCT_THREAD_LOCAL struct acct_device inherited_device;

static struct acct_thread *newest;
static uint32_t numbered_threads, late_seals;
static pthread_key_t exit_key;
static bool has_exit_key, finished;
static pid_t owner;

static void start(void);

static void forget_definitions(struct acct_thread *thread) {
    thread->module_count = 0;
    acct_table_clear(&thread->sites);
    acct_table_clear(&thread->shapes);
}

void acct_write_general(struct acct_thread *thread, enum acct_record type, const struct acct_buffer *fields) {
    size_t size = (size_t)(fields->next - fields->start);
    uint8_t *next = acct_varint(acct_varint(thread->next, type << 2 | ACCT_HEAD_GENERAL), size);
    memcpy(next, fields->start, size);
    acct_commit(thread, next + size);
    if (type != ACCT_RECORD_SHAPE || thread->site_is_new)
        thread->sites_length = (uint32_t)thread->place.chunk->used;
    thread->site_is_new = type == ACCT_RECORD_CALL_SITE || type == ACCT_RECORD_CALLBACK_SITE;
}

/* Ends a chunk, in the room that is kept for this. */
static void write_summary(struct acct_thread *thread) {
    uint8_t bytes[sizeof(uint32_t) + sizeof(uint64_t)];
    memcpy(bytes, &thread->sites_length, sizeof(uint32_t));
    memcpy(bytes + sizeof(uint32_t), &(uint64_t){ACCT_SUMMARY_MAGIC}, sizeof(uint64_t));
    acct_write_general(thread, ACCT_RECORD_SUMMARY, &(struct acct_buffer){bytes, bytes + sizeof bytes, NULL, false});
}

/* Needs the lock. */
static void seal(struct acct_thread *thread) {
    if (thread->place.chunk && thread->next)
        write_summary(thread);
    acct_file_seal_chunk(&thread->place);
    thread->next = thread->limit = NULL;
    forget_definitions(thread);
}

static struct acct_thread *find_or_allocate(void) {
    for (struct acct_thread *thread = newest; thread; thread = thread->older)
        if (!thread->in_use)
            return thread;
    struct acct_thread *thread = acct_allocate(sizeof *thread, 0);
    if (!thread) {
        acct_file_stop(ACCT_STOP_NO_MEMORY);
        return NULL;
    }
    madvise(thread, sizeof *thread, MADV_NOHUGEPAGE); /* Most of it is never touched. */
    thread->place.spool_slot = newest ? newest->place.spool_slot + 1 : 1;
    thread->older = newest;
    return newest = thread;
}

static void attach(void) {
    start();
    acct_lock();
    struct acct_thread *thread = acct_self ? NULL : find_or_allocate();
    if (thread) {
        thread->in_use = true;
        thread->busy = false;
        thread->exiting = finished;
        thread->depth = 0;
        acct_self = thread;
        if (has_exit_key)
            pthread_setspecific(exit_key, thread);
    }
    acct_unlock();
}

struct acct_thread *acct_thread_prepare(void) {
    unsigned generation = acct_cache_generation();
    if (!acct_self && !acct_file_stopped())
        attach();
    struct acct_thread *thread = acct_self;
    if (!thread || thread->busy || acct_file_stopped())
        return NULL;
    acct_thread_set_busy(thread, true);
    thread->generation = generation;
    thread->device = inherited_device;
    inherited_device.known = false;
    forget_definitions(thread);
    return thread;
}

static uint32_t capacity_of(uint32_t index) {
    return index < 6 ? (uint32_t)FIRST_CHUNK << index : ACCT_MAX_CHUNK;
}

bool acct_thread_next_chunk(struct acct_thread *thread) {
    acct_lock();
    if (thread->inherited) {
        acct_unlock();
        return false;
    }
    seal(thread);
    if (!history.chunks)
        history.number = numbered_threads++;
    struct acct_chunk header = {.thread = history.number,
                                .index = history.chunks,
                                .capacity = capacity_of(history.chunks),
                                .depth = thread->depth,
                                .system_thread = (uint32_t)syscall(SYS_gettid)};
    history.chunks++;
    bool opened = acct_file_open_chunk(&thread->place, header);
    if (opened) {
        struct acct_chunk *chunk = thread->place.chunk;
        thread->next = (uint8_t *)(chunk + 1);
        thread->limit = (uint8_t *)chunk + header.capacity - ACCT_SUMMARY_SIZE;
        thread->sites_length = 0;
        thread->last_ticks = chunk->ticks;
        thread->chunk_full = false;
        if (header.index % CHUNKS_PER_TRIAL == 0) /* The program's calls may have begun to repeat. */
            thread->shapes.overflowed = false;
    }
    acct_unlock();
    return opened;
}

void acct_thread_seal(struct acct_thread *thread) {
    acct_lock();
    if (!thread->inherited)
        seal(thread);
    /* A chunk for each record is slow enough for a timer's handler to starve the exit. A mapped file needs no seal. */
    if (++late_seals >= MOST_LATE_SEALS && !acct_file_is_spooled())
        thread->exiting = false;
    acct_unlock();
}

void acct_leave_out(void) {
    start();
    acct_lock();
    acct_file_leave_out();
    acct_unlock();
}

static void detach(void *value) {
    struct acct_thread *thread = value;
    ACCT_NOTIFY(thread_end);
    acct_lock();
    seal(thread);
    thread->in_use = thread->device.known = false;
    acct_self = NULL;
    acct_unlock();
}

static void finish(int exit_status, void *unused) {
    (void)unused;
    if (getpid() != owner) /* A child of vfork shares our memory. */
        return;
    ACCT_NOTIFY(process_end, exit_status);
    acct_lock();
    finished = true;
    for (struct acct_thread *thread = newest; thread; thread = thread->older)
        thread->exiting = acct_file_is_spooled();
    /* A thread reads that flag without a fence. If it has just missed it, its last record is still on its way. */
    if (acct_file_is_spooled() && newest && newest->older)
        acct_sleep_briefly();
    for (struct acct_thread *thread = newest; thread; thread = thread->older) {
        if (thread != acct_self || thread->busy) {
            acct_file_checkpoint(&thread->place);
        } else {
            seal(thread);
            thread->exiting = true;
        }
    }
    acct_file_finish(exit_status);
    acct_unlock();
}

/*
 * The child starts afresh. The parent's windows go, since they would keep its file locked. If a signal handler forked,
 * the code that it interrupted may yet finish a record, which must reach neither file.
 */
static void after_fork_in_child(void) {
    owner = getpid();
    acct_process.leads_rank = false;
    for (struct acct_thread *thread = newest; thread; thread = thread->older) {
        thread->inherited = true;
        (thread == acct_self ? acct_window_detach : acct_window_unmap)(&thread->place.window);
    }
    if (has_exit_key)
        pthread_setspecific(exit_key, NULL);
    if (acct_self && acct_self->generation == acct_cache_generation())
        inherited_device = acct_self->device;
    acct_self = newest = NULL;
    numbered_threads = history.chunks = late_seals = 0;
    finished = false;
    acct_file_after_fork();
    acct_unlock_in_child();
    ACCT_NOTIFY(after_fork_in_child);
}

static void start_once(void) {
    int saved_errno = errno;
    acct_process_start();
    owner = getpid();
    has_exit_key = pthread_key_create(&exit_key, detach) == 0;
    acct_at_fork(acct_lock_for_fork, acct_unlock_in_parent, after_fork_in_child);
    /* Registered before main, it runs after the program's own handlers and destructors. */
    on_exit(finish, NULL);
    errno = saved_errno;
}

/* Another library's constructor may use OpenACC before this one has run. */
__attribute__((constructor)) static void start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
}

ACCT_NEXT(_exit)

ACCT_EXPORT void _exit(int status) {
    finish(status, NULL);
    if (next__exit())
        next__exit()(status);
    for (;;)
        syscall(SYS_exit_group, status);
}

ACCT_EXPORT void _Exit(int status) {
    _exit(status);
}
