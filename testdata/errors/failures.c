// Fails on the CPU in the way that its argument names. Tests find lines by their comments.
#define _GNU_SOURCE
#include "acct.h"

#include <openacc.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int cells[64];
static int *volatile nowhere;
static sigjmp_buf recovery;

static void say_and_raise(int number) {
    puts("handler");
    fflush(stdout);
    raise(number);
}

static void recover(int number) {
    siglongjmp(recovery, number);
}

static void show_action(int number) {
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    const char *handler = action.sa_handler == SIG_DFL   ? "default"
                          : action.sa_handler == SIG_IGN ? "ignored"
                          : action.sa_handler == recover ? "recover"
                                                         : "foreign";
    printf("%d %s %x %d\n", number, handler, action.sa_flags, sigismember(&action.sa_mask, SIGUSR1));
}

static void query_actions(void) {
    show_action(SIGSEGV);
    printf("%d %d\n", signal(SIGSEGV, recover) == SIG_DFL, sysv_signal(SIGFPE, recover) == SIG_DFL);
    show_action(SIGSEGV);
    show_action(SIGFPE);
    if (!sigsetjmp(recovery, 1))
        raise(SIGFPE);
    show_action(SIGFPE);
    printf("%d\n", signal(SIGSEGV, SIG_IGN) == recover);
    show_action(SIGSEGV);
    raise(SIGSEGV);
}

static void *kill_soon(void *started) {
    while (!*(volatile int *)started)
        usleep(1000);
    raise(SIGKILL);
    return NULL;
}

static void complain_at_exit(void) {
    acct_error("pool", "still in use"); // teardown
}

static void run_script(void) {
    acct_frame_push("blur.q", 3, "main");
    acct_error("interpreter", "out of memory");
    acct_frame_pop();
    acct_frame_push("blur.q", 9, "main");
    acct_frame_push("filters.qlib", 0, "blur");
    acct_error("interpreter", "call is not configured");
    exit(1);
}

int main(int argc, char **argv) {
    const char *mode = argv[1];
#define IS(name) (strcmp(mode, name) == 0)
#pragma acc parallel loop async(4) // queued
    for (int i = 0; i < 64; i++)
        cells[i] = i;
#pragma acc wait
    if (IS("reraise"))
        sigaction(SIGSEGV, &(struct sigaction){.sa_handler = say_and_raise, .sa_flags = SA_RESETHAND}, NULL);
    if (IS("kernel") || IS("reraise")) {
        int *target = nowhere;
#pragma acc parallel loop deviceptr(target) // directive
        for (int i = 0; i < 64; i++)
            target[i] = i; // store
    } else if (IS("recover")) {
        signal(SIGSEGV, recover);
        if (!sigsetjmp(recovery, 1))
            *nowhere = 1; // survived
    } else if (IS("jump")) {
        sigaction(SIGSEGV, &(struct sigaction){.sa_handler = say_and_raise, .sa_flags = SA_RESETHAND}, NULL);
        ((void (*)(void))(nowhere + 4))();
    } else if (IS("abort")) {
        abort(); // aborts
    } else if (IS("runtime")) {
        acc_map_data(cells, cells + 1, sizeof cells); // refused
    } else if (IS("memory")) {
        acc_malloc(3 << 20);                   // holder
        nowhere = acc_malloc((size_t)1 << 60); // greedy
        nowhere[5] = 1;                        // uses
    } else if (IS("hang")) {
        static volatile int started;
        pthread_create(&(pthread_t){0}, NULL, kill_soon, (void *)&started);
#pragma acc serial present(started) // hangs
        for (;;)
            started = 1;
    } else if (IS("teardown")) {
        atexit(complain_at_exit);
    } else if (IS("status")) {
        exit(3); // exits
    } else if (IS("script")) {
        run_script();
    } else if (IS("queries")) {
        query_actions();
    }
    return 0;
}
