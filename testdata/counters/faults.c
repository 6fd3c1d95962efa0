/* Touches fresh pages, each of which faults exactly once. The argument scales what is expected. */
#include <acct.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static double claim = 1;

static void touch(const char *region, long pages) {
    long size = sysconf(_SC_PAGESIZE);
    volatile char *memory = mmap(NULL, pages * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)memory, pages * size, MADV_NOHUGEPAGE);
    if (region) {
        acct_region_begin(region);
        acct_expect("page-faults", claim * pages);
    }
    for (long page = 0; page < pages; page++)
        memory[page * size] = 1;
    if (region)
        acct_region_end();
    munmap((void *)memory, pages * size);
}

static void *work(void *region) {
    touch(region, 700);
    return NULL;
}

int main(int argc, char **argv) {
    if (argc > 1)
        claim = atof(argv[1]);
    pthread_t named, plain;
    pthread_create(&named, NULL, work, "worker");
    pthread_create(&plain, NULL, work, NULL);
    for (long pages = 1000; pages <= 4000; pages *= 2)
        touch("touch", pages);
    pthread_join(named, NULL);
    pthread_join(plain, NULL);
}
