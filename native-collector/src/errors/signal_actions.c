#include "signal_actions.h"

#include "../core/lock.h"
#include "../core/observer.h"

#include <errno.h>
#include <unistd.h>

typedef sighandler_t signal_function(int, sighandler_t);

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static acct_handler *ours;
static struct sigaction program_actions[NSIG];
static pid_t owner;

ACCT_NEXT(sigaction)

static bool is_watched(int number) {
    for (size_t i = 0; ours && i < ACCT_COUNT(fatal_signals); i++)
        if (number == fatal_signals[i])
            return true;
    return false;
}

static void stand_in_front(int number, struct sigaction action) {
    program_actions[number] = action;
    if (action.sa_handler == SIG_DFL) {
        action.sa_flags = SA_ONSTACK;
        sigfillset(&action.sa_mask);
    }
    action.sa_flags = (int)((unsigned)action.sa_flags & ~SA_RESETHAND) | SA_SIGINFO;
    action.sa_sigaction = ours;
    next_sigaction()(number, &action, NULL);
}

/* The program's call has gone through as it was made, so it means what it would without us. Needs the lock. */
static void adopt(int number) {
    struct sigaction action = {0};
    /* A child of vfork shares our memory, but not our signal actions. */
    if (getpid() == owner && next_sigaction()(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN &&
        action.sa_sigaction != ours)
        stand_in_front(number, action);
}

ACCT_EXPORT int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    if (!is_watched(number))
        return next_sigaction()(number, action, old);
    acct_lock();
    int result = next_sigaction()(number, action, old), error = errno;
    if (result == 0 && old && old->sa_sigaction == ours)
        *old = program_actions[number];
    if (action)
        adopt(number);
    acct_unlock();
    errno = error;
    return result;
}

/* The real function runs outside the lock, since sigset changes the signal mask. */
static sighandler_t set_handler(signal_function *next, int number, sighandler_t handler) {
    sighandler_t old = next(number, handler);
    if (is_watched(number)) {
        acct_lock();
        if ((uintptr_t)old == (uintptr_t)ours)
            old = program_actions[number].sa_handler;
        adopt(number);
        acct_unlock();
    }
    return old;
}

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#define SIGNAL_FUNCTION(name) \
    ACCT_EXPORT signal_function name; \
    ACCT_NEXT(name) \
    sighandler_t name(int number, sighandler_t handler) { \
        return set_handler(next_##name(), number, handler); \
    }

SIGNAL_FUNCTION(signal)
SIGNAL_FUNCTION(bsd_signal)
SIGNAL_FUNCTION(sysv_signal)
SIGNAL_FUNCTION(__sysv_signal)
SIGNAL_FUNCTION(sigset)

acct_handler *acct_take_program_handler(int number) {
    struct sigaction action = program_actions[number];
    acct_handler *handler = action.sa_sigaction;
    if (handler && (unsigned)action.sa_flags & SA_RESETHAND) {
        action.sa_handler = SIG_DFL;
        stand_in_front(number, action);
    }
    return handler;
}

void acct_step_aside(int number) {
    next_sigaction()(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
}

static void take_ownership(void) {
    owner = getpid();
}

void acct_actions_start(acct_handler *handler) {
    static struct acct_observer observer = {.after_fork_in_child = take_ownership};
    take_ownership();
    acct_observe(&observer);
    ours = handler;
    for (size_t i = 0; i < ACCT_COUNT(fatal_signals); i++)
        adopt(fatal_signals[i]);
}
