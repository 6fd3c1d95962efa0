#include "perf_events.h"

#include "perf_page.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A program that closes all descriptors will hardly open so many that it gets one of ours. */
enum { FIRST_DESCRIPTOR = 512 };

static const char *explain(int error, const struct perf_event_attr *event) {
    switch (error) {
    case EACCES:
    case EPERM:
        return event->exclude_kernel ? "the system forbids it; it needs `sysctl kernel.perf_event_paranoid=2` or "
                                       "lower, and in a container CAP_PERFMON"
                                     : "the system forbids counting in the kernel; it needs `sysctl "
                                       "kernel.perf_event_paranoid=1` or lower";
    case ENOENT:
    case ENODEV:
    case EOPNOTSUPP:
        return "the machine has no such counter; virtual machines mostly have no CPU counters, so count on a real one";
    case ENOSYS:
        return "the kernel or sandbox has no perf_event; count on another machine";
    case EMFILE:
    case ENFILE:
        return "each thread needs a descriptor for each counter; raise `ulimit -n`";
    case EBUSY:
        return "another program holds the counters; stop it";
    default:
        return "the kernel refuses to count it for a thread; check it with `perf stat -e`";
    }
}

/* Leaves the program most of its descriptors, and all low ones. */
static int move_up(int fd) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t first = limit.rlim_cur / 2 < FIRST_DESCRIPTOR ? limit.rlim_cur / 2 : FIRST_DESCRIPTOR;
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, (int)first);
    close(fd);
    if (moved >= 0 && (rlim_t)moved < first + limit.rlim_cur / 8 * 3)
        return moved;
    if (moved >= 0)
        close(moved);
    errno = EMFILE;
    return -1;
}

static int open_event(unsigned index, int leader) {
    struct perf_event_attr event = acct_perf_events[index];
    event.read_format =
        PERF_FORMAT_GROUP | PERF_FORMAT_ID | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    /* A member that joins a running group would not count until the thread is next scheduled. */
    event.disabled = leader < 0;
    int fd = (int)syscall(SYS_perf_event_open, &event, 0, -1, leader, PERF_FLAG_FD_CLOEXEC);
    return fd < 0 ? fd : move_up(fd);
}

static bool is_software(unsigned index) {
    return acct_perf_events[index].type == PERF_TYPE_SOFTWARE;
}

/* Software events keep to themselves, so that they count also while the CPU's counters are taken. */
static bool join_group(struct acct_perf_thread *perf, unsigned index) {
    for (struct acct_perf_group *group = perf->groups;; group++) {
        bool is_new = group == perf->groups + perf->group_count;
        if (!is_new && is_software(group->members[0]) != is_software(index))
            continue;
        /* The kernel refuses a member for which the CPU has no counter left. Groups then take turns. */
        perf->fds[index] = open_event(index, is_new ? -1 : perf->fds[group->members[0]]);
        if (perf->fds[index] >= 0) {
            perf->group_count += is_new;
            group->members[group->size++] = (uint8_t)index;
            ioctl(perf->fds[index], PERF_EVENT_IOC_ID, &perf->ids[index]);
            return true;
        }
        if (is_new)
            return false;
    }
}

#ifdef __x86_64__
static uint64_t read_counter(uint32_t number) {
    return __builtin_ia32_rdpmc((int)number);
}

static uint64_t read_cycles(void) {
    return __builtin_ia32_rdtsc();
}

/* Intel's top-down events share one register, in which they are no plain counts. */
static bool is_top_down(const struct perf_event_attr *event) {
    return event->type != PERF_TYPE_HARDWARE && event->type != PERF_TYPE_HW_CACHE && !(event->config & 0xff);
}

static bool map_pages(struct acct_perf_thread *perf, const struct acct_perf_group *group) {
    for (unsigned i = 0; i < group->size; i++) {
        unsigned index = group->members[i];
        if (is_software(index) || is_top_down(&acct_perf_events[index]))
            return false;
        void *page = mmap(NULL, (size_t)getpagesize(), PROT_READ, MAP_SHARED, perf->fds[index], 0);
        if (page == MAP_FAILED)
            return false;
        perf->pages[index] = page;
    }
    return true;
}

static bool read_pages(struct acct_perf_thread *perf, const struct acct_perf_group *group, struct acct_total *totals) {
    for (unsigned i = 0; i < group->size; i++)
        if (!acct_perf_read_page(perf->pages[group->members[i]], read_counter, read_cycles, &totals[group->members[i]]))
            return false;
    return true;
}
#else
#define map_pages(perf, group) false
#define read_pages(perf, group, totals) false
#endif

void acct_perf_open(struct acct_perf_thread *perf, const char **problems) {
    for (unsigned i = 0; i < acct_counter_count; i++)
        if (acct_counters[i].source == ACCT_FROM_PERF && !acct_counters[i].problem && !join_group(perf, i))
            problems[i] = explain(errno, &acct_perf_events[i]);
    for (struct acct_perf_group *group = perf->groups; group < perf->groups + perf->group_count; group++) {
        group->in_user_space = map_pages(perf, group);
        ioctl(perf->fds[group->members[0]], PERF_EVENT_IOC_ENABLE, PERF_IOC_FLAG_GROUP);
    }
}

static bool read_group(struct acct_perf_thread *perf, const struct acct_perf_group *group, struct acct_total *totals) {
    struct {
        uint64_t size, enabled_ns, running_ns;
        struct {
            uint64_t value, id;
        } members[ACCT_MAX_COUNTERS];
    } answer;
    unsigned leader = group->members[0];
    long size = (long)(3 * sizeof(uint64_t) + group->size * sizeof answer.members[0]);
    /* Not read(), at which a thread can be cancelled. */
    if (syscall(SYS_read, perf->fds[leader], &answer, size) != size || answer.members[0].id != perf->ids[leader])
        return false;
    for (unsigned i = 0; i < group->size; i++)
        totals[group->members[i]] =
            (struct acct_total){{answer.members[i].value}, answer.enabled_ns, answer.running_ns};
    return true;
}

void acct_perf_read(struct acct_perf_thread *perf, bool own_thread, struct acct_total *totals, const char **problems) {
    for (struct acct_perf_group *group = perf->groups; group < perf->groups + perf->group_count; group++) {
        if (problems[group->members[0]] || (own_thread && group->in_user_space && read_pages(perf, group, totals)))
            continue;
        if (!read_group(perf, group, totals))
            for (unsigned i = 0; i < group->size; i++)
                problems[group->members[i]] = "the program closed the counter's descriptor; count it with perf stat";
    }
}

void acct_perf_close(struct acct_perf_thread *perf, bool has_pages) {
    for (struct acct_perf_group *group = perf->groups; group < perf->groups + perf->group_count; group++) {
        for (unsigned i = 0; i < group->size; i++) {
            unsigned index = group->members[i];
            uint64_t id;
            if (has_pages && perf->pages[index])
                munmap(perf->pages[index], (size_t)getpagesize());
            if (ioctl(perf->fds[index], PERF_EVENT_IOC_ID, &id) == 0 && id == perf->ids[index])
                close(perf->fds[index]);
        }
    }
    perf->group_count = 0;
}
