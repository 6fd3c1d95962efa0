/* Forks while another thread walks the loaded modules as the collector does. Prints how many children could walk too.
 */
#define _GNU_SOURCE
#include "../../native-collector/src/core/loader.c"

#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>

static int dawdle(struct dl_phdr_info *info, size_t size, void *context) {
    (void)info, (void)size, (void)context;
    usleep(1000);
    return 1;
}

static void *walk(void *unused) {
    for (;;)
        acct_walk_modules(dawdle, NULL);
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_atfork(acct_loader_before_fork, acct_loader_in_parent, acct_loader_in_child);
    pthread_create(&thread, NULL, walk, NULL);
    int walked = 0;
    for (int status = 0; walked < 20 && status == 0; walked += status == 0) {
        usleep(500);
        if (fork() == 0) {
            alarm(10);
            _exit(acct_walk_modules(dawdle, NULL) != 1);
        }
        wait(&status);
    }
    printf("%d\n", walked);
    return 0;
}
