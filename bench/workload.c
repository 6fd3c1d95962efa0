// Runs about COUNT directives whose kernels are empty, so that all the time is the runtime's and the tracer's.
// Usage: workload regular|addresses|sites|queues|threads COUNT
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 1 << 20, BLOCK = 64, THREADS = 8, MANY_QUEUES = 2000 };
static double u[N], v[N], w[N];

// A time loop: two kernels, a join, a halo download and a wait.
static void regular(long count, int first, int queue) {
    double *a = u + first, *b = v + first, *c = w + first;
#pragma acc data create(a [0:1024], b [0:1024], c [0:1024])
    for (long step = 0; step < count / 5; step++) {
#pragma acc parallel present(a [0:1024], b [0:1024]) async(queue)
        b[0] = a[0];
#pragma acc parallel present(a [0:1024], c [0:1024]) async(queue + 1)
        c[0] = a[1];
#pragma acc wait(queue) async(queue + 1)
#pragma acc update self(b [0:BLOCK]) async(queue + 1)
#pragma acc wait(queue + 1)
    }
}

// Blocks at random places are mapped, computed and copied back.
static void addresses(long count) {
    unsigned random = 1;
    for (long step = 0; step < count / 4; step++) {
        random = random * 1664525 + 1013904223;
        double *block = u + (random >> 8) % (N - 2 * BLOCK);
        int size = BLOCK + (int)(random % BLOCK), queue = (int)(step % 4);
#pragma acc enter data copyin(block [0:size]) async(queue)
#pragma acc parallel present(block [0:size]) async(queue)
        block[0] = 1;
#pragma acc exit data copyout(block [0:size]) async(queue)
#pragma acc wait(queue)
    }
}

#define KERNEL _Pragma("acc parallel present(u, v) async(1)") v[0] = u[0];
#define TEN(x) x x x x x x x x x x

static void sites(long count) {
#pragma acc data create(u, v)
    for (long step = 0; step < count / 1001; step++) {
        TEN(TEN(TEN(KERNEL)))
#pragma acc wait
    }
}

// A pipeline with a queue for each block.
static void queues(long count) {
#pragma acc data create(u)
    for (long step = 0; step < count / (2 * MANY_QUEUES); step++) {
        for (int queue = 0; queue < MANY_QUEUES; queue++) {
            double *block = u + queue * BLOCK;
#pragma acc parallel present(block [0:BLOCK]) async(queue)
            block[0] = 1;
#pragma acc update self(block [0:BLOCK]) async(queue)
        }
#pragma acc wait
    }
}

static long per_thread;

static void *run_thread(void *number) {
    regular(per_thread, 1024 * (int)(size_t)number, 2 * (int)(size_t)number);
    return NULL;
}

static void threads(long count) {
    pthread_t all[THREADS];
    per_thread = count / THREADS;
    for (size_t i = 0; i < THREADS; i++)
        pthread_create(&all[i], NULL, run_thread, (void *)i);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(all[i], NULL);
}

int main(int argc, char **argv) {
    const char *shape = argc == 3 ? argv[1] : "";
    long count = argc == 3 ? atol(argv[2]) : 0;
    if (!strcmp(shape, "regular"))
        regular(count, 0, 1);
    else if (!strcmp(shape, "addresses"))
        addresses(count);
    else if (!strcmp(shape, "sites"))
        sites(count);
    else if (!strcmp(shape, "queues"))
        queues(count);
    else if (!strcmp(shape, "threads"))
        threads(count);
    else
        return fputs("usage: workload regular|addresses|sites|queues|threads COUNT\n", stderr), 2;
    return 0;
}
