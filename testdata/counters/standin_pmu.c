/*
 * Preloaded, it stands in for a CPU's counters on a machine without any: every hardware event counts page faults,
 * but for ref-cycles, which counts nothing. A group holds two events. It says nothing of real counters.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <sys/syscall.h>

long syscall(long number, ...) {
    static long (*next)(long, ...);
    static _Thread_local int members;
    if (!next)
        next = dlsym(RTLD_NEXT, "syscall");
    long arguments[6];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < 6; i++)
        arguments[i] = va_arg(list, long);
    va_end(list);
    struct perf_event_attr event, *asked = (struct perf_event_attr *)arguments[0];
    if (number == SYS_perf_event_open && asked->type != PERF_TYPE_SOFTWARE) {
        members = (int)arguments[3] < 0 ? 1 : members + 1;
        if (members > 2) {
            errno = EINVAL;
            return -1;
        }
        event = *asked;
        int dead = event.type == PERF_TYPE_HARDWARE && event.config == PERF_COUNT_HW_REF_CPU_CYCLES;
        event.type = PERF_TYPE_SOFTWARE;
        event.config = dead ? PERF_COUNT_SW_DUMMY : PERF_COUNT_SW_PAGE_FAULTS;
        arguments[0] = (long)&event;
    }
    return next(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
}
