/* Turns the names of `perf list` into the kernel's descriptions of events. */
#include "perf_names.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DEVICES "/sys/bus/event_source/devices/"

struct perf_event_attr acct_perf_events[ACCT_MAX_COUNTERS];

#define HARDWARE(name, event) \
    { name, PERF_TYPE_HARDWARE, PERF_COUNT_HW_##event }
#define SOFTWARE(name, event) \
    { name, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_##event }
static const struct {
    const char *name;
    uint32_t type, config;
} generic[] = {
    HARDWARE("cycles", CPU_CYCLES),
    HARDWARE("cpu-cycles", CPU_CYCLES),
    HARDWARE("instructions", INSTRUCTIONS),
    HARDWARE("cache-references", CACHE_REFERENCES),
    HARDWARE("cache-misses", CACHE_MISSES),
    HARDWARE("branches", BRANCH_INSTRUCTIONS),
    HARDWARE("branch-instructions", BRANCH_INSTRUCTIONS),
    HARDWARE("branch-misses", BRANCH_MISSES),
    HARDWARE("bus-cycles", BUS_CYCLES),
    HARDWARE("stalled-cycles-frontend", STALLED_CYCLES_FRONTEND),
    HARDWARE("stalled-cycles-backend", STALLED_CYCLES_BACKEND),
    HARDWARE("ref-cycles", REF_CPU_CYCLES),
    SOFTWARE("cpu-clock", CPU_CLOCK),
    SOFTWARE("task-clock", TASK_CLOCK),
    SOFTWARE("page-faults", PAGE_FAULTS),
    SOFTWARE("faults", PAGE_FAULTS),
    SOFTWARE("minor-faults", PAGE_FAULTS_MIN),
    SOFTWARE("major-faults", PAGE_FAULTS_MAJ),
    SOFTWARE("context-switches", CONTEXT_SWITCHES),
    SOFTWARE("cs", CONTEXT_SWITCHES),
    SOFTWARE("cpu-migrations", CPU_MIGRATIONS),
    SOFTWARE("migrations", CPU_MIGRATIONS),
    SOFTWARE("alignment-faults", ALIGNMENT_FAULTS),
    SOFTWARE("emulation-faults", EMULATION_FAULTS),
};

static bool is_generic(const char *name, struct perf_event_attr *event) {
    for (size_t i = 0; i < ACCT_COUNT(generic); i++) {
        if (strcasecmp(name, generic[i].name) == 0) {
            event->type = generic[i].type;
            event->config = generic[i].config;
            return true;
        }
    }
    return false;
}

static bool is_cache(const char *name, struct perf_event_attr *event) {
    /* In the order of the kernel's numbers; accesses and misses alternate. */
    static const char *const caches[] = {"L1-dcache", "L1-icache", "LLC", "dTLB", "iTLB", "branch", "node"};
    static const char *const uses[] = {"loads",        "load-misses", "stores",
                                       "store-misses", "prefetches",  "prefetch-misses"};
    for (size_t cache = 0; cache < ACCT_COUNT(caches); cache++) {
        for (size_t use = 0; use < ACCT_COUNT(uses); use++) {
            char candidate[32];
            snprintf(candidate, sizeof candidate, "%s-%s", caches[cache], uses[use]);
            if (strcasecmp(name, candidate) == 0) {
                event->type = PERF_TYPE_HW_CACHE;
                event->config = cache | use / 2 << 8 | use % 2 << 16;
                return true;
            }
        }
    }
    return false;
}

static bool is_raw(const char *name, struct perf_event_attr *event) {
    if (name[0] != 'r')
        return false;
    const char *digits = name + (strncmp(name, "r0x", 3) == 0 ? 3 : 1);
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!length || length > 16 || digits[length])
        return false;
    event->type = PERF_TYPE_RAW;
    event->config = strtoull(digits, NULL, 16);
    return true;
}

static bool read_pmu(const char *pmu, const char *folder, const char *file, char *text, size_t size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, DEVICES "%s/%s%s", pmu, folder, file);
    return acct_read_text(path, text, size);
}

/* `format` is such as "config:0-7,32-35": the bits that take the value, lowest first. */
static bool set_bits(const char *format, uint64_t value, struct perf_event_attr *event) {
    __u64 *word = strncmp(format, "config:", 7) == 0    ? &event->config
                  : strncmp(format, "config1:", 8) == 0 ? &event->config1
                  : strncmp(format, "config2:", 8) == 0 ? &event->config2
                                                        : NULL;
    for (char *next = strchr(format, ':'); word && (*next == ':' || *next == ',');) {
        unsigned long first = strtoul(next + 1, &next, 10), last = *next == '-' ? strtoul(next + 1, &next, 10) : first;
        for (unsigned long bit = first; bit <= last && bit < 64; bit++, value >>= 1)
            *word |= (value & 1) << bit;
    }
    return word && !value;
}

static bool set_terms(const char *pmu, char *terms, bool may_name_event, struct perf_event_attr *event) {
    for (char *term; (term = strsep(&terms, ","));) {
        char *value = term, *end = "", text[256];
        const char *key = strsep(&value, "=");
        uint64_t number = value ? strtoull(value, &end, 0) : 1;
        bool understood;
        if (strncmp(key, "config", 6) == 0) {
            snprintf(text, sizeof text, "%s:0-63", key);
            understood = set_bits(text, number, event);
        } else if (read_pmu(pmu, "format/", key, text, sizeof text)) {
            understood = set_bits(text, number, event);
        } else {
            understood = may_name_event && !value && read_pmu(pmu, "events/", key, text, sizeof text) &&
                         set_terms(pmu, text, false, event);
        }
        if (!understood || *end)
            return false;
    }
    return true;
}

/* Such as cpu/event=0xc0,umask=1/ or cpu_core/cycles/. Returns the problem, if there is one. */
static const char *describe_by_pmu(const char *pmu, char *terms, struct perf_event_attr *event) {
    char text[32];
    if (!read_pmu(pmu, "", "type", text, sizeof text))
        return acct_counter_problem("this machine has no unit %s; " DEVICES " lists those that it has", pmu);
    uint32_t type = (uint32_t)strtoul(text, NULL, 10);
    if (strncmp(pmu, "cpu_", 4) == 0 && (is_generic(terms, event) || is_cache(terms, event))) {
        event->config |= (uint64_t)type << 32; /* the kind of core */
        return NULL;
    }
    event->type = type;
    if (is_raw(terms, event))
        event->type = type;
    else if (!set_terms(pmu, terms, true, event))
        return acct_counter_problem("a term or value does not fit; " DEVICES "%s/format lists the terms", pmu);
    return NULL;
}

static bool is_software(const struct perf_event_attr *event, uint64_t one, uint64_t other) {
    return event->type == PERF_TYPE_SOFTWARE && (event->config == one || event->config == other);
}

/* As in PAPI, the default is the program's own code: that needs no privilege, and repeats best. */
static void set_mode(struct acct_counter *counter, const char *modifiers, struct perf_event_attr *event) {
    bool user = strchr(modifiers, 'u'), kernel = strchr(modifiers, 'k');
    bool only_in_kernel = is_software(event, PERF_COUNT_SW_CONTEXT_SWITCHES, PERF_COUNT_SW_CPU_MIGRATIONS);
    if (modifiers[strspn(modifiers, "uk")])
        counter->problem = "of perf's modifiers, only u and k are known";
    else if (only_in_kernel && user && !kernel)
        counter->problem = "it happens only in the kernel, and would read 0; leave out :u";
    if (!user && !kernel) {
        user = true;
        kernel = only_in_kernel;
    }
    event->exclude_user = !user;
    event->exclude_kernel = event->exclude_hv = !kernel;
    counter->mode = user && kernel ? ACCT_MODE_ALL : user ? ACCT_MODE_USER : ACCT_MODE_KERNEL;
    if (is_software(event, PERF_COUNT_SW_CPU_CLOCK, PERF_COUNT_SW_TASK_CLOCK)) {
        counter->unit = "ns";
        counter->mode = ACCT_MODE_ALL; /* Clocks ignore the modifiers. */
    }
}

bool acct_perf_declare(unsigned index) {
    struct acct_counter *counter = &acct_counters[index];
    struct perf_event_attr *event = &acct_perf_events[index];
    *event = (struct perf_event_attr){.size = sizeof *event};
    char copy[ACCT_MAX_COUNTER_NAME], *rest = strcpy(copy, counter->name);
    if (strchr(rest, '/') && !strstr(rest, "::")) {
        const char *pmu = strsep(&rest, "/");
        char *terms = strsep(&rest, "/");
        counter->problem = rest ? describe_by_pmu(pmu, terms, event) : "its name lacks the closing slash";
    } else {
        const char *name = strsep(&rest, ":");
        if (!is_generic(name, event) && !is_cache(name, event) && !is_raw(name, event))
            return false;
    }
    set_mode(counter, rest ? rest : "", event);
    return true;
}
