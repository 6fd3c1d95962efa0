/* Records NVTX ranges. NVTX is a header in the program, which loads the library that NVTX_INJECTION64_PATH names. */
#include "device_note.h"

#include <errno.h>
#include <stdlib.h>

enum { CALLBACKS_TABLE = 1, CORE = 1, DOMAINS = 5, ASCII = 1, REGISTERED = 3, NO_LEVEL = -2 };

typedef void (*function)(void);

struct callbacks {
    size_t size;
    int (*slots_of)(int module, function ***slots, unsigned *count);
};

struct attributes {
    uint16_t version, size;
    uint32_t category, color_type, color, payload_type, reserved;
    uint64_t payload;
    int32_t message_type;
    const char *message;
};

static _Atomic uint64_t last_id;

/* A pushed range has id 0, and ends in the order of its thread's and its domain's stack. */
static void note(enum acct_device_note kind, uint64_t domain, uint64_t id, const char *name) {
    int saved_errno = errno;
    if (name)
        ACCT_DEVICE_NOTE(kind, name, domain, id);
    else /* An absent text is a 0. */
        ACCT_DEVICE_NOTE(kind, NULL, domain, id, 0);
    errno = saved_errno;
}

static const char *name_in(const struct attributes *attributes) {
    bool named = attributes && attributes->size >= sizeof *attributes &&
                 (attributes->message_type == ASCII || attributes->message_type == REGISTERED);
    return named ? attributes->message : NULL;
}

static uint64_t start_named(const char *name) {
    uint64_t id = ++last_id;
    note(ACCT_DEVICE_RANGE_BEGIN, 0, id, name);
    return id;
}

static uint64_t start(const struct attributes *attributes) {
    return start_named(name_in(attributes));
}

static uint64_t start_wide(const void *name) {
    (void)name;
    return start_named(NULL);
}

static uint64_t start_in(uint64_t domain, const struct attributes *attributes) {
    (void)domain;
    return start(attributes);
}

static void end(uint64_t id) {
    if (id)
        note(ACCT_DEVICE_RANGE_END, 0, id, NULL);
}

static void end_in(uint64_t domain, uint64_t id) {
    (void)domain;
    end(id);
}

static int push_in(uint64_t domain, const struct attributes *attributes) {
    note(ACCT_DEVICE_RANGE_BEGIN, domain, 0, name_in(attributes));
    return NO_LEVEL;
}

static int push(const struct attributes *attributes) {
    return push_in(0, attributes);
}

static int push_named(const char *name) {
    note(ACCT_DEVICE_RANGE_BEGIN, 0, 0, name);
    return NO_LEVEL;
}

static int push_wide(const void *name) {
    (void)name;
    return push_named(NULL);
}

static int pop_in(uint64_t domain) {
    note(ACCT_DEVICE_RANGE_END, domain, 0, NULL);
    return NO_LEVEL;
}

static int pop(void) {
    return pop_in(0);
}

/* The handle is the text itself, which must last as long as the process. */
static const char *register_string(uint64_t domain, const char *text) {
    (void)domain;
    return text ? strdup(text) : NULL;
}

/* A hash, since one name must give one domain. */
static uint64_t create_domain(const char *name) {
    uint32_t hash = 0;
    while (name && *name)
        hash = hash * 31 + (unsigned char)*name++;
    return (uint64_t)hash + 1;
}

static bool install(const struct callbacks *callbacks, int module, const function *ours, unsigned count) {
    function **slots = NULL;
    unsigned available = 0;
    if (!callbacks->slots_of(module, &slots, &available) || !slots)
        return false;
    for (unsigned id = 0; id < count && id < available; id++)
        if (ours[id] && slots[id])
            *slots[id] = ours[id];
    return true;
}

ACCT_EXPORT int InitializeInjectionNvtx2(const void *(*table_of)(uint32_t id)) {
    static const function core[] = {
        [4] = (function)start, [5] = (function)start_named, [6] = (function)start_wide, [7] = (function)end,
        [8] = (function)push,  [9] = (function)push_named,  [10] = (function)push_wide, [11] = (function)pop};
    static const function domains[] = {
        [2] = (function)start_in, [3] = (function)end_in,           [4] = (function)push_in,
        [5] = (function)pop_in,   [10] = (function)register_string, [12] = (function)create_domain};
    const struct callbacks *callbacks = table_of(CALLBACKS_TABLE);
    if (!callbacks || !install(callbacks, CORE, core, ACCT_COUNT(core)))
        return false;
    install(callbacks, DOMAINS, domains, ACCT_COUNT(domains));
    return true;
}

__attribute__((constructor)) static void ask_nvtx_to_call(void) {
    struct acct_module self;
    if (acct_wants_device_times() && acct_module_find((uintptr_t)install, &self))
        acct_set_default("NVTX_INJECTION64_PATH", self.name);
}
