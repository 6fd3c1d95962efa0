/* Misuses regions, forks, closes every descriptor, and ends its first thread first. None of that may hurt it. */
#include <acct.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *last(void *unused) {
    usleep(20000);
    puts("done");
    return unused;
}

int main(void) {
    errno = 1234;
    acct_region_end();
    acct_region_begin(NULL);
    acct_expect(NULL, 1);
    acct_expect("page-faults", -1);
    acct_region_end();
    for (int i = 0; i < 100; i++)
        acct_region_begin("deep");
    for (int i = 0; i < 100; i++)
        acct_region_end();
    if (errno != 1234)
        return 1;
    if (fork() == 0) {
        acct_region_begin("child");
        acct_region_end();
        exit(0);
    }
    wait(NULL);
    acct_region_begin("closed");
    for (int fd = 3; fd < 1024; fd++)
        close(fd);
    acct_region_end();
    pthread_t thread;
    pthread_create(&thread, NULL, last, NULL);
    pthread_exit(NULL);
}
