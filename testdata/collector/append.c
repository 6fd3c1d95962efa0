/* Linked with the collector's objects: appends records of an unknown type from a signal handler, at any moment. */
#include "core/record.h"

#include <signal.h>
#include <sys/time.h>

static volatile sig_atomic_t appended, saw_open_wait;

static void encode(struct acct_thread *thread, struct acct_buffer *fields, const void *size) {
    static const char filler[ACCT_MAX_PAYLOAD];
    acct_put_code(thread, fields, (uintptr_t)encode);
    acct_put_bytes(fields, filler, (size_t)size);
}

static void on_timer(int number) {
    const struct acct_operation *open = acct_open_operation();
    saw_open_wait |= open && open->kind == ACCT_ENTRY_GOACC_WAIT;
    appended += acct_append(1000, encode, (void *)(long)number);
}

int main(void) {
    if (!acct_append(1000, encode, (void *)100000) || acct_append(1000, encode, (void *)ACCT_MAX_PAYLOAD))
        return 1;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
    for (int i = 0; appended < 100 || !saw_open_wait; i++) {
#pragma acc wait(i)
    }
    return 0;
}
