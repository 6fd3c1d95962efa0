#include "clock.h"

#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct acct_clock acct_clock;

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* The kernel picks the TSC only if it is steady and equal on all cores. */
static bool kernel_trusts_tsc(void) {
    char name[8] = "";
    int fd = open("/sys/devices/system/clocksource/clocksource0/current_clocksource", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool trusted = read(fd, name, sizeof name - 1) > 0 && strcmp(name, "tsc\n") == 0;
    close(fd);
    return trusted;
}

uint64_t acct_clock_ns(void) {
    return read_clock(CLOCK_MONOTONIC) - acct_clock.start_ns;
}

/* The tightest of a few readings, since an interrupt between the two clocks would skew every time in the file. */
struct acct_instant acct_clock_now(void) {
    struct acct_instant best = {0, 0};
    uint64_t best_gap = UINT64_MAX;
    for (int attempt = 0; attempt < 3; attempt++) {
        uint64_t before = acct_ticks(), ns = acct_clock_ns(), gap = acct_ticks() - before;
        if (gap <= best_gap) {
            best = (struct acct_instant){acct_clock.uses_tsc ? before + gap / 2 : ns, ns};
            best_gap = gap;
        }
    }
    return best;
}

void acct_clock_start(void) {
    acct_clock.uses_tsc = kernel_trusts_tsc();
    struct acct_instant start = acct_clock_now();
    acct_clock.start_epoch_ns = read_clock(CLOCK_REALTIME);
    acct_clock.start_ticks = start.ticks;
    acct_clock.start_ns = start.ns;
}
