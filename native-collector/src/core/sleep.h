#pragma once

#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Sleeps for 0.2 ms. Not through nanosleep, at which a thread can be cancelled. */
static inline void acct_sleep_briefly(void) {
    int saved_errno = errno;
    syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = 200000}, NULL);
    errno = saved_errno;
}
