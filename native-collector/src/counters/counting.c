/* Starts the counters that ACCT_COUNTERS names, and a thread that reads them all every ACCT_INTERVAL. */
#include "../core/message.h"
#include "../core/process.h"
#include "counter_threads.h"
#include "gpu_counters.h"
#include "interval.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

enum { NS_PER_S = 1000000000 };

#define EXPLAINED "ACCT_COUNTERS_EXPLAINED"

/* Commas between slashes belong to the name, as in cpu/event=0xc0,umask=1/. */
static size_t name_length(const char *list) {
    bool in_slashes = false;
    size_t length = 0;
    for (; list[length] && (in_slashes || !strchr(", ", list[length])); length++)
        in_slashes ^= list[length] == '/';
    return length;
}

static void add(const char *name, size_t length) {
    if (acct_counter_count == ACCT_MAX_COUNTERS || length >= ACCT_MAX_COUNTER_NAME) {
        acct_say("%.*s is left out: the limits are %d counters, and names of %d characters", (int)length, name,
                 ACCT_MAX_COUNTERS, ACCT_MAX_COUNTER_NAME - 1);
        return;
    }
    struct acct_counter *counter = &acct_counters[acct_counter_count];
    *counter = (struct acct_counter){.scope = ACCT_SCOPE_THREAD};
    memcpy(counter->name, name, length);
    for (struct acct_counter *earlier = acct_counters; earlier < counter; earlier++)
        if (strcmp(earlier->name, counter->name) == 0)
            return;
    counter->source = acct_perf_declare(acct_counter_count)  ? ACCT_FROM_PERF
                      : acct_gpu_declare(acct_counter_count) ? ACCT_FROM_GPU
                                                             : ACCT_FROM_PAPI;
    acct_counter_count++;
}

static void parse_counters(void) {
    const char *list = acct_getenv("ACCT_COUNTERS");
    if (!list && acct_getenv("ACCT_INTERVAL"))
        list = "task-clock";
    while (list && *list) {
        size_t length = name_length(list);
        if (length)
            add(list, length);
        list += length ? length : 1;
    }
}

static void parse_interval(void) {
    const char *text = acct_getenv("ACCT_INTERVAL");
    if (!text)
        return;
    acct_interval_ns = acct_interval_of(text);
    if (!acct_interval_ns)
        acct_say("ignoring ACCT_INTERVAL=%s: " ACCT_INTERVAL_ADVICE, text);
}

static void *tick(void *unused) {
    struct timespec next;
    do {
        clock_gettime(CLOCK_MONOTONIC, &next);
        /* On a grid, so that intervals neither drift nor crowd after a delay. */
        uint64_t ns =
            (((uint64_t)next.tv_sec * NS_PER_S + (uint64_t)next.tv_nsec) / acct_interval_ns + 1) * acct_interval_ns;
        next = (struct timespec){(time_t)(ns / NS_PER_S), (long)(ns % NS_PER_S)};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
    } while (acct_counted_note_intervals()); /* A process lasts as long as any thread, so this one must end too. */
    return unused;
}

static void start_timer(void) {
    if (!acct_interval_ns)
        return;
    /* The program's signals are for the program's threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t timer;
    if (acct_create_uncounted(&timer, NULL, tick, NULL) == 0)
        pthread_detach(timer);
    else
        acct_say("--interval is ignored: no thread could be started for it");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* Before the run and not after it, but once for all ranks and children. */
static void explain_problems(const struct acct_counted_thread *self) {
    for (unsigned i = 0; i < acct_counter_count; i++) {
        struct acct_counter *counter = &acct_counters[i];
        if (self && self->problems[i])
            counter->problem = self->problems[i];
        if (counter->problem && acct_process.run.rank <= 0 && !acct_getenv(EXPLAINED))
            acct_say("%s will not be counted: %s", counter->name, counter->problem);
    }
    acct_set_default(EXPLAINED, "1");
}

__attribute__((constructor)) static void start_counting(void) {
    int saved_errno = errno;
    parse_counters();
    if (acct_counter_count) {
        acct_process_start();
        parse_interval();
        acct_machine_describe();
        acct_papi_load();
        acct_gpu_counters_start();
        explain_problems(acct_counted_start());
        start_timer();
    }
    errno = saved_errno;
}
