/*
 * Runs kernels whose counts are known exactly, each in a region that states them; `acct calibrate` records this.
 * With an argument, it runs each kernel once for that many iterations and prints the counts, for valgrind to confirm.
 */
#include <acct.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LEAST_ITERATIONS = 250000, LEAST_PAGES = 250, SIZES = 4, REPEATS = 3 };

#ifdef __x86_64__

/* Name, then loads, additions of doubles, stores and integer additions in each iteration. */
#define KERNELS(K) \
    K(integers, 0, 0, 0, 6) \
    K(loads, 4, 0, 0, 0) \
    K(stores, 0, 0, 4, 0) \
    K(arithmetic, 0, 8, 0, 0) \
    K(mix_1, 2, 1, 1, 0) \
    K(mix_2, 2, 2, 1, 0) \
    K(mix_4, 2, 4, 1, 0) \
    K(mix_8, 2, 8, 1, 0) \
    K(mix_16, 2, 16, 1, 0)

/* In assembly, since a compiler is free to change every count. */
#define DEFINE(name, loads, flops, stores, integers) \
    static __attribute__((noinline)) void kernel_##name(long iterations) { \
        static double cells[2] = {1, 0}; \
        double sum = 0, term = 1; \
        long other = 0; \
        __asm__ volatile("1:\n" \
                         ".rept " #loads "\n movsd (%[cells]), %[term]\n .endr\n" \
                         ".rept " #flops "\n addsd %[term], %[sum]\n .endr\n" \
                         ".rept " #stores "\n movsd %[sum], 8(%[cells])\n .endr\n" \
                         ".rept " #integers "\n add %[left], %[other]\n .endr\n" \
                         "dec %[left]\n jnz 1b" \
                         : [left] "+&r"(iterations), [sum] "+&x"(sum), [term] "+&x"(term), [other] "+&r"(other) \
                         : [cells] "r"(cells) \
                         : "cc", "memory"); \
    }
KERNELS(DEFINE)

#define DESCRIBE(name, loads, flops, stores, integers) \
    {#name, kernel_##name, loads + flops + stores + integers + 2, loads, flops, stores},
static const struct kernel {
    const char *name;
    void (*run)(long iterations);
    int instructions, loads, flops, stores;
} kernels[] = {KERNELS(DESCRIBE){0}};

#else

static const struct kernel {
    const char *name;
    void (*run)(long iterations);
    int instructions, loads, flops, stores;
} kernels[] = {{0}};

#endif

static void measure(const struct kernel *kernel, long iterations) {
    double count = (double)iterations;
    acct_region_begin(kernel->name);
    acct_expect("known:iterations", count);
    acct_expect("known:instructions", count * kernel->instructions);
    acct_expect("known:branches", count);
    acct_expect("known:loads", count * kernel->loads);
    acct_expect("known:stores", count * kernel->stores);
    acct_expect("known:flops", count * kernel->flops);
    kernel->run(iterations);
    acct_region_end();
}

static void measure_faults(long pages) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), size = (size_t)pages * page;
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return;
    madvise(memory, size, MADV_NOHUGEPAGE);
    acct_region_begin("pages");
    acct_expect("known:iterations", (double)pages);
    acct_expect("known:page_faults", (double)pages);
    for (size_t at = 0; at < size; at += page)
        *(volatile char *)(memory + at) = 1;
    acct_region_end();
    munmap(memory, size);
}

static void print_counts(long iterations) {
    for (const struct kernel *kernel = kernels; kernel->name; kernel++) {
        kernel->run(iterations);
        printf("%s %d %d %d %d\n", kernel->name, kernel->instructions, kernel->loads, kernel->stores, kernel->flops);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) {
        long iterations = atol(argv[1]);
        print_counts(iterations > 0 ? iterations : 1);
        return 0;
    }
    /* The first calls look the collector up. */
    acct_region_begin("warm-up");
    acct_expect("known:nothing", 0);
    acct_region_end();
    for (int size = 0; size < SIZES; size++) {
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            for (const struct kernel *kernel = kernels; kernel->name; kernel++)
                measure(kernel, (long)LEAST_ITERATIONS << size);
            measure_faults((long)LEAST_PAGES << size);
        }
    }
}
