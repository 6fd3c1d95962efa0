// The C library sets variables that a kernel has changed, so the host's copies are new.
#include <stdio.h>
#include <sys/time.h>
#include <time.h>

static struct {
    time_t seconds;
    struct timeval coarse;
    struct timespec fine;
} now;

int main(void) {
#pragma acc data create(now)
    {
#pragma acc serial present(now)
        now.seconds = now.coarse.tv_usec = now.fine.tv_nsec = -1;
        time(&now.seconds);
        gettimeofday(&now.coarse, NULL);
        clock_gettime(CLOCK_MONOTONIC, &now.fine);
        printf("%d\n", now.seconds >= 0 && now.coarse.tv_usec >= 0 && now.fine.tv_nsec >= 0);
    }
}
