#include "call.h"

#include "callee.h"
#include "device.h"
#include "errors.h"
#include "module.h"
#include "observer.h"
#include "record.h"
#include "runtime.h"

enum { SITE_WORDS = 3, MAP_FIRSTPRIVATE_INT = 13 };

_Static_assert(3 * ACCT_MAX_MAPS + ACCT_MAX_WAITS + 16 <= ACCT_MAX_KEY, "the largest call must fit its key");
_Static_assert(24 * ACCT_MAX_MAPS + 8 * ACCT_MAX_WAITS + 128 <= ACCT_MAX_PAYLOAD, "and its record");

ACCT_THREAD_LOCAL bool acct_inside_call;

/* The depth of the thread once the open call had begun; 0 if it is not being recorded. */
static ACCT_THREAD_LOCAL uint32_t call_depth;

ACCT_INLINE size_t recorded_maps(const struct acct_call *call) {
    return call->maps.count < ACCT_MAX_MAPS ? call->maps.count : ACCT_MAX_MAPS;
}

/* For one kind the slot holds the variable's value, which is the program's data. */
ACCT_INLINE uint64_t address_of(const struct acct_maps *maps, size_t i) {
    return (maps->kinds[i] & 0xff) == MAP_FIRSTPRIVATE_INT ? 0 : (uintptr_t)maps->addresses[i];
}

ACCT_INLINE unsigned flags_of(const struct acct_call *call) {
    return (call->host_fallback ? ACCT_CALL_HOST_FALLBACK : 0) |
           (call->maps.count > ACCT_MAX_MAPS ? ACCT_CALL_TRUNCATED : 0);
}

/* The optimizer can merge the calls of two data directives, but each keeps its own static list of kinds. */
ACCT_INLINE uintptr_t clause_table(const struct acct_call *call) {
    bool mergeable = call->entry >= ACCT_ENTRY_GOACC_ENTER_DATA && call->entry <= ACCT_ENTRY_GOACC_UPDATE;
    return mergeable ? (uintptr_t)call->maps.kinds : 0;
}

/* The first SITE_WORDS are the key of its site. */
ACCT_INLINE struct acct_key key_of(const struct acct_call *call, uint64_t *words) {
    uint64_t *next = words;
    *next++ = call->entry;
    *next++ = call->caller;
    *next++ = call->kernel | clause_table(call);
    *next++ = (uint64_t)(uint32_t)call->async << 32 | (uint64_t)call->wait_count << 8 | flags_of(call);
    for (size_t i = 0; i < call->wait_count; i++)
        *next++ = (uint32_t)call->waits[i];
    for (size_t i = 0; i < call->argument_count; i++)
        *next++ = (uint64_t)call->arguments[i];
    const struct acct_maps maps = call->maps;
    for (size_t i = 0, count = recorded_maps(call); i < count; i++) {
        *next++ = address_of(&maps, i);
        *next++ = maps.sizes[i];
        *next++ = maps.kinds[i];
    }
    return acct_key(words, (size_t)(next - words));
}

static struct acct_interned *site_of(struct acct_thread *thread, const struct acct_call *call) {
    struct acct_key key = acct_key(thread->key, SITE_WORDS);
    struct acct_interned *site = acct_table_find(&thread->sites, key);
    if (site)
        return site;
    site = acct_table_add(&thread->sites, key, ACCT_ADDRESS_SLOTS);
    struct acct_buffer fields = acct_definition(thread, site);
    acct_put_number(&fields, call->entry);
    acct_put_code(thread, &fields, call->caller);
    acct_put_code(thread, &fields, call->kernel);
    acct_put_code(thread, &fields, acct_callee(call->caller));
    acct_put_code(thread, &fields, clause_table(call));
    acct_emit(thread, ACCT_RECORD_CALL_SITE, &fields);
    return site;
}

static struct acct_interned *try_to_define(struct acct_thread *thread, const struct acct_call *call,
                                           struct acct_key key) {
    struct acct_interned *site = site_of(thread, call), *shape = acct_table_add(&thread->shapes, key, 0);
    struct acct_buffer fields = acct_definition(thread, shape);
    acct_put_number(&fields, site->id);
    acct_put_number(&fields, flags_of(call));
    acct_put_signed(&fields, call->async);
    acct_put_number(&fields, call->wait_count);
    for (size_t i = 0; i < call->wait_count; i++)
        acct_put_signed(&fields, call->waits[i]);
    const struct acct_maps maps = call->maps;
    size_t count = recorded_maps(call);
    acct_put_number(&fields, count);
    for (size_t i = 0; i < count; i++) {
        acct_put_address(&fields, site, i, address_of(&maps, i));
        acct_put_number(&fields, maps.sizes[i]);
        acct_put_number(&fields, maps.kinds[i]);
    }
    acct_put_number(&fields, call->argument_count);
    for (size_t i = 0; i < call->argument_count; i++)
        acct_put_signed(&fields, call->arguments[i]);
    acct_emit(thread, ACCT_RECORD_SHAPE, &fields);
    return thread->chunk_full ? NULL : shape;
}

__attribute__((noinline)) static struct acct_interned *define(struct acct_thread *thread, const struct acct_call *call,
                                                              struct acct_key key, struct acct_real *real) {
    if (acct_runtime() == ACCT_RUNTIME_NONE) {
        uintptr_t function = (uintptr_t)real->address;
        acct_runtime_set(real->in_libgomp ? ACCT_RUNTIME_GCC : acct_runtime_identify(function), function);
    }
    struct acct_interned *shape = acct_has_room(thread, ACCT_OPERATION_ROOM) ? try_to_define(thread, call, key) : NULL;
    while (!shape && acct_make_room(thread))
        shape = try_to_define(thread, call, key);
    return shape;
}

void acct_call_begin(const struct acct_call *call, struct acct_real *real) {
    acct_inside_call = true;
    call_depth = 0;
    struct acct_thread *thread = acct_thread_enter();
    if (ACCT_RARELY(!thread))
        return;
    struct acct_key key = key_of(call, thread->key);
    struct acct_interned *shape = acct_table_find(&thread->shapes, key);
    if (ACCT_RARELY(!shape || !acct_has_room(thread, ACCT_OPERATION_ROOM) || thread->chunk_full))
        shape = define(thread, call, key, real);
    if (shape && thread->depth < ACCT_MAX_DEPTH) {
        acct_begin(thread, shape->id, (struct acct_operation){false, call->entry, call->caller});
        call_depth = thread->depth;
    }
    acct_thread_set_busy(thread, false);
    if (call_depth)
        ACCT_NOTIFY(begin, call, 0);
}

void acct_call_end(const struct acct_call *call, int64_t result) {
    if (ACCT_RARELY(call->entry == ACCT_ENTRY_ACC_MALLOC) && !result && call->arguments[0])
        acct_note_no_memory((size_t)call->arguments[0]);
    if (call_depth)
        ACCT_NOTIFY(end, call, 0);
    uint64_t ticks = acct_ticks();
    struct acct_thread *thread = acct_self; /* In the child of a fork it is not the one that began the call. */
    if (call_depth && thread && thread->depth >= call_depth) {
        acct_thread_set_busy(thread, true);
        while (ACCT_RARELY(thread->depth > call_depth)) /* callbacks whose end never came */
            acct_end(thread, ticks, 0);
        if (ACCT_RARELY(!thread->device.known || acct_changes_device(call->entry)))
            acct_note_device(thread, call);
        acct_end(thread, ticks, result);
        acct_thread_leave(thread);
    }
    acct_inside_call = false;
}
