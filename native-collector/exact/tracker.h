/*
 * What the hooks in a program share with the collector. Programs outlive releases, so any change here needs a new
 * ACCT_EXACT_SYMBOL.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ACCT_EXACT_SYMBOL acct_exact_1

enum {
    ACCT_PAGE_BITS = 14,
    ACCT_PAGE = 1 << ACCT_PAGE_BITS,
    ACCT_PLANE = ACCT_PAGE / 8,
    ACCT_SCATTERED = 8,
    ACCT_CACHED_PAGES = 4096,
    ACCT_STREAMS = 4096,
};

/* The first two are also the planes of a page's shadow that they test. Stored as AccessRow.Mode. */
enum acct_mode { ACCT_READ, ACCT_WRITE, ACCT_ATOMIC_READ, ACCT_ATOMIC_WRITE, ACCT_ATOMIC_UPDATE };

/*
 * A shadow's first planes have a bit for each byte that the segment has touched, and for each that it has written. A
 * page's scatterer is an instruction whose addresses follow no pattern: it only sets bits, which are collected later.
 */
struct acct_cached_page {
    _Alignas(32) uintptr_t start; /* plus ACCT_SCATTERED if it has a scatterer; 0 if the entry is empty */
    uintptr_t shadow_bias;        /* plus an eighth of an address gives its shadow byte */
    uintptr_t scatterer;
};

/* The evenly spaced bytes that one instruction has lately been the first to touch. */
struct acct_stream {
    uintptr_t code, next;
    intptr_t stride; /* 0 while it has one element */
    uintptr_t start;
};

struct acct_tracker {
    uintptr_t kernel;        /* the function that is running as one, or 0 */
    uintptr_t watched_stack; /* the lowest watched address on this thread's stack */
    bool kernel_has_hooks;
    bool entered_from_outside;
    struct acct_cached_page pages[ACCT_CACHED_PAGES];
    struct acct_stream streams[ACCT_STREAMS];
};

/* A way in which one object file's code can touch memory out of sight. instrument.awk emits these. */
struct acct_blind_spot {
    uint8_t taken, always, only_reads;
    const void *callee_has_hooks;
    const char *name;
};

/* A variable in a `declare` directive. */
struct acct_declared {
    uintptr_t address, size;
    const char *symbol;
};

struct acct_hooked_module {
    struct acct_blind_spot *blind_spots, *blind_spots_end;
    const struct acct_declared *declared, *declared_end;
};

struct acct_exact {
    void (*add_module)(const struct acct_hooked_module *module);
    void (*remove_module)(const struct acct_hooked_module *module);
    /* Returns the calling thread's tracker, if it has one. */
    struct acct_tracker *(*access)(uintptr_t address, size_t size, enum acct_mode mode, uintptr_t code);
    struct acct_tracker *(*tracker)(void);
    void (*allocated)(uintptr_t address, size_t size);
    void (*freeing)(uintptr_t address, size_t size, uintptr_t code);
    void (*stack_ends)(uintptr_t below);
    /* Before a blind spot. */
    void (*leaving)(void);
};

/* These two save instructions by scaling first: each one in a hook is one less of the program's in flight. */
static inline struct acct_cached_page *acct_cached_page(struct acct_tracker *tracker, uintptr_t address) {
    const size_t size = sizeof *tracker->pages;
    return (void *)((char *)tracker->pages + (address / (ACCT_PAGE / size) & (ACCT_CACHED_PAGES - 1) * size));
}

static inline struct acct_stream *acct_stream(struct acct_tracker *tracker, uintptr_t code) {
    const size_t size = sizeof *tracker->streams;
    return (void *)((char *)tracker->streams + (code * (size / 4) & (ACCT_STREAMS - 1) * size));
}

/* On x86-64, instrument.awk puts a no-op after each call that may lead to hooks or to the runtime. */
#ifdef __x86_64__
#define ACCT_MARKS_CALLS true
#else
#define ACCT_MARKS_CALLS false
#endif

static inline bool acct_returns_to_hooks(const void *return_address) {
    static const uint8_t mark[] = {0x0f, 0x1f, 0x80, 'A', 'C', 'C', 'T'};
    return ACCT_MARKS_CALLS && !__builtin_memcmp(return_address, mark, sizeof mark);
}

/* The start of gfortran's array descriptor. */
struct acct_fortran_array {
    char *base;
    ptrdiff_t offset;
    size_t element_size;
    int version;
    signed char rank, type;
    short attribute;
    ptrdiff_t span;
    struct {
        ptrdiff_t stride, lower, upper;
    } dimensions[];
};
