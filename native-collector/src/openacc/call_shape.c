#include "call_shape.h"

#include "../core/runtime.h"
#include "callee.h"

_Static_assert(3 * ACCT_MAX_MAPS + ACCT_MAX_WAITS + 16 <= ACCT_MAX_KEY, "the largest call must fit its key");
_Static_assert(24 * ACCT_MAX_MAPS + 8 * ACCT_MAX_WAITS + 128 <= ACCT_MAX_PAYLOAD, "and its record");

/* Once the shapes have overflowed their table, a site gets this many in a chunk, and then one that varies. */
enum { SHAPES_PER_SITE = 32 };

/* A site's extra words are its address slots, and then its count of shapes. */
enum { SHAPE_COUNT = ACCT_SITE_WORDS + ACCT_ADDRESS_SLOTS };

ACCT_INLINE void append(void *state, uint64_t value) {
    uint64_t **next = state;
    *(*next)++ = value;
}

static struct acct_key key_of(const struct acct_call *call, uint64_t *words) {
    uint64_t *next = words;
    *next++ = acct_form(call);
    *next++ = call->caller;
    *next++ = call->kernel | acct_clause_table(call);
    acct_each_value(call, append, &next);
    return acct_key(words, (size_t)(next - words));
}

static struct acct_interned *site_of(struct acct_thread *thread, const struct acct_call *call) {
    struct acct_key key = acct_key(thread->key, ACCT_SITE_WORDS);
    struct acct_interned *site = acct_table_find(&thread->sites, key);
    if (site)
        return site;
    site = acct_table_add(&thread->sites, key, ACCT_ADDRESS_SLOTS + 1);
    struct acct_buffer fields = acct_definition(thread, site);
    acct_put_number(&fields, call->entry);
    acct_put_code(thread, &fields, call->caller);
    acct_put_code(thread, &fields, call->kernel);
    acct_put_code(thread, &fields, acct_callee(call->caller));
    acct_put_code(thread, &fields, acct_clause_table(call));
    acct_emit(thread, ACCT_RECORD_CALL_SITE, &fields);
    return site;
}

static void define(struct acct_thread *thread, const struct acct_call *call, struct acct_interned *site,
                   const struct acct_interned *shape) {
    struct acct_buffer fields = acct_definition(thread, shape);
    acct_put_number(&fields, site->id);
    acct_put_number(&fields, (call->host_fallback ? ACCT_CALL_HOST_FALLBACK : 0) |
                                 (call->maps.count > ACCT_MAX_MAPS ? ACCT_CALL_TRUNCATED : 0));
    acct_put_signed(&fields, call->async);
    acct_put_number(&fields, call->wait_count);
    for (size_t i = 0; i < call->wait_count; i++)
        acct_put_signed(&fields, call->waits[i]);
    const struct acct_maps maps = call->maps;
    size_t count = acct_recorded_maps(call);
    acct_put_number(&fields, count);
    for (size_t i = 0; i < count; i++) {
        acct_put_address(&fields, site, i, acct_map_address(&maps, i));
        acct_put_number(&fields, maps.sizes[i]);
        acct_put_number(&fields, maps.kinds[i]);
    }
    acct_put_number(&fields, call->argument_count);
    for (size_t i = 0; i < call->argument_count; i++)
        acct_put_signed(&fields, call->arguments[i]);
    acct_emit(thread, ACCT_RECORD_SHAPE, &fields);
}

static struct acct_interned *varying_shape(struct acct_thread *thread, const struct acct_call *call,
                                           struct acct_interned *site) {
    uint64_t words[ACCT_SITE_WORDS] = {thread->key[0] | ACCT_FORM_VARIES, thread->key[1], thread->key[2]};
    struct acct_key key = acct_key(words, ACCT_SITE_WORDS);
    struct acct_interned *shape = acct_table_find(&thread->shapes, key);
    if (!shape) {
        size_t count = acct_value_count(call);
        shape = acct_table_add(&thread->shapes, key, (uint32_t)count);
        memcpy(shape->words + ACCT_SITE_WORDS, thread->key + ACCT_SITE_WORDS, count * sizeof *shape->words);
        define(thread, call, site, shape);
    }
    return acct_has_room(thread, acct_varied_room(call)) ? shape : NULL;
}

/* Null if the chunk is too full. */
static struct acct_interned *try_to_add(struct acct_thread *thread, const struct acct_call *call, struct acct_key key) {
    struct acct_interned *site = site_of(thread, call), *shape;
    if (ACCT_SHORTCUTS && site->words[SHAPE_COUNT]++ >= SHAPES_PER_SITE && thread->shapes.overflowed &&
        acct_value_count(call) <= ACCT_MAX_VARIED) {
        shape = varying_shape(thread, call, site);
    } else {
        shape = acct_table_add(&thread->shapes, key, 0);
        define(thread, call, site, shape);
    }
    return thread->chunk_full ? NULL : shape;
}

__attribute__((noinline)) static struct acct_interned *add(struct acct_thread *thread, const struct acct_call *call,
                                                           struct acct_key key, struct acct_real *real) {
    if (acct_runtime() == ACCT_RUNTIME_NONE) {
        uintptr_t function = (uintptr_t)real->address;
        acct_runtime_set(real->in_libgomp ? ACCT_RUNTIME_GCC : acct_runtime_identify(function), function);
    }
    struct acct_interned *shape = acct_has_room(thread, ACCT_OPERATION_ROOM) ? try_to_add(thread, call, key) : NULL;
    while (!shape && acct_make_room(thread))
        shape = try_to_add(thread, call, key);
    return shape;
}

struct acct_interned *acct_shape_of(struct acct_thread *thread, const struct acct_call *call, struct acct_real *real) {
    struct acct_key key = key_of(call, thread->key);
    struct acct_interned *shape = acct_table_find(&thread->shapes, key);
    if (ACCT_RARELY(!shape || !acct_has_room(thread, ACCT_OPERATION_ROOM) || thread->chunk_full))
        shape = add(thread, call, key, real);
    return shape;
}
