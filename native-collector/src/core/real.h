/* Finds the functions that the collector stands in front of. */
#pragma once

#include "process.h"

/* Declare one as a static with only its name set. */
struct acct_real {
    const char *name;
    void *_Atomic address;        /* null if no library defines it */
    _Atomic uintptr_t start, end; /* of that library */
    atomic_bool in_libgomp;
    atomic_uint valid_in; /* the cache generation, plus 1 */
};

void acct_real_resolve(struct acct_real *real);

ACCT_INLINE void *acct_real(struct acct_real *real) {
    if (ACCT_RARELY(real->valid_in != acct_cache_generation() + 1))
        acct_real_resolve(real);
    return real->address;
}

/* Whether the address lies in the library that serves GCC's directives. */
bool acct_in_libgomp(uintptr_t address);
