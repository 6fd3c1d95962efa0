/* Makes calls that hardly repeat, then calls that do, and prints each. On the CPU nothing reads their addresses. */
#include <openacc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_MAPS = 129, FIRSTPRIVATE_INT = 13 };

void GOACC_update(int flags, size_t count, void **addresses, size_t *sizes, unsigned short *kinds, int async,
                  int wait_count, ...);

static void *addresses[MOST_MAPS];
static size_t sizes[MOST_MAPS];
static unsigned short kinds[MOST_MAPS];
static int async, waits[2];
static uint64_t state = 1;

static uint64_t below(uint64_t bound) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % bound;
}

/* Of any length. */
static uint64_t any(void) {
    unsigned shift = (unsigned)below(64);
    return state >> shift;
}

static void change(size_t count) {
    for (size_t i = 0; i < count; i++) {
        addresses[i] = below(2) ? (void *)any() : addresses[i];
        sizes[i] = below(3) ? sizes[i] : any();
        kinds[i] = below(9) ? kinds[i] : (unsigned short)any();
    }
    async = below(2) ? (int)any() : async;
    waits[below(2)] = (int)any();
}

static void update(size_t count, int wait_count) {
    GOACC_update(-1, count, addresses, sizes, kinds, async, wait_count, waits[0], waits[1]);
    printf("%d", async);
    for (int i = 0; i < wait_count; i++)
        printf(" %d", waits[i]);
    for (size_t i = 0; i < count; i++)
        printf(" %ld %ld %d", (kinds[i] & 0xff) == FIRSTPRIVATE_INT ? 0 : (long)addresses[i], (long)sizes[i], kinds[i]);
    puts(" = 0");
}

static void allocate(size_t size) {
    void *memory = acc_malloc(size);
    printf("-2 %zu = %ld\n-2 %ld = 0\n", size, (long)memory, (long)memory);
    acc_free(memory);
}

int main(int argc, char **argv) {
    static const size_t counts[] = {0, 1, 1, 2, 3, 10};
    for (int step = 0; step < atoi(argv[argc - 1]); step++) {
        size_t count = below(100) ? counts[below(6)] : MOST_MAPS - below(2);
        change(count);
        for (int repeats = below(8) ? 1 : 2; repeats > 0; repeats--)
            update(count, count < 10 ? (int)below(3) : 0);
        if (!below(8))
            allocate(1 + below(100000));
    }
    for (int step = 0; step < 100; step++)
        update(1 + step % 2, 0);
    return 0;
}
