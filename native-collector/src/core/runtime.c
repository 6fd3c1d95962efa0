#include "runtime.h"

#include "lock.h"
#include "message.h"
#include "module.h"
#include "process.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static _Atomic enum acct_runtime current;
static char library[PATH_MAX];

struct name {
    const char *text;
    enum acct_runtime runtime;
};

static const struct name overrides[] = {
    {"gcc", ACCT_RUNTIME_GCC_CALLBACKS},
    {"nvhpc", ACCT_RUNTIME_NVHPC},
    {"cray", ACCT_RUNTIME_CRAY},
    {"clacc", ACCT_RUNTIME_CLACC},
};

static const struct name library_prefixes[] = {
    {"libgomp", ACCT_RUNTIME_GCC_CALLBACKS}, {"libacchost", ACCT_RUNTIME_NVHPC},   {"libaccdev", ACCT_RUNTIME_NVHPC},
    {"libcudadevice", ACCT_RUNTIME_NVHPC},   {"libnvomp", ACCT_RUNTIME_NVHPC},     {"libcrayacc", ACCT_RUNTIME_CRAY},
    {"libacc2omp", ACCT_RUNTIME_CLACC},      {"libomptarget", ACCT_RUNTIME_CLACC}, {"libomp.", ACCT_RUNTIME_CLACC},
};

enum acct_runtime acct_runtime(void) {
    return current;
}

const char *acct_runtime_library(void) {
    return library[0] ? library : NULL;
}

static enum acct_runtime by_library(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (size_t i = 0; i < ACCT_COUNT(library_prefixes); i++)
        if (strncmp(name, library_prefixes[i].text, strlen(library_prefixes[i].text)) == 0)
            return library_prefixes[i].runtime;
    return ACCT_RUNTIME_UNKNOWN;
}

bool acct_is_runtime_library(const char *path) {
    return by_library(path) != ACCT_RUNTIME_UNKNOWN;
}

enum acct_runtime acct_runtime_identify(uintptr_t function) {
    static atomic_bool complained;
    const char *chosen = acct_getenv("ACCT_RUNTIME");
    for (size_t i = 0; chosen && i < ACCT_COUNT(overrides); i++)
        if (strcasecmp(chosen, overrides[i].text) == 0)
            return overrides[i].runtime;
    if (chosen && !atomic_exchange(&complained, true))
        acct_say("ignoring ACCT_RUNTIME=%s: it must be gcc, nvhpc, cray or clacc", chosen);
    struct acct_module module;
    return acct_module_find(function, &module) ? by_library(module.name) : ACCT_RUNTIME_UNKNOWN;
}

void acct_runtime_set(enum acct_runtime runtime, uintptr_t function) {
    struct acct_module module;
    bool found = acct_module_find(function, &module);
    acct_lock();
    if (current == ACCT_RUNTIME_NONE || current == ACCT_RUNTIME_UNKNOWN || current == ACCT_RUNTIME_GCC_CALLBACKS) {
        current = runtime;
        if (found)
            snprintf(library, sizeof library, "%s", module.name[0] ? module.name : acct_process.program);
    }
    acct_unlock();
}
