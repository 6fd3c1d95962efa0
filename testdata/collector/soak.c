/*
 * soak TALLY SEED ENDING SIGNALS FORKS SIZE_LIMIT: 64 threads make numbered calls, among signals and forks, until the
 * process ends in the chosen way. Each series of calls counts itself in a lane of the file TALLY, which SoakTally
 * reads.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { THREADS = 64, MOST_CHILDREN = 60, LANES = 2 * (THREADS + MOST_CHILDREN), MOST_CALLS = 32763, HANG_S = 60 };
enum ending { RETURN, KILL, EXIT, EXIT_IN_HANDLER, QUICK_EXIT_IN_HANDLER };

struct lane {
    _Atomic int64_t pid, in_handler, period, begun, returned;
    int64_t returned_ns[MOST_CALLS];
};

struct tally {
    _Atomic int64_t lane_count, time_to_end;
    struct lane lanes[LANES];
};

void GOACC_update(int flags, size_t count, void **addresses, size_t *sizes, unsigned short *kinds, int async,
                  int wait_count, ...);

static struct tally *tally;
static int tally_fd;
static enum ending ending;
static bool signals, forks;
static uint64_t seed;
static atomic_int children;
static atomic_flag exiting;
static _Thread_local uint64_t state, handler_state;
static _Thread_local struct lane *handler_lane;
static _Thread_local volatile bool forked_by_handler;

static int64_t below(uint64_t *random, uint64_t bound) {
    *random = *random * 6364136223846793005 + 1442695040888963407;
    return (int64_t)((*random >> 33) % bound);
}

static struct tally *map_tally(void *address, int flags) {
    return mmap(address, sizeof *tally, PROT_READ | PROT_WRITE, flags, tally_fd, 0);
}

static struct lane *new_lane(struct tally *in, bool in_handler, int64_t period) {
    struct lane *lane = &in->lanes[in->lane_count++];
    lane->in_handler = in_handler;
    lane->period = period;
    lane->pid = getpid();
    return lane;
}

/* Its queue is the lane, and its size the call's number. On the CPU it takes no lock, so it is safe anywhere. */
static void call(struct tally *in, struct lane *lane) {
    static unsigned short kinds[] = {1};
    int64_t number = lane->begun++;
    GOACC_update(-1, 1, (void *[]){NULL}, (size_t[]){(size_t)(number % lane->period)}, kinds, (int)(lane - in->lanes),
                 0);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    lane->returned_ns[number] = now.tv_sec * 1000000000 + now.tv_nsec;
    lane->returned++;
}

static void live_as_child(bool in_handler) {
    struct tally *own = map_tally(NULL, MAP_SHARED);
    struct lane *lane = new_lane(own, in_handler, MOST_CALLS);
    for (int64_t left = below(&state, 3000); left > 0; left--)
        call(own, lane);
    if (below(&state, 3) == 0)
        raise(SIGKILL);
    _exit(0);
}

static bool may_fork(uint64_t *random, uint64_t odds) {
    return forks && below(random, odds) == 0 && children++ < MOST_CHILDREN;
}

static void on_timer(int number) {
    (void)number;
    if (tally->time_to_end && ending >= EXIT_IN_HANDLER && !atomic_flag_test_and_set(&exiting))
        (ending == EXIT_IN_HANDLER ? exit : _exit)(0);
    if (handler_lane->begun < MOST_CALLS)
        call(tally, handler_lane);
    if (may_fork(&handler_state, 3) && fork() == 0) {
        map_tally(tally, MAP_PRIVATE | MAP_FIXED); /* The interrupted call must not count twice. */
        if (below(&handler_state, 3) == 0)
            live_as_child(true);
        forked_by_handler = true;
    }
}

static void block_timer(int how) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGALRM);
    pthread_sigmask(how, &set, NULL);
}

static void start_timer(void) {
    handler_lane = new_lane(tally, true, MOST_CALLS);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGALRM, ._sigev_un._tid = gettid()};
    struct timespec interval = {0, 50000 + below(&state, 300000)};
    timer_t timer;
    if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0 ||
        timer_settime(timer, 0, &(struct itimerspec){interval, interval}, NULL) != 0)
        abort();
}

static void *work(void *argument) {
    uint64_t index = (uintptr_t)argument;
    state = (seed * THREADS + index) * 0x9e3779b97f4a7c15;
    handler_state = ~state;
    struct lane *lane = new_lane(tally, false, below(&state, 2) ? MOST_CALLS : 1 + below(&state, 7));
    int64_t calls = 2 + below(&state, below(&state, 8) ? 4000 : MOST_CALLS - 2), end_at = below(&state, calls - 1);
    call(tally, lane); /* A thread's first call takes the runtime's locks. */
    if (signals)
        start_timer();
    for (int64_t i = 0; i < calls - 1 && !forked_by_handler; i++) {
        call(tally, lane);
        if (i == end_at && index == seed % THREADS)
            tally->time_to_end = true;
        if (below(&state, 500) == 0)
            sched_yield();
        if (may_fork(&state, 10000)) {
            block_timer(SIG_BLOCK);
            if (!forked_by_handler && fork() == 0)
                live_as_child(false);
            block_timer(SIG_UNBLOCK);
        }
    }
    block_timer(SIG_BLOCK);
    if (forked_by_handler)
        live_as_child(false);
    return NULL;
}

static void await_time_to_end(void) {
    while (!tally->time_to_end)
        usleep(100);
}

static void run_threads(void) {
    pthread_t threads[THREADS];
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
    for (uintptr_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, (void *)i);
    if (ending == EXIT)
        await_time_to_end();
    for (int i = 0; i < THREADS && ending != EXIT; i++)
        pthread_join(threads[i], NULL);
    exit(0);
}

static pid_t subject;

static void give_up(int number) {
    (void)number;
    kill(-subject, SIGKILL);
    _exit(write(STDOUT_FILENO, "hung\n", 5) > 0);
}

int main(int argc, char **argv) {
    if (argc != 7 || (tally_fd = open(argv[1], O_RDWR | O_CREAT | O_TRUNC, 0600)) < 0 ||
        ftruncate(tally_fd, sizeof *tally) != 0)
        return 2;
    tally = map_tally(NULL, MAP_SHARED);
    seed = strtoull(argv[2], NULL, 10);
    ending = (enum ending)atoi(argv[3]);
    signals = atoi(argv[4]);
    forks = atoi(argv[5]);
    rlim_t limit = strtoull(argv[6], NULL, 10);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if ((subject = fork()) == 0) {
        setpgid(0, 0);
        if (limit)
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        run_threads();
    }
    signal(SIGALRM, give_up);
    alarm(HANG_S);
    if (ending == KILL) {
        await_time_to_end();
        kill(-subject, SIGKILL);
    }
    for (int status; wait(&status) > 0;)
        if (status != 0 && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL))
            printf("a process ended with status %#x\n", status);
    return 0;
}
