#include "process.h"

#include "clock.h"
#include "loader.h"
#include "lock.h"
#include "observer.h"
#include "thread.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

struct acct_process acct_process;

static pid_t owner;
static void (*next_exit)(int);

/* glibc's own, which drops the handlers when their library's destructors run, unless it is told of none. */
int __register_atfork(void (*prepare)(void), void (*in_parent)(void), void (*in_child)(void), void *library);

void acct_at_fork(void (*prepare)(void), void (*in_parent)(void), void (*in_child)(void)) {
    __register_atfork(prepare, in_parent, in_child, NULL);
}

static void finish(int status, void *unused) {
    (void)unused;
    if (getpid() != owner) /* A child of vfork shares our memory. */
        return;
    ACCT_NOTIFY(process_end, status);
    acct_threads_finish(status);
}

static void after_fork_in_child(void) {
    owner = getpid();
    acct_process.leads_rank = false;
    acct_threads_after_fork();
    acct_file_after_fork();
    acct_unlock_in_child();
    ACCT_NOTIFY(after_fork_in_child);
}

/* The variable names the leader by its pid, which exec keeps. */
static void find_rank_leader(int (*set)(const char *, const char *, int)) {
    char own[64];
    int rank_length = snprintf(own, sizeof own, "%d/%d:", acct_process.run.rank, acct_process.run.job_size);
    snprintf(own + rank_length, sizeof own - (size_t)rank_length, "%d", (int)getpid());
    const char *leader = acct_getenv("ACCT_RANK_LEADER");
    acct_process.leads_rank = !leader || strncmp(leader, own, (size_t)rank_length) != 0 || strcmp(leader, own) == 0;
    if (acct_process.leads_rank)
        set("ACCT_RANK_LEADER", own, true);
}

/* So that children join this run, wherever they change directory to. */
static void pass_run_on(void) {
    /* libc's own: that of a program such as bash does not work before main. */
    int (*set)(const char *, const char *, int) = dlsym(RTLD_NEXT, "setenv");
    const char *output = acct_getenv("ACCT_OUTPUT");
    if (set && !acct_getenv("ACCT_RUN_ID"))
        set(ACCT_INHERITED_RUN_ID, acct_process.run.id, true);
    if (set && (!output || output[0] != '/'))
        set("ACCT_OUTPUT", acct_process.run.output, true);
    if (set && acct_process.run.rank >= 0)
        find_rank_leader(set);
}

static void start_once(void) {
    owner = getpid();
    acct_clock_start();
    acct_run_describe(&acct_process.run, NULL);
    if (readlink("/proc/self/exe", acct_process.program, sizeof acct_process.program - 1) < 0)
        acct_process.program[0] = '\0';
    acct_threads_start();
    /* Prepared last, as a thread may walk while it holds one of our locks. */
    acct_at_fork(acct_loader_before_fork, acct_loader_in_parent, acct_loader_in_child);
    acct_at_fork(acct_lock_for_fork, acct_unlock_in_parent, after_fork_in_child);
    /* Registered before main, it runs after the program's own handlers and destructors. */
    on_exit(finish, NULL);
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
    next_exit = dlsym(RTLD_NEXT, "_exit");
    pass_run_on();
    errno = saved_errno;
}

ACCT_EXPORT void _exit(int status) {
    finish(status, NULL);
    if (next_exit)
        next_exit(status);
    for (;;)
        syscall(SYS_exit_group, status);
}

ACCT_EXPORT void _Exit(int status) {
    _exit(status);
}
