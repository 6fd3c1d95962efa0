#include "counter_machine.h"

#include "counters.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

static struct {
    char cpu[128], cpu_id[64];
    int64_t max_mhz, smt, virtualized;
    struct utsname system;
} machine;

/* What follows the colon in the line "key : value"; null if there is none. */
static const char *value_of(const char *text, const char *key) {
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *colon = line + strlen(key) + strspn(line + strlen(key), " \t");
        if (*colon == ':')
            return colon + 1 + strspn(colon + 1, " \t");
    }
    return NULL;
}

static int64_t number_of(const char *text, const char *key) {
    const char *value = value_of(text, key);
    return value ? strtoll(value, NULL, 0) : -1;
}

static int64_t number_in(const char *path) {
    char text[32];
    return acct_read_text(path, text, sizeof text) ? strtoll(text, NULL, 10) : -1;
}

/* Not from perf_event, which shows these to an ordinary user as 0. */
struct acct_scheduling acct_scheduling_of(uint32_t tid) {
    char path[64], text[3072];
    snprintf(path, sizeof path, "/proc/self/task/%u/sched", tid);
    if (acct_read_text(path, text, sizeof text))
        return (struct acct_scheduling){number_of(text, "nr_switches"), number_of(text, "se.nr_migrations")};
    return (struct acct_scheduling){-1, -1};
}

static int line_length(const char *text) {
    return (int)strcspn(text, "\n");
}

void acct_machine_describe(void) {
    static char text[8192];
    acct_read_text("/proc/cpuinfo", text, sizeof text);
    const char *brand = value_of(text, "model name"), *vendor = value_of(text, "vendor_id");
    if (brand)
        snprintf(machine.cpu, sizeof machine.cpu, "%.*s", line_length(brand), brand);
    if (vendor)
        snprintf(machine.cpu_id, sizeof machine.cpu_id, "%.*s-%d-%d", line_length(vendor), vendor,
                 (int)number_of(text, "cpu family"), (int)number_of(text, "model"));
    else if (value_of(text, "CPU part"))
        snprintf(machine.cpu_id, sizeof machine.cpu_id, "Arm-%d-%d", (int)number_of(text, "CPU implementer"),
                 (int)number_of(text, "CPU part"));
    machine.virtualized = vendor ? strstr(text, " hypervisor") != NULL : -1;
    int64_t khz = number_in("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq");
    machine.max_mhz = khz > 0 ? khz / 1000 : -1;
    machine.smt = number_in("/sys/devices/system/cpu/smt/active");
    uname(&machine.system);
}

void acct_put_machine(struct acct_buffer *fields) {
    acct_put_string(fields, machine.cpu[0] ? machine.cpu : NULL);
    acct_put_string(fields, machine.cpu_id[0] ? machine.cpu_id : NULL);
    acct_put_optional(fields, machine.max_mhz);
    acct_put_optional(fields, machine.smt);
    acct_put_string(fields, machine.system.release);
    acct_put_optional(fields, machine.virtualized);
}
