/* Records the events of the profiling interface. Nothing here allocates: NVHPC's data callbacks are not safe for it. */
#include "../core/module.h"
#include "../core/observer.h"
#include "../core/real.h"
#include "../core/record.h"
#include "../core/runtime.h"
#include "../errors/errors.h"
#include "prof_info.h"

enum { MAX_TEXT = 4096, CALLBACK_KEY = 1 << 16 };

typedef void callback_function(const void *prof_info, const void *event_info, const void *api_info);
typedef void register_function(int event, callback_function *callback, int mode);

static _Atomic uintptr_t runtime_function;

/* One directive's waits for several queues can be open at once. The first spans them; the others are points in it. */
static ACCT_THREAD_LOCAL struct {
    uint64_t hint;
    unsigned others;
} open_wait;

static size_t text_length(const char *text) {
    return text ? strnlen(text, MAX_TEXT) : 0;
}

/* By content: a runtime may build its strings in a buffer that it reuses. */
static uint64_t *add_text(uint64_t *next, const char *text) {
    size_t length = text_length(text);
    *next++ = text ? length + 1 : 0;
    next[length / 8] = 0;
    if (length)
        memcpy(next, text, length);
    return next + length / 8 + 1;
}

struct keys {
    struct acct_key shape;
    size_t site_length; /* A site's key is the start of its shapes'. */
};

static struct keys keys_of(const struct acct_callback *callback, uintptr_t caller, uint64_t *words) {
    uint64_t *next = words;
    *next++ = (uint64_t)callback->event | CALLBACK_KEY | (uint64_t)callback->implicit << 32;
    *next++ = caller;
    *next++ = (uint64_t)callback->line;
    *next++ = (uint64_t)callback->end_line;
    *next++ = (uint64_t)callback->parent_construct;
    next = add_text(add_text(next, callback->file), callback->function);
    size_t site_length = (size_t)(next - words);
    *next++ = (uint64_t)callback->device_type;
    *next++ = (uint64_t)callback->device_number;
    *next++ = (uint64_t)callback->async;
    *next++ = (uint64_t)callback->bytes;
    *next++ = (uint64_t)callback->host_address;
    *next++ = (uint64_t)callback->device_address;
    next = add_text(next, callback->name);
    return (struct keys){acct_key(words, (size_t)(next - words)), site_length};
}

static struct acct_interned *site_of(struct acct_thread *thread, const struct acct_callback *callback, uintptr_t caller,
                                     struct acct_key key) {
    struct acct_interned *site = acct_table_find(&thread->sites, key);
    if (site)
        return site;
    site = acct_table_add(&thread->sites, key, ACCT_ADDRESS_SLOTS);
    struct acct_buffer fields = acct_definition(thread, site);
    acct_put_number(&fields, (uint64_t)callback->event);
    acct_put_code(thread, &fields, caller);
    acct_put_bytes(&fields, callback->file, text_length(callback->file));
    acct_put_bytes(&fields, callback->function, text_length(callback->function));
    acct_put_signed(&fields, callback->line);
    acct_put_signed(&fields, callback->end_line);
    acct_put_signed(&fields, callback->parent_construct);
    acct_put_number(&fields, callback->implicit);
    acct_emit(thread, ACCT_RECORD_CALLBACK_SITE, &fields);
    return site;
}

static struct acct_interned *shape_of(struct acct_thread *thread, const struct acct_callback *callback,
                                      uintptr_t caller, struct keys keys) {
    if (!acct_has_room(thread, ACCT_OPERATION_ROOM) || thread->chunk_full)
        return NULL;
    struct acct_interned *shape = acct_table_find(&thread->shapes, keys.shape);
    if (shape)
        return shape;
    struct acct_interned *site = site_of(thread, callback, caller, acct_key(keys.shape.words, keys.site_length));
    shape = acct_table_add(&thread->shapes, keys.shape, 0);
    struct acct_buffer fields = acct_definition(thread, shape);
    acct_put_number(&fields, site->id);
    acct_put_signed(&fields, callback->device_type);
    acct_put_signed(&fields, callback->device_number);
    acct_put_signed(&fields, callback->async);
    acct_put_number(&fields, callback->detail);
    if (callback->detail != ACCT_DETAIL_NONE)
        acct_put_bytes(&fields, callback->name, text_length(callback->name));
    if (callback->detail == ACCT_DETAIL_DATA) {
        acct_put_signed(&fields, callback->bytes);
        acct_put_address(&fields, site, 0, (uint64_t)callback->host_address);
        acct_put_address(&fields, site, 1, (uint64_t)callback->device_address);
    }
    acct_emit(thread, ACCT_RECORD_SHAPE, &fields);
    return thread->chunk_full ? NULL : shape;
}

/* Ends the open pair that began with this event, if there is one, and any inside it whose end never came. */
static void end_pair(struct acct_thread *thread, int start_event) {
    for (uint32_t depth = thread->depth; depth && thread->open[depth - 1].is_callback; depth--) {
        if (thread->open[depth - 1].kind == start_event) {
            for (uint64_t ticks = acct_ticks(); thread->depth >= depth;)
                acct_end(thread, ticks, 0);
            return;
        }
    }
}

static void begin(struct acct_thread *thread, const struct acct_callback *callback) {
    uint64_t hint = (uint64_t)callback->line << 8 ^ (uint64_t)callback->event ^ (uintptr_t)callback->file << 16;
    const struct acct_operation *open = acct_open_operation();
    bool joins = open && open->is_callback && open->kind == ACCT_EVENT_WAIT_START && hint == open_wait.hint;
    open_wait.hint = hint;
    open_wait.others = joins ? open_wait.others + 1 : 0;
    if (!joins)
        end_pair(thread, callback->event); /* An open one has lost its end. */
    if (thread->depth == ACCT_MAX_DEPTH) {
        acct_leave_out();
        return;
    }
    uintptr_t caller = thread->depth ? thread->open[thread->depth - 1].caller
                                     : acct_find_caller(thread->stacks, hint, runtime_function);
    struct keys keys = keys_of(callback, caller, thread->key);
    struct acct_interned *shape;
    while (!(shape = shape_of(thread, callback, caller, keys)))
        if (!acct_make_room(thread))
            return;
    acct_begin(thread, shape->id, (struct acct_operation){true, callback->event, caller});
    if (joins || acct_is_point_event(callback->event))
        acct_end(thread, 0, 0);
}

static void on_event(const void *prof_info, const void *event_info, const void *api_info) {
    (void)api_info;
    int event = prof_info ? *(const int *)prof_info : 0;
    if (event == ACCT_EVENT_WAIT_END && open_wait.others) {
        open_wait.others--;
        return;
    }
    const struct acct_operation *open = acct_open_operation();
    if (open && open->is_callback && open->kind == event - 1 && acct_self->depth == 1)
        ACCT_NOTIFY(end, NULL, open->kind);
    if (event <= 0 || event > ACCT_EVENT_WAIT_END)
        return;
    struct acct_thread *thread = acct_thread_enter();
    if (!thread) {
        if (!acct_is_end_event(event) && !acct_file_stopped())
            acct_leave_out();
        return;
    }
    if (acct_runtime() == ACCT_RUNTIME_UNKNOWN && acct_looks_like_libgomp(prof_info))
        acct_runtime_set(ACCT_RUNTIME_GCC_CALLBACKS, runtime_function);
    if (acct_is_end_event(event)) {
        end_pair(thread, event - 1);
    } else {
        struct acct_callback callback = acct_decode_callback(acct_runtime(), prof_info, event_info);
        begin(thread, &callback);
    }
    acct_thread_leave(thread);
    if (thread->depth == 1 && thread->open[0].is_callback && thread->open[0].kind == event && !open_wait.others)
        ACCT_NOTIFY(begin, NULL, event);
}

/* They are not if the collector came in through ACC_PROFLIB alone. */
static bool entry_points_are_ours(void) {
    void *program = dlopen(NULL, RTLD_LAZY);
    bool ours = program && acct_in_collector((uintptr_t)dlsym(program, "GOACC_parallel_keyed"));
    dlerror();
    return ours;
}

ACCT_EXPORT void acc_register_library(register_function *add, register_function *remove, void *look_up) {
    (void)remove, (void)look_up;
    acct_process_start();
    uintptr_t function = (uintptr_t)add;
    /* libgomp's callbacks add time and no facts to its entry points. Beside another runtime it is there for OpenMP. */
    if (acct_in_libgomp(function) && (runtime_function || entry_points_are_ours()))
        return;
    if (atomic_exchange(&runtime_function, function) == function)
        return;
    enum acct_runtime runtime = acct_runtime_identify(function);
    acct_runtime_set(runtime, function);
    /* Clacc has no wait events, and complains if asked for them. */
    int last = runtime == ACCT_RUNTIME_CLACC ? ACCT_EVENT_WAIT_START - 1 : ACCT_EVENT_WAIT_END;
    for (int event = ACCT_EVENT_INIT_START; event <= last; event++)
        add(event, on_event, 0);
    acct_register_error_event(add);
}
