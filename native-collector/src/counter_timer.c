#include "counter_timer.h"

#include "counter_threads.h"
#include "interval.h"
#include "message.h"
#include "run.h"

#include <signal.h>
#include <time.h>

enum { NS_PER_S = 1000000000 };

uint64_t acct_interval_ns;

void acct_interval_parse(void) {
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

void acct_timer_start(void) {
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
