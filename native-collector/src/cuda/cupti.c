#include "cupti.h"

#include "../core/module.h"
#include "../core/observer.h"
#include "../core/real.h"
#include "../errors/errors.h"
#include "../errors/pinpoint.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define INJECTION "CUDA_INJECTION64_PATH"

enum { NEWEST_VERSION = 15, OLDEST_VERSION = 12, MULTIPLE_SUBSCRIBERS = 39 };

typedef void callback_function(void *unused, enum acct_cupti_domain domain, uint32_t id, const void *data);

static const char other_tool[] = "another tool holds CUPTI; record without that tool";
static const char pinpointing[] = "--pinpoint rules CUPTI out; record without it too";

static struct acct_cupti_client *clients;
static void *library, *_Atomic subscriber;
static atomic_bool started;

void acct_cupti_join(struct acct_cupti_client *client) {
    client->next = clients;
    clients = client;
}

static void *function_in(void *handle, const char *name) {
    void *function = handle ? dlsym(handle, name) : NULL;
    if (!function)
        dlerror();
    return function;
}

void *acct_cupti_function(const char *name) {
    return function_in(library, name);
}

void *acct_cuda_function(const char *name) {
    static void *_Atomic driver;
    if (!driver)
        driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    return function_in(driver, name);
}

bool acct_cupti_enable(enum acct_cupti_domain domain, uint32_t id, bool enabled) {
    int (*enable)(uint32_t, void *, enum acct_cupti_domain, uint32_t) = acct_cupti_function("cuptiEnableCallback");
    return subscriber && enable && enable(enabled, subscriber, domain, id) == 0;
}

bool acct_cupti_enable_domain(enum acct_cupti_domain domain) {
    int (*enable)(uint32_t, void *, enum acct_cupti_domain) = acct_cupti_function("cuptiEnableDomain");
    return subscriber && enable && enable(true, subscriber, domain) == 0;
}

const char *acct_cupti_callback_name(enum acct_cupti_domain domain, uint32_t id) {
    int (*get)(enum acct_cupti_domain, uint32_t, const char **) = acct_cupti_function("cuptiGetCallbackName");
    const char *name = NULL;
    return get && get(domain, id, &name) == 0 ? name : NULL;
}

static void dispatch(void *unused, enum acct_cupti_domain domain, uint32_t id, const void *data) {
    (void)unused;
    static ACCT_THREAD_LOCAL bool inside;
    if (inside)
        return;
    inside = true;
    int saved_errno = errno;
    for (struct acct_cupti_client *client = clients; client; client = client->next)
        if (client->callback)
            client->callback(domain, id, data);
    errno = saved_errno;
    inside = false;
}

static void *open_in(const char *root, const char *folder, int flags) {
    char path[PATH_MAX];
    void *handle = NULL;
    for (int version = NEWEST_VERSION; root && !handle && version >= OLDEST_VERSION - 1; version--) {
        snprintf(path, sizeof path, version < OLDEST_VERSION ? "%s%slibcupti.so" : "%s%slibcupti.so.%d", root, folder,
                 version);
        handle = dlopen(path, RTLD_LAZY | flags);
    }
    return handle;
}

/* One that the program has loaded comes first, since two copies do not work side by side. */
static void *open_library(void) {
    void *handle = open_in("", "", RTLD_NOLOAD);
    if (!handle)
        handle = open_in("", "", 0);
    const char *roots[] = {acct_getenv("CUDA_HOME"), acct_getenv("CUDA_PATH"), acct_getenv("NVHPC_CUDA_HOME"),
                           "/usr/local/cuda"};
    const char *folders[] = {"/lib64/", "/extras/CUPTI/lib64/"};
    for (size_t i = 0; !handle && i < ACCT_COUNT(roots) * ACCT_COUNT(folders); i++)
        handle = open_in(roots[i / ACCT_COUNT(folders)], folders[i % ACCT_COUNT(folders)], 0);
    return handle;
}

static const char *subscribe(void) {
    static char problem[128];
    const char *chosen = acct_getenv("ACCT_CUPTI");
    if (chosen && strcmp(chosen, "off") == 0)
        return "ACCT_CUPTI is off";
    if (acct_pinpoints())
        return pinpointing;
    library = chosen ? dlopen(chosen, RTLD_LAZY) : open_library();
    dlerror();
    int (*function)(void **, callback_function *, void *) = acct_cupti_function("cuptiSubscribe");
    if (!function)
        return "libcupti was not found; set ACCT_CUPTI to its path";
    void *handle = NULL;
    int result = function(&handle, dispatch, NULL);
    if (result == MULTIPLE_SUBSCRIBERS)
        return other_tool;
    subscriber = result ? NULL : handle;
    snprintf(problem, sizeof problem, "CUPTI gave error %d; set ACCT_CUPTI to one that fits the driver", result);
    return result ? problem : NULL;
}

static void start_clients(const char *problem) {
    for (struct acct_cupti_client *client = clients; client; client = client->next)
        if (client->start)
            client->start(problem);
}

/* What the driver calls in the library that CUDA_INJECTION64_PATH names. */
ACCT_EXPORT int InitializeInjection(void) {
    int saved_errno = errno;
    if (!atomic_exchange(&started, true))
        start_clients(subscribe());
    errno = saved_errno;
    return true;
}

/* A program that profiles itself must get CUPTI as it would without us. */
ACCT_EXPORT int cuptiSubscribe(void **handle, callback_function *callback, void *argument) {
    enum { NOT_INITIALIZED = 15 };
    static struct acct_real real = {.name = "cuptiSubscribe"};
    int (*next)(void **, callback_function *, void *) = acct_real(&real);
    int (*unsubscribe)(void *) = acct_cupti_function("cuptiUnsubscribe");
    void *ours = atomic_exchange(&subscriber, NULL);
    if (ours && unsubscribe) {
        unsubscribe(ours);
        acct_note_cupti("the program took CUPTI for itself");
    }
    return next ? next(handle, callback, argument) : NOT_INITIALIZED;
}

static void explain_absence(int exit_status) {
    (void)exit_status;
    if (!started && acct_cuda_function("cuInit"))
        acct_note_cupti(acct_pinpoints() ? pinpointing : other_tool);
}

__attribute__((constructor)) static void ask_driver_to_call(void) {
    static struct acct_observer observer = {.process_end = explain_absence};
    struct acct_module self;
    if (!acct_module_find((uintptr_t)dispatch, &self))
        return;
    const char *injected = acct_getenv(INJECTION);
    /* The driver writes no core dump once a library is injected. */
    if (!injected && !acct_pinpoints())
        acct_set_default(INJECTION, self.name);
    else if (!injected || !strstr(injected, "libacct.so"))
        acct_observe(&observer);
}
