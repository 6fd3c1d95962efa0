/* The functions that -fsanitize=thread calls. They settle the common cases, and leave the rest to the collector. */
#include "hooks.h"

#include <dlfcn.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define QUOTED(word) #word
#define NAME_OF(macro) QUOTED(macro)
#define SECTION(type, name) \
    extern type __start_##name[] __attribute__((weak, visibility("hidden"))), \
        __stop_##name[] __attribute__((weak, visibility("hidden")))

SECTION(struct acct_blind_spot, acct_exits);
SECTION(const struct acct_declared, acct_declared);

/* How far into a function its call of __tsan_func_entry can lie. */
enum { LONGEST_PROLOGUE = 512 };

const struct acct_exact *acct_collector;

static struct acct_hooked_module module;

/* After that, the code without hooks is only libc's, which ends the process. */
static bool main_has_returned;

/* It has no pages, so every access goes the slow way. */
static struct acct_tracker idle;
static _Thread_local __attribute__((tls_model("initial-exec"))) struct acct_tracker *self = &idle;

void __tsan_init(void) {
    static bool done;
    if (done)
        return;
    done = true;
    module =
        (struct acct_hooked_module){__start_acct_exits, __stop_acct_exits, __start_acct_declared, __stop_acct_declared};
    acct_collector = dlsym(RTLD_DEFAULT, NAME_OF(ACCT_EXACT_SYMBOL));
    if (acct_collector)
        acct_collector->add_module(&module);
    else
        dlerror();
}

__attribute__((destructor(101))) static void unload(void) {
    if (acct_collector)
        acct_collector->remove_module(&module);
}

__attribute__((noinline)) void acct_hook_access(const volatile void *address, size_t size, enum acct_mode mode,
                                                uintptr_t code) {
    struct acct_tracker *tracker = acct_collector ? acct_collector->access((uintptr_t)address, size, mode, code) : NULL;
    if (tracker)
        self = tracker;
}

static inline void mark(uint8_t *shadow, unsigned mask, enum acct_mode mode) {
    shadow[0] |= (uint8_t)mask;
    if (mode == ACCT_WRITE)
        shadow[ACCT_PLANE] |= (uint8_t)mask;
}

/* The fast path, for up to 8 bytes. A misaligned address matches no page. */
static inline __attribute__((always_inline)) void touch(void *pointer, size_t size, enum acct_mode mode,
                                                        uintptr_t code) {
    uintptr_t address = (uintptr_t)pointer;
    struct acct_tracker *tracker = self;
    struct acct_cached_page *page = acct_cached_page(tracker, address);
    uintptr_t start = address & (~(uintptr_t)(ACCT_PAGE - 1) | (size - 1));
    unsigned mask = size == 8 ? 0xff : ((1u << size) - 1) << address % 8;
    if (ACCT_SHORTCUTS && LIKELY(page->start == start)) {
        uint8_t *shadow = (uint8_t *)(page->shadow_bias + address / 8);
        unsigned known = shadow[mode * ACCT_PLANE] & mask;
        if (LIKELY(known == mask))
            return;
        struct acct_stream *stream = acct_stream(tracker, code);
        if (LIKELY(!known && stream->next == address && stream->code == code)) {
            stream->next = address + (uintptr_t)stream->stride;
            mark(shadow, mask, mode);
            return;
        }
    } else if (LIKELY(page->start == start + ACCT_SCATTERED)) {
        uint8_t *shadow = (uint8_t *)(page->shadow_bias + address / 8);
        /* A look at the shadow would miss the cache, and keep the program's own misses from overlapping. */
        if (LIKELY(page->scatterer == code)) {
            mark(shadow, mask, mode);
            return;
        }
        if ((shadow[mode * ACCT_PLANE] & mask) == mask)
            return;
    }
    acct_hook_access(pointer, size, mode, code);
}

#define HOOKS(size, function) \
    void __tsan_read##size(void *address) { \
        function(address, size, ACCT_READ, CALLER); \
    } \
    void __tsan_write##size(void *address) { \
        function(address, size, ACCT_WRITE, CALLER); \
    }

HOOKS(1, touch)
HOOKS(2, touch)
HOOKS(4, touch)
HOOKS(8, touch)
HOOKS(16, acct_hook_access)

void __tsan_read_range(void *address, size_t size) {
    acct_hook_access(address, size, ACCT_READ, CALLER);
}

void __tsan_write_range(void *address, size_t size) {
    acct_hook_access(address, size, ACCT_WRITE, CALLER);
}

void __tsan_vptr_update(void **slot, void *value) {
    if (*slot != value)
        acct_hook_access(slot, sizeof *slot, ACCT_WRITE, CALLER);
}

#ifdef __x86_64__
#pragma GCC diagnostic ignored "-Wframe-address"
#define CALLERS_FRAME ((const void *const *)__builtin_frame_address(1))
#else
#define CALLERS_FRAME ((const void *const *)__builtin_frame_address(0))
#endif

void __tsan_func_entry(void *return_address) {
    if (self == &idle) {
        struct acct_tracker *tracker = acct_collector ? acct_collector->tracker() : NULL;
        if (!tracker)
            return;
        self = tracker;
    }
    if (LIKELY(acct_returns_to_hooks(return_address)))
        return;
    if (CALLER - self->kernel < LONGEST_PROLOGUE)
        self->kernel_has_hooks = true;
    else if (!main_has_returned)
        self->entered_from_outside = true;
}

/* A function's variables lie below its frame pointer, and its return address just above. */
static inline __attribute__((always_inline)) void leave_function(void) {
    if (self == &idle || self->kernel)
        return;
    const void *const *frame = CALLERS_FRAME;
    if ((uintptr_t)frame > self->watched_stack)
        acct_collector->stack_ends((uintptr_t)frame);
    if (!acct_returns_to_hooks(frame[1]) && !main_has_returned) {
        if (!self->entered_from_outside)
            acct_collector->leaving();
        self->entered_from_outside = true;
    }
}

void __tsan_func_exit(void) {
    leave_function();
}

void acct_hook_main_exit(void) {
    main_has_returned = true;
    leave_function();
}
