/* The entry points that GCC compiles directives to. */
#include "call_record.h"

#include <stdarg.h>

#define MAP_PARAMETERS size_t count, void **addresses, size_t *sizes, unsigned short *kinds
#define MAPS ((struct acct_maps){count, addresses, sizes, kinds})
#define PASS_MAPS(maps) (maps).count, (maps).addresses, (maps).sizes, (maps).kinds

/* libgomp exports no va_list forms, so lists go on as a fixed number of words, of which it reads what it needs. */
#define FOUR(words, i) words[i], words[i + 1], words[i + 2], words[i + 3]
#define SIXTEEN(words, i) FOUR(words, i), FOUR(words, i + 4), FOUR(words, i + 8), FOUR(words, i + 12)
#define FORWARD(list, function, ...) \
    ((list).count <= SHORT_LIST \
         ? function(__VA_ARGS__, FOUR((list).words, 0), FOUR((list).words, 4)) \
         : function(__VA_ARGS__, SIXTEEN((list).words, 0), SIXTEEN((list).words, 16), SIXTEEN((list).words, 32)))

enum { SHORT_LIST = 8, LONG_LIST = 48 };
enum { TAG_DIMENSIONS = 1, TAG_ASYNC = 2, TAG_WAIT = 3, OPERAND_FOLLOWS = 0xffff };

/* Words past the count are passed on but never read, so they are left unset. */
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
struct list {
    int count;
    int words[LONG_LIST];
};

/* Every field is named, since zeroing the whole structure first is slow. */
ACCT_INLINE struct acct_call directive(enum acct_entry entry, uintptr_t caller, int flags, int async,
                                       struct acct_maps maps) {
    return (struct acct_call){entry, ~flags & 1, async, 0, 0, caller, 0, NULL, NULL, maps};
}

ACCT_INLINE bool begin(const struct acct_call *call, struct acct_real *real) {
    if (acct_is_nested(call->entry, call->caller, real))
        return false;
    acct_call_begin(call, real);
    return true;
}

ACCT_INLINE void end(bool begun, const struct acct_call *call) {
    if (begun)
        acct_call_end(call, 0);
}

ACCT_INLINE void copy_words(struct list *list, int count, va_list *arguments) {
    for (int i = 0; i < count; i++)
        list->words[list->count++] = va_arg(*arguments, int);
}

ACCT_INLINE void wait_for(const struct list *waits, int async, uintptr_t caller) {
    static struct acct_real real = {.name = "GOACC_wait"};
    void (*function)(int, int, ...) = acct_real(&real);
    if (!function)
        return;
    struct acct_call call = directive(ACCT_ENTRY_GOACC_WAIT, caller, -1, async, (struct acct_maps){0});
    call.waits = waits->words;
    call.wait_count = (uint16_t)waits->count;
    bool begun = begin(&call, &real);
    FORWARD(*waits, function, async, waits->count);
    end(begun, &call);
}

/* A wait clause is a wait before its operation, so the start of an overlong list can go ahead as waits of its own. */
static int shed_waits(int count, va_list *arguments, int async, uintptr_t caller, bool host_fallback) {
    for (; count > ACCT_MAX_WAITS; count -= ACCT_MAX_WAITS) {
        struct list waits = {0};
        copy_words(&waits, ACCT_MAX_WAITS, arguments);
        if (!host_fallback)
            wait_for(&waits, async, caller);
    }
    return count;
}

ACCT_INLINE void read_waits(struct acct_call *call, struct list *list, int count, va_list *arguments) {
    if (ACCT_RARELY(count > ACCT_MAX_WAITS))
        count = shed_waits(count, arguments, call->async, call->caller, call->host_fallback);
    call->waits = list->words + list->count;
    call->wait_count = (uint16_t)count;
    copy_words(list, count, arguments);
}

/* An unknown tag ends the list, as libgomp would stop the program there. */
ACCT_INLINE void read_tags(struct acct_call *call, struct list *tags, va_list *arguments) {
    tags->count = 0;
    while (tags->count < LONG_LIST - ACCT_MAX_WAITS - 2) {
        unsigned tag = va_arg(*arguments, unsigned), code = tag >> 28, operand = tag & 0xffff;
        int *copy = &tags->words[tags->count++];
        *copy = (int)tag;
        if (code == TAG_DIMENSIONS) {
            copy_words(tags, (operand & 1) + (operand >> 1 & 1) + (operand >> 2 & 1), arguments);
        } else if (code == TAG_ASYNC) {
            copy_words(tags, operand == OPERAND_FOLLOWS, arguments);
            call->async = operand == OPERAND_FOLLOWS ? copy[1] : (int)operand;
        } else if (code == TAG_WAIT) {
            read_waits(call, tags, (int)operand, arguments);
            *copy = (int)(tag - operand + call->wait_count);
        } else {
            return;
        }
    }
    tags->words[tags->count++] = 0;
}

ACCT_EXPORT void GOACC_parallel_keyed(int flags, void (*kernel)(void *), MAP_PARAMETERS, ...) {
    static struct acct_real real = {.name = "GOACC_parallel_keyed"};
    void (*function)(int, void (*)(void *), MAP_PARAMETERS, ...) = acct_real(&real);
    if (!function) {
        kernel(addresses);
        return;
    }
    struct acct_call call = directive(ACCT_ENTRY_GOACC_PARALLEL, ACCT_RETURN_ADDRESS, flags, ACCT_GOMP_SYNC, MAPS);
    call.kernel = (uintptr_t)kernel;
    struct list tags;
    va_list arguments;
    va_start(arguments, kinds);
    read_tags(&call, &tags, &arguments);
    va_end(arguments);
    bool begun = begin(&call, &real);
    FORWARD(tags, function, flags, (void (*)(void *))call.kernel, count, addresses, sizes, kinds);
    end(begun, &call);
}

ACCT_EXPORT void GOACC_wait(int async, int wait_count, ...) {
    struct list waits;
    waits.count = 0;
    va_list arguments;
    va_start(arguments, wait_count);
    if (ACCT_RARELY(wait_count > ACCT_MAX_WAITS))
        wait_count = shed_waits(wait_count, &arguments, async, ACCT_RETURN_ADDRESS, false);
    copy_words(&waits, wait_count, &arguments);
    va_end(arguments);
    wait_for(&waits, async, ACCT_RETURN_ADDRESS);
}

ACCT_INLINE void move_data(struct acct_real *real, struct acct_call call, int flags, int wait_count,
                           va_list *arguments) {
    void (*function)(int, MAP_PARAMETERS, int, int, ...) = acct_real(real);
    if (!function)
        return;
    struct list waits;
    waits.count = 0;
    read_waits(&call, &waits, wait_count, arguments);
    bool begun = begin(&call, real);
    FORWARD(waits, function, flags, PASS_MAPS(call.maps), call.async, waits.count);
    end(begun, &call);
}

#define DATA_DIRECTIVE(symbol, entry) \
    ACCT_EXPORT void symbol(int flags, MAP_PARAMETERS, int async, int wait_count, ...) { \
        static struct acct_real real = {.name = #symbol}; \
        va_list arguments; \
        va_start(arguments, wait_count); \
        move_data(&real, directive(entry, ACCT_RETURN_ADDRESS, flags, async, MAPS), flags, wait_count, &arguments); \
        va_end(arguments); \
    }

DATA_DIRECTIVE(GOACC_enter_data, ACCT_ENTRY_GOACC_ENTER_DATA)
DATA_DIRECTIVE(GOACC_exit_data, ACCT_ENTRY_GOACC_EXIT_DATA)
DATA_DIRECTIVE(GOACC_enter_exit_data, ACCT_ENTRY_GOACC_ENTER_EXIT_DATA)
DATA_DIRECTIVE(GOACC_update, ACCT_ENTRY_GOACC_UPDATE)

static void bound_region(struct acct_real *real, enum acct_entry entry, uintptr_t caller, int flags,
                         struct acct_maps maps) {
    void (*function)(int, MAP_PARAMETERS) = acct_real(real);
    if (!function)
        return;
    struct acct_call call = directive(entry, caller, flags, ACCT_GOMP_SYNC, maps);
    bool begun = begin(&call, real);
    function(flags, PASS_MAPS(maps));
    end(begun, &call);
}

ACCT_EXPORT void GOACC_data_start(int flags, MAP_PARAMETERS) {
    static struct acct_real real = {.name = "GOACC_data_start"};
    bound_region(&real, ACCT_ENTRY_GOACC_DATA_START, ACCT_RETURN_ADDRESS, flags, MAPS);
}

ACCT_EXPORT void GOACC_data_end(void) {
    static struct acct_real real = {.name = "GOACC_data_end"};
    bound_region(&real, ACCT_ENTRY_GOACC_DATA_END, ACCT_RETURN_ADDRESS, -1, (struct acct_maps){0});
}

ACCT_EXPORT void GOACC_declare(int flags, MAP_PARAMETERS) {
    static struct acct_real real = {.name = "GOACC_declare"};
    bound_region(&real, ACCT_ENTRY_GOACC_DECLARE, ACCT_RETURN_ADDRESS, flags, MAPS);
}
