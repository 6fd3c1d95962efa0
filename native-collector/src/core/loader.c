#include "loader.h"

#include "common.h"
#include "sleep.h"

#include <stdbool.h>

/* Either side gives up after about a quarter of a second, as the other may be its own thread, under a signal handler.
 */
enum { MOST_NAPS = 1000 };

static atomic_int walks, forks;
static _Thread_local int own_walks __attribute__((tls_model("initial-exec")));

static void begin_walk(void) {
    bool nested = own_walks++;
    walks++;
    for (int naps = 0; forks && !nested && naps < MOST_NAPS; naps++) {
        walks--;
        acct_sleep_briefly();
        walks++;
    }
}

static void end_walk(void) {
    walks--;
    own_walks--;
}

int acct_walk_modules(int (*visit)(struct dl_phdr_info *info, size_t size, void *context), void *context) {
    begin_walk();
    int result = dl_iterate_phdr(visit, context);
    end_walk();
    return result;
}

void acct_walk_stack(_Unwind_Trace_Fn visit, void *context) {
    begin_walk();
    _Unwind_Backtrace(visit, context);
    end_walk();
}

void acct_loader_before_fork(void) {
    forks++;
    for (int naps = 0; walks > own_walks && naps < MOST_NAPS; naps++)
        acct_sleep_briefly();
}

void acct_loader_in_parent(void) {
    forks--;
}

void acct_loader_in_child(void) {
    forks = 0;
    walks = own_walks;
}
