#include "lock.h"

#include "common.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

enum { PATIENCE_S = 2 };

/*
 * A fork holds only the gate. It goes on to take malloc's locks, one of which a thread may hold whose signal handler
 * now needs ours, if only to exit. So nobody waits at the gate for long.
 */
static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER, mutex = PTHREAD_MUTEX_INITIALIZER;

struct hold {
    sigset_t signals;
    int cancel_state, saved_errno;
    bool has_gate;
};

static struct hold holder;

/* Apart, since another library's fork handler may need the lock. */
static ACCT_THREAD_LOCAL struct hold for_fork;

void acct_lock(void) {
    struct hold self = {.saved_errno = errno};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &self.signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &self.cancel_state);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_S;
    self.has_gate = !for_fork.has_gate && pthread_mutex_timedlock(&gate, &deadline) == 0;
    pthread_mutex_lock(&mutex);
    holder = self;
}

static void release(struct hold *hold, int error) {
    struct hold held = *hold;
    hold->has_gate = false;
    if (held.has_gate)
        pthread_mutex_unlock(&gate);
    pthread_setcancelstate(held.cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &held.signals, NULL);
    errno = error;
}

void acct_unlock(void) {
    struct hold self = holder;
    pthread_mutex_unlock(&mutex);
    release(&self, self.saved_errno);
}

void acct_lock_for_fork(void) {
    acct_lock();
    for_fork = holder;
    pthread_mutex_unlock(&mutex);
}

void acct_unlock_in_parent(void) {
    release(&for_fork, errno);
}

void acct_unlock_in_child(void) {
    gate = mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    for_fork.has_gate = false;
    release(&for_fork, for_fork.saved_errno);
}
