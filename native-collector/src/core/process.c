#include "process.h"

#include "clock.h"
#include "loader.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct acct_process acct_process;

/* libc's own: that of a program such as bash does not work before main. */
ACCT_NEXT(setenv)

/* glibc's own, which drops the handlers when their library's destructors run, unless it is told of none. */
int __register_atfork(void (*prepare)(void), void (*in_parent)(void), void (*in_child)(void), void *library);

void acct_at_fork(void (*prepare)(void), void (*in_parent)(void), void (*in_child)(void)) {
    __register_atfork(prepare, in_parent, in_child, NULL);
}

void acct_set_default(const char *name, const char *value) {
    if (!acct_getenv(name))
        next_setenv()(name, value, true);
}

/* The variable names the leader by its pid, which exec keeps. */
static void find_rank_leader(void) {
    char own[64];
    int rank_length = snprintf(own, sizeof own, "%d/%d:", acct_process.run.rank, acct_process.run.job_size);
    snprintf(own + rank_length, sizeof own - (size_t)rank_length, "%d", (int)getpid());
    const char *leader = acct_getenv("ACCT_RANK_LEADER");
    acct_process.leads_rank = !leader || strncmp(leader, own, (size_t)rank_length) != 0 || strcmp(leader, own) == 0;
    if (acct_process.leads_rank)
        next_setenv()("ACCT_RANK_LEADER", own, true);
}

/* So that children join this run, wherever they change directory to. */
static void pass_run_on(void) {
    const char *output = acct_getenv("ACCT_OUTPUT");
    if (!acct_getenv("ACCT_RUN_ID"))
        next_setenv()(ACCT_INHERITED_RUN_ID, acct_process.run.id, true);
    if (!output || output[0] != '/')
        next_setenv()("ACCT_OUTPUT", acct_process.run.output, true);
    if (acct_process.run.rank >= 0)
        find_rank_leader();
}

static void start_once(void) {
    acct_clock_start();
    acct_run_describe(&acct_process.run, NULL);
    if (readlink("/proc/self/exe", acct_process.program, sizeof acct_process.program - 1) < 0)
        acct_process.program[0] = '\0';
    /* Prepared last, as a thread may walk while it holds one of our locks. */
    acct_at_fork(acct_loader_before_fork, acct_loader_in_parent, acct_loader_in_child);
}

void acct_process_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int saved_errno = errno;
    pthread_once(&once, start_once);
    errno = saved_errno;
}

__attribute__((constructor)) static void on_load(void) {
    int saved_errno = errno;
    acct_process_start();
    pass_run_on();
    errno = saved_errno;
}
