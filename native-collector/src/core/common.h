#pragma once

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

#define ACCT_EXPORT __attribute__((visibility("default")))
#define ACCT_INLINE static inline __attribute__((always_inline))
/* The other models may allocate on a thread's first access. */
#define ACCT_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#define ACCT_RARELY(condition) __builtin_expect(!!(condition), 0)
#define ACCT_COUNT(array) (sizeof(array) / sizeof(array)[0])
#define ACCT_RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

/* `make SHORTCUTS=0` leaves out what only saves time or space, so that a test can compare the recordings. */
#ifndef ACCT_SHORTCUTS
#define ACCT_SHORTCUTS 1
#endif

/*
 * Defines next_NAME(), which gives libc's function of that name. It is looked up at the start too, since its first
 * call may come from a signal handler or a child of vfork.
 */
#define ACCT_NEXT(name) \
    static __typeof__(name) *next_##name(void) { \
        static void *_Atomic next; \
        return next ? next : (next = dlsym(RTLD_NEXT, #name)); \
    } \
    __attribute__((constructor)) static void find_##name(void) { \
        next_##name(); \
    }

/* Zeroed memory, or null. Not from malloc, which the program may have replaced or may be inside. */
static inline void *acct_allocate(size_t size, int flags) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

static inline size_t acct_round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}
