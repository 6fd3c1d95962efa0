#include "lock.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static struct holder {
    sigset_t signals;
    int cancel_state, saved_errno;
} holder;

void acct_lock(void) {
    struct holder self = {.saved_errno = errno};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &self.signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &self.cancel_state);
    pthread_mutex_lock(&mutex);
    holder = self;
}

void acct_unlock(void) {
    struct holder self = holder;
    pthread_mutex_unlock(&mutex);
    pthread_setcancelstate(self.cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &self.signals, NULL);
    errno = self.saved_errno;
}
