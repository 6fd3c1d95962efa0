#include "counter_threads.h"

#include "../core/clock.h"
#include "../core/observer.h"

#include <errno.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

static ACCT_THREAD_LOCAL struct acct_counted_thread *self;
static ACCT_THREAD_LOCAL bool attached, holds_list;

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static struct acct_counted_thread *threads;
static pthread_key_t exit_key;
static atomic_bool counting;

static void lock_list(void) {
    holds_list = true;
    pthread_mutex_lock(&list_lock);
}

static void unlock_list(void) {
    pthread_mutex_unlock(&list_lock);
    holds_list = false;
}

void acct_counted_read(struct acct_counted_thread *thread, struct acct_reading *reading) {
    reading->passes = thread->passes;
    reading->kernels = thread->kernels;
    reading->ticks = acct_ticks();
    if (thread->papi.set_count)
        acct_papi_read(&thread->papi, thread == self, reading->totals, thread->problems);
    acct_perf_read(&thread->perf, thread == self, reading->totals, thread->problems);
    for (unsigned i = 0; i < acct_counter_count; i++)
        if (acct_counters[i].source == ACCT_FROM_GPU)
            reading->totals[i].real = thread->gpu_sums[i];
}

static void attach(void) {
    attached = true;
    /* Populated, so that the first region counts no page faults of ours. */
    struct acct_counted_thread *thread = acct_allocate(sizeof *thread, MAP_POPULATE);
    if (!thread)
        return;
    thread->tid = (uint32_t)syscall(SYS_gettid);
    thread->scheduling_at_start = acct_scheduling_of(thread->tid);
    acct_papi_open(&thread->papi, acct_interval_ns, thread->problems);
    acct_perf_open(&thread->perf, thread->problems);
    pthread_setspecific(exit_key, thread);
    self = thread;
    acct_counted_read(thread, &thread->birth);
    thread->last_interval = thread->birth;
    lock_list();
    thread->next = threads;
    threads = thread;
    unlock_list();
}

struct acct_counted_thread *acct_counted_enter(void) {
    if (!counting)
        return NULL;
    if (ACCT_RARELY(!attached))
        attach();
    if (!self || self->busy)
        return NULL;
    self->busy = true;
    atomic_signal_fence(memory_order_seq_cst);
    return self;
}

void acct_counted_leave(struct acct_counted_thread *thread) {
    atomic_signal_fence(memory_order_seq_cst);
    thread->busy = false;
}

void acct_end_region(struct acct_counted_thread *thread, const struct acct_reading *now, bool finished) {
    if (--thread->depth >= ACCT_MAX_REGION_DEPTH)
        return;
    const struct acct_region *region = &thread->regions[thread->depth];
    acct_note_pass(
        &(struct acct_pass){.kind = ACCT_PASS_REGION,
                            .thread = thread,
                            .name = region->name,
                            .caller = region->caller,
                            .start = &region->start,
                            .end = now,
                            .expectations = thread->expectations + region->first_expectation,
                            .expectation_count = finished ? thread->expectation_count - region->first_expectation : 0});
    thread->expectation_count = region->first_expectation;
    thread->passes++;
}

/* These need the list's lock. */
static void note_interval(struct acct_counted_thread *thread, const struct acct_reading *now) {
    acct_note_pass(&(struct acct_pass){.kind = ACCT_PASS_INTERVAL,
                                       .thread = thread,
                                       .of_another = thread != self,
                                       .start = &thread->last_interval,
                                       .end = now});
    thread->last_interval = *now;
}

static void note_life(struct acct_counted_thread *thread) {
    struct acct_reading now;
    acct_counted_read(thread, &now);
    struct acct_scheduling since = thread->scheduling_at_start, scheduling = acct_scheduling_of(thread->tid);
    scheduling.switches -= scheduling.switches < 0 ? 0 : since.switches;
    scheduling.migrations -= scheduling.migrations < 0 ? 0 : since.migrations;
    if (acct_interval_ns)
        note_interval(thread, &now);
    bool own = thread == self;
    while (own && thread->depth)
        acct_end_region(thread, &now, false);
    acct_note_pass(&(struct acct_pass){.kind = ACCT_PASS_THREAD,
                                       .thread = thread,
                                       .of_another = !own,
                                       .start = &thread->birth,
                                       .end = &now,
                                       .scheduling = &scheduling,
                                       .expectations = thread->expectations,
                                       .expectation_count = own ? thread->expectation_count : 0});
}

bool acct_counted_note_intervals(void) {
    lock_list();
    for (struct acct_counted_thread *thread = threads; thread && counting; thread = thread->next) {
        struct acct_reading now;
        acct_counted_read(thread, &now);
        note_interval(thread, &now);
    }
    bool any = threads && counting;
    unlock_list();
    return any;
}

static void end_thread(void *value) {
    struct acct_counted_thread *thread = value, **link = &threads;
    thread->busy = true;
    lock_list();
    while (*link != thread)
        link = &(*link)->next;
    *link = thread->next;
    if (counting)
        note_life(thread);
    unlock_list();
    acct_perf_close(&thread->perf, true);
    acct_papi_close(&thread->papi);
    self = NULL;
    munmap(thread, sizeof *thread);
}

static void end_process(int exit_status) {
    (void)exit_status;
    /* A signal handler may end the process in the middle of a reading. */
    if (holds_list || (self && self->busy))
        return;
    int saved_errno = errno;
    lock_list();
    if (atomic_exchange(&counting, false))
        for (struct acct_counted_thread *thread = threads; thread; thread = thread->next)
            note_life(thread);
    unlock_list();
    errno = saved_errno;
}

/* The child counts from its first region or construct. Most children only call exec. */
static void after_fork_in_child(void) {
    int saved_errno = errno;
    list_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    for (struct acct_counted_thread *thread = threads; thread; thread = thread->next)
        acct_perf_close(&thread->perf, false);
    threads = self = NULL;
    attached = false;
    pthread_setspecific(exit_key, NULL);
    acct_papi_after_fork();
    acct_counter_notes_after_fork();
    errno = saved_errno;
}

const struct acct_counted_thread *acct_counted_start(void) {
    static struct acct_observer observer = {.after_fork_in_child = after_fork_in_child, .process_end = end_process};
    if (pthread_key_create(&exit_key, end_thread) == 0) {
        attach();
        acct_observe(&observer);
        counting = true;
    }
    return self;
}

ACCT_NEXT(pthread_create)

int acct_create_uncounted(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
    return next_pthread_create() ? next_pthread_create()(thread, attributes, start, argument) : EAGAIN;
}

struct beginning {
    void *(*start)(void *);
    void *argument;
};

static void *begin_thread(void *value) {
    struct beginning beginning = *(struct beginning *)value;
    munmap(value, sizeof beginning);
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    if (!attached)
        attach();
    pthread_setcancelstate(cancel_state, NULL);
    errno = 0;
    return beginning.start(beginning.argument);
}

/* So that threads without a region or construct are counted too. An allocator may call this, hence no malloc. */
ACCT_EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                               void *argument) {
    struct beginning *beginning = counting ? acct_allocate(sizeof *beginning, 0) : NULL;
    if (!beginning)
        return acct_create_uncounted(thread, attributes, start, argument);
    *beginning = (struct beginning){start, argument};
    int error = acct_create_uncounted(thread, attributes, begin_thread, beginning);
    if (error)
        munmap(beginning, sizeof *beginning);
    return error;
}
