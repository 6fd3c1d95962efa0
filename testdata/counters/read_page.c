/* Reads a made-up event page as the kernel would fill it, and prints the count and the two times. */
#include "counters/perf_page.h"

#include <stdio.h>

static struct perf_event_mmap_page page = {.index = 3,
                                           .cap_user_rdpmc = 1,
                                           .cap_user_time = 1,
                                           .pmc_width = 48,
                                           .time_mult = 512,
                                           .time_shift = 10,
                                           .time_enabled = 100,
                                           .time_running = 50};

/* The kernel starts a counter below zero. The first reading is overtaken by an update. */
static uint64_t read_counter(uint32_t number) {
    if (!page.lock) {
        page.lock = 2;
        return 7;
    }
    return number == 2 ? ((uint64_t)1 << 48) - 1000 : 0;
}

static uint64_t read_cycles(void) {
    return 2050;
}

int main(void) {
    struct acct_total total = {0};
    page.offset = 1010741;
    int read = acct_perf_read_page(&page, read_counter, read_cycles, &total);
    page.index = 0;
    printf("%d %lu %lu %lu %d\n", read, total.whole, total.enabled_ns, total.running_ns,
           acct_perf_read_page(&page, read_counter, read_cycles, &total));
}
