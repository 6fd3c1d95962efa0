/* Runs the steps named by its arguments. Each operation is a wait whose queue tells the test where it came from. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <openacc.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4 };

static char **next_step;
static int per_thread;

static void mark(int queue) {
    errno = EDOM;
#pragma acc wait(queue)
    if (errno != EDOM)
        puts("errno changed");
}

static int number(void) {
    return atoi(*next_step++);
}

static void *count_up(void *first) {
    for (int i = 0; i < per_thread; i++)
        mark((int)(long)first + i);
    return NULL;
}

static void *never_stop(void *started) {
    mark(1);
    pthread_barrier_wait(started);
    for (;;)
        mark(1);
    return NULL;
}

static void run_threads(void) {
    pthread_t threads[THREADS];
    per_thread = number();
    for (long i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, count_up, (void *)(i * per_thread));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void leave_thread_running(void) {
    static pthread_barrier_t started;
    pthread_t thread;
    pthread_barrier_init(&started, NULL, 2);
    pthread_create(&thread, NULL, never_stop, &started);
    pthread_barrier_wait(&started);
}

static void die_in_kernel(void) {
    int signal_number = number();
    void (*die)(int) = signal_number ? (void (*)(int))(void *)raise : exit;
#pragma acc serial
    die(signal_number);
}

static void fork_child(void) {
    int queue = number();
    if (fork() == 0) {
        if (queue)
            mark(queue);
        _exit(9);
    }
    wait(NULL);
}

static void vfork_child(void) {
    if (vfork() == 0)
        _exit(9);
    wait(NULL);
}

/* As a daemon does; then it takes over the collector's likely descriptor for a file of its own. */
static void close_descriptors(void) {
    for (int fd = 3; fd < 1024; fd++)
        close(fd);
    dup2(open("own.txt", O_CREAT | O_RDWR, 0600), 60);
}

static sigjmp_buf way_out;

static void mark_in_handler(int number) {
    mark(number);
    if (number == SIGUSR2)
        siglongjmp(way_out, 1);
}

/* The handler runs inside a kernel, and for SIGUSR2 never returns to it. */
static void interrupt_kernel(int signal_number) {
    int (*interrupt)(int) = raise;
    signal(signal_number, mark_in_handler);
    if (!sigsetjmp(way_out, 1)) {
#pragma acc serial
        interrupt(signal_number);
    }
}

static void *exit_inside_malloc(void *started) {
    /* malloc_stats holds an arena's lock while it prints, as an interrupted malloc does. */
    malloc_stats();
    return started;
}

static ssize_t exit_during_fork(void *started, const char *text, size_t size) {
    (void)text, (void)size;
    pthread_barrier_wait(started);
    usleep(100000);
    _exit(7);
}

static void fork_against_exit(void) {
    static pthread_barrier_t started;
    pthread_t thread;
    pthread_barrier_init(&started, NULL, 2);
    stderr = fopencookie(&started, "w", (cookie_io_functions_t){.write = exit_during_fork});
    setbuf(stderr, NULL);
    pthread_create(&thread, NULL, exit_inside_malloc, NULL);
    pthread_barrier_wait(&started);
    _exit(fork() < 0);
}

static int fork_with_loader_locked(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)info, (void)size, (void)unused;
    fork_child();
    return 1;
}

static ssize_t fork_on_flush(void *unused, const char *text, size_t size) {
    (void)unused, (void)text;
    fork_child();
    return (ssize_t)size;
}

/* Streams are flushed after all exit handlers and destructors. */
static void fork_during_exit(void) {
    fputc('x', fopencookie(NULL, "w", (cookie_io_functions_t){.write = fork_on_flush}));
    exit(0);
}

static void run_step(const char *step) {
    if (!strcmp(step, "mark")) {
        mark(number());
    } else if (!strcmp(step, "count")) {
        per_thread = number();
        count_up(NULL);
    } else if (!strcmp(step, "threads")) {
        run_threads();
    } else if (!strcmp(step, "background")) {
        leave_thread_running();
    } else if (!strcmp(step, "die")) {
        die_in_kernel();
    } else if (!strcmp(step, "fork")) {
        fork_child();
    } else if (!strcmp(step, "fork-in-loader")) {
        dl_iterate_phdr(fork_with_loader_locked, NULL);
    } else if (!strcmp(step, "fork-against-exit")) {
        fork_against_exit();
    } else if (!strcmp(step, "fork-during-exit")) {
        fork_during_exit();
    } else if (!strcmp(step, "handler")) {
        interrupt_kernel(SIGUSR1);
    } else if (!strcmp(step, "longjmp")) {
        interrupt_kernel(SIGUSR2);
    } else if (!strcmp(step, "vfork")) {
        vfork_child();
    } else if (!strcmp(step, "exec")) {
        execv("/proc/self/exe", next_step - 1);
    } else if (!strcmp(step, "close")) {
        close_descriptors();
    } else if (!strcmp(step, "chdir")) {
        if (chdir(*next_step++) != 0)
            abort();
    } else if (!strcmp(step, "limit")) {
        rlim_t bytes = (rlim_t)number();
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
    } else if (!strcmp(step, "broken-stderr")) {
        int ends[2];
        if (pipe(ends) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDERR_FILENO) < 0)
            abort();
    } else if (!strcmp(step, "print")) {
        sigset_t blocked;
        pthread_sigmask(SIG_SETMASK, NULL, &blocked);
        printf("descriptor %d, SIGTERM blocked %d\n", dup(0), sigismember(&blocked, SIGTERM));
    } else if (!strcmp(step, "sleep")) {
        usleep(1000 * (unsigned)number());
    } else if (!strcmp(step, "exit")) {
        exit(number());
    } else if (!strcmp(step, "_exit")) {
        _exit(number());
    } else {
        abort();
    }
}

int main(int argc, char **argv) {
    (void)argc;
    for (next_step = argv + 1; *next_step;)
        run_step(*next_step++);
    return 0;
}
