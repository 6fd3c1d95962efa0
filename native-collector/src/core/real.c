#include "real.h"

#include "loader.h"
#include "module.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

ACCT_NEXT(dlclose)

/* Another library may come to lie at the same addresses. */
ACCT_EXPORT int dlclose(void *handle) {
    int result = next_dlclose()(handle);
    acct_invalidate_caches();
    return result;
}

struct nth_library {
    size_t remaining;
    char name[PATH_MAX];
};

static int copy_name(struct dl_phdr_info *info, size_t size, void *context) {
    (void)size;
    struct nth_library *library = context;
    if (library->remaining--)
        return false;
    snprintf(library->name, sizeof library->name, "%s", info->dlpi_name);
    return true;
}

/* RTLD_NEXT does not see a runtime that came in with an RTLD_LOCAL library, such as a Python extension. */
static void *find_in_any_library(const char *name) {
    struct nth_library library;
    /* dlopen inside dl_iterate_phdr would take the loader's locks in the wrong order. */
    for (size_t i = 1; library.remaining = i, acct_walk_modules(copy_name, &library); i++) {
        void *handle = dlopen(library.name, RTLD_LAZY | RTLD_NOLOAD);
        if (!handle)
            continue;
        void *address = dlsym(handle, name);
        next_dlclose()(handle);
        if (address && !acct_in_collector((uintptr_t)address))
            return address;
    }
    return NULL;
}

static void *find(const char *name) {
    int saved_errno = errno;
    void *address = dlsym(RTLD_NEXT, name);
    if (!address) {
        address = find_in_any_library(name);
        dlerror(); /* The program must not see our failures. */
    }
    errno = saved_errno;
    return address;
}

bool acct_in_libgomp(uintptr_t address) {
    return acct_same_module(address, (uintptr_t)find("GOACC_parallel_keyed"));
}

void acct_real_resolve(struct acct_real *real) {
    unsigned generation = acct_cache_generation();
    void *address = find(real->name);
    real->in_libgomp = address && acct_in_libgomp((uintptr_t)address);
    struct acct_module module = {0};
    acct_module_find((uintptr_t)address, &module);
    real->start = module.range.start;
    real->end = module.range.end;
    real->address = address;
    if (address) /* Else a library that is loaded later may still bring it. */
        real->valid_in = generation + 1;
}
