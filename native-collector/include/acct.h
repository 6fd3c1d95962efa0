/*
 * Annotations for acct, in C and C++. They do nothing unless the program runs under `acct record`, and need no library
 * (but for -ldl before glibc 2.34). Strings are copied. See docs/annotations.md.
 */
#ifndef ACCT_H
#define ACCT_H

#include <dlfcn.h>
#include <errno.h>

/* The casts are C's, since this is compiled as both languages. */
#ifdef __cplusplus
#pragma GCC system_header
#endif

/* Looked up by name, since the linker settles a weak symbol for good in an executable that is not a PIE. */
static __attribute__((unused)) void *acct_find_(void **cache, const char *name) {
    void *found = __atomic_load_n(cache, __ATOMIC_RELAXED);
    if (!found) {
        int saved_errno = errno;
        found = dlsym((void *)0, name);
        if (!found) {
            dlerror();
            found = (void *)cache;
        }
        errno = saved_errno;
        __atomic_store_n(cache, found, __ATOMIC_RELAXED);
    }
    return found == (void *)cache ? (void *)0 : found;
}

#define ACCT_FUNCTION_ static __attribute__((noinline, unused)) void
#define ACCT_CALLER_ __builtin_return_address(0)
#define ACCT_FORWARD_(symbol, parameters, arguments) \
    static void *cache; \
    void *found = acct_find_(&cache, symbol); \
    void(*target) parameters; \
    __builtin_memcpy(&target, &found, sizeof target); \
    if (target) \
    target arguments

/* Opens a named region on this thread. Regions nest. */
ACCT_FUNCTION_ acct_region_begin(const char *name) {
    ACCT_FORWARD_("acct_collect_region_begin", (const char *, const void *), (name, ACCT_CALLER_));
}

ACCT_FUNCTION_ acct_region_end(void) {
    ACCT_FORWARD_("acct_collect_region_end", (const void *), (ACCT_CALLER_));
}

/* Says what a counter should read over the open region. */
ACCT_FUNCTION_ acct_expect(const char *counter, double count) {
    ACCT_FORWARD_("acct_collect_expect", (const char *, double, const void *), (counter, count, ACCT_CALLER_));
}

/* Says that this thread now runs a line of a script. Pass 0 or null for what is not known. */
ACCT_FUNCTION_ acct_frame_push(const char *file, int line, const char *function) {
    ACCT_FORWARD_("acct_collect_frame_push", (const char *, int, const char *), (file, line, function));
}

ACCT_FUNCTION_ acct_frame_pop(void) {
    ACCT_FORWARD_("acct_collect_frame_pop", (void), ());
}

/* Records an error at the innermost frame, or else at the caller. */
ACCT_FUNCTION_ acct_error(const char *source, const char *message) {
    ACCT_FORWARD_("acct_collect_error", (const char *, const char *, const void *), (source, message, ACCT_CALLER_));
}

/* A call that ends a function would become a jump, and lose its line. */
static __inline__ __attribute__((always_inline, unused)) void acct_keep_caller_(void) {
    __asm__ __volatile__("");
}

#define acct_region_begin(name) (acct_region_begin(name), acct_keep_caller_())
#define acct_region_end() (acct_region_end(), acct_keep_caller_())
#define acct_expect(counter, count) (acct_expect(counter, count), acct_keep_caller_())
#define acct_error(source, message) (acct_error(source, message), acct_keep_caller_())

#undef ACCT_FUNCTION_
#undef ACCT_CALLER_
#undef ACCT_FORWARD_

#endif
