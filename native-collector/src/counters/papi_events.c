#include "papi_events.h"

#include "../core/run.h"

#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From papi.h; the same in every release since 5. */
enum { NO_SET = -1, INVALID = -1, CONFLICT = -8, CPU_COMPONENT = 0 };
enum { OLDEST_MAJOR = 5, NEWEST_MAJOR = 9, NEWEST_MINOR = 9 };

#define FUNCTIONS(F) \
    F(int, library_init, (int)) \
    F(int, thread_init, (unsigned long (*)(void))) \
    F(int, unregister_thread, (void)) \
    F(int, event_name_to_code, (const char *, int *)) \
    F(int, get_event_component, (int)) \
    F(int, create_eventset, (int *)) \
    F(int, assign_eventset_component, (int, int)) \
    F(int, attach, (int, unsigned long)) \
    F(int, add_event, (int, int)) \
    F(int, start, (int)) \
    F(int, read, (int, long long *)) \
    F(int, stop, (int, long long *)) \
    F(int, cleanup_eventset, (int)) \
    F(int, destroy_eventset, (int *)) \
    F(char *, strerror, (int))
#define DECLARE(result, name, parameters) result(*name) parameters;
#define LOOK_UP(result, name, parameters) complete &= (api.name = dlsym(library, "PAPI_" #name)) != NULL;

static struct { FUNCTIONS(DECLARE) } api;
static int codes[ACCT_MAX_COUNTERS];

static bool is_wanted(unsigned index) {
    return acct_counters[index].source == ACCT_FROM_PAPI && !acct_counters[index].problem;
}

/* Exported for acct-locate. */
ACCT_EXPORT void *acct_papi_library(void) {
    const char *chosen = acct_getenv("ACCT_PAPI");
    void *library = dlopen(chosen ? chosen : "libpapi.so", RTLD_LAZY);
    static const char *const releases[] = {"7.3", "7.2", "7.1", "7.0", "7", "6.0", "6", "5.7", "5"};
    for (size_t i = 0; !library && !chosen && i < ACCT_COUNT(releases); i++) {
        char name[32];
        snprintf(name, sizeof name, "libpapi.so.%s", releases[i]);
        library = dlopen(name, RTLD_LAZY);
    }
    return library;
}

static unsigned long thread_id(void) {
    return (unsigned long)syscall(SYS_gettid);
}

/* PAPI starts only for a caller that names its very release. */
static int initialize(void) {
    for (int major = NEWEST_MAJOR; major >= OLDEST_MAJOR; major--) {
        for (int minor = NEWEST_MINOR; minor >= 0; minor--) {
            int result = api.library_init(major << 24 | minor << 16);
            if (result != INVALID)
                return result < 0 ? result : api.thread_init(thread_id);
        }
    }
    return INVALID;
}

static const char *describe(int error) {
    const char *text = api.strerror(error);
    return text ? text : "unknown error";
}

static const char *load(void) {
    /* A thread can run one set of events, so ours would make the program's own fail. */
    if (dlsym(RTLD_DEFAULT, "PAPI_library_init"))
        return "the program uses PAPI itself; name perf's events instead, or import PAPI's output";
    void *library = acct_papi_library();
    bool complete = library;
    if (library) {
        FUNCTIONS(LOOK_UP)
    }
    if (!complete)
        return "it is none of perf's generic events, and libpapi was not found; install PAPI, or set ACCT_PAPI to its "
               "path";
    int result = initialize();
    return result ? acct_counter_problem("PAPI did not start (%s); see papi_component_avail", describe(result)) : NULL;
}

static void look_up(unsigned index) {
    struct acct_counter *counter = &acct_counters[index];
    if (api.event_name_to_code(counter->name, &codes[index]))
        counter->problem =
            "PAPI has no such event on this machine; papi_avail and papi_native_avail list those that it has";
    else if (api.get_event_component(codes[index]) != CPU_COMPONENT)
        counter->scope = ACCT_SCOPE_UNKNOWN;
    else if (!strchr(counter->name, '='))
        counter->mode = ACCT_MODE_USER;
}

void acct_papi_load(void) {
    const char *problem = NULL;
    bool tried = false;
    for (unsigned i = 0; i < acct_counter_count; i++) {
        if (!is_wanted(i))
            continue;
        if (!tried) {
            problem = load();
            dlerror();
            tried = true;
        }
        acct_counters[i].problem = problem;
        if (!problem)
            look_up(i);
    }
}

static struct acct_papi_set *set_of(struct acct_papi_thread *papi, int component) {
    struct acct_papi_set *set = papi->sets;
    for (; set < papi->sets + papi->set_count; set++)
        if (set->component == component)
            return set;
    if (papi->set_count == ACCT_MAX_PAPI_SETS)
        return NULL;
    *set = (struct acct_papi_set){.handle = NO_SET, .component = component};
    if (api.create_eventset(&set->handle))
        return NULL;
    if (api.assign_eventset_component(set->handle, component) ||
        (papi->shared && component == CPU_COMPONENT && api.attach(set->handle, thread_id()))) {
        api.destroy_eventset(&set->handle);
        return NULL;
    }
    papi->set_count++;
    return set;
}

static const char *add(struct acct_papi_thread *papi, unsigned index) {
    struct acct_papi_set *set = set_of(papi, api.get_event_component(codes[index]));
    if (!set)
        return "PAPI cannot count on this machine; papi_component_avail says why";
    int result = api.add_event(set->handle, codes[index]);
    if (result == CONFLICT || (result && set->size))
        return "PAPI cannot count it here together with the events before it; record it by itself";
    if (result)
        return acct_counter_problem("PAPI cannot count it here (%s); papi_avail lists what it can", describe(result));
    set->members[set->size++] = (uint8_t)index;
    return NULL;
}

static void fail(const struct acct_papi_set *set, const char **problems, const char *problem) {
    for (unsigned i = 0; i < set->size; i++)
        if (!problems[set->members[i]])
            problems[set->members[i]] = problem;
}

void acct_papi_open(struct acct_papi_thread *papi, bool shared, const char **problems) {
    papi->shared = shared;
    pthread_mutex_init(&papi->lock, NULL);
    for (unsigned i = 0; i < acct_counter_count; i++)
        if (is_wanted(i))
            problems[i] = add(papi, i);
    for (struct acct_papi_set *set = papi->sets; set < papi->sets + papi->set_count; set++) {
        int result = set->size ? api.start(set->handle) : 0;
        if (result)
            fail(set, problems,
                 acct_counter_problem("PAPI_start failed (%s); try papi_command_line", describe(result)));
    }
}

void acct_papi_read(struct acct_papi_thread *papi, bool own_thread, struct acct_total *totals, const char **problems) {
    for (struct acct_papi_set *set = papi->sets; set < papi->sets + papi->set_count; set++) {
        if (!own_thread && !papi->shared)
            fail(set, problems, "PAPI cannot read a thread that still runs at exit; add --interval, with which it can");
        if (!set->size || problems[set->members[0]])
            continue;
        long long values[ACCT_MAX_COUNTERS];
        if (papi->shared)
            pthread_mutex_lock(&papi->lock);
        int result = api.read(set->handle, values);
        if (papi->shared)
            pthread_mutex_unlock(&papi->lock);
        if (result)
            fail(set, problems, "PAPI_read failed; try the event with papi_command_line");
        for (unsigned i = 0; i < set->size && !result; i++)
            totals[set->members[i]].whole = (uint64_t)values[i];
    }
}

void acct_papi_close(struct acct_papi_thread *papi) {
    for (struct acct_papi_set *set = papi->sets; set < papi->sets + papi->set_count; set++) {
        long long values[ACCT_MAX_COUNTERS];
        api.stop(set->handle, values);
        api.cleanup_eventset(set->handle);
        api.destroy_eventset(&set->handle);
    }
    if (papi->set_count)
        api.unregister_thread();
    papi->set_count = 0;
}

/* The child's copy of PAPI still holds the parent's counters, and stopping them would stop them there too. */
void acct_papi_after_fork(void) {
    for (unsigned i = 0; i < acct_counter_count; i++)
        if (is_wanted(i))
            acct_counters[i].problem = "PAPI does not count in the child of a fork; name perf's events instead";
}
