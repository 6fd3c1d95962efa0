/* Prints the CPU time of one reading: half of a region under `acct record`, or with -DPAPI a PAPI_read of the
 * arguments. */
#include <acct.h>
#include <stdio.h>
#include <time.h>
#ifdef PAPI
#include <papi.h>
#endif

enum { PAIRS = 200000 };

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(int argc, char **argv) {
#ifdef PAPI
    int set = PAPI_NULL, failed = PAPI_library_init(PAPI_VER_CURRENT) < 0 || PAPI_create_eventset(&set);
    for (int i = 1; i < argc; i++)
        failed |= PAPI_add_named_event(set, argv[i]);
    if (failed || PAPI_start(set))
        return fputs("PAPI cannot count these events here\n", stderr), 1;
    long long values[32];
#endif
    double start = now_ns();
    for (int i = 0; i < PAIRS; i++) {
#ifdef PAPI
        PAPI_read(set, values);
        PAPI_read(set, values);
#else
        acct_region_begin("empty");
        acct_region_end();
#endif
    }
    printf("%.0f\n", (now_ns() - start) / (2 * PAIRS));
}
