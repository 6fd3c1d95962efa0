#include "call_record.h"

#include "../core/observer.h"
#include "../core/runtime.h"
#include "../errors/errors.h"
#include "call_shape.h"
#include "current_device.h"

enum { MORE_GROUPS = 0x80 };

ACCT_THREAD_LOCAL bool acct_inside_call;

/* The depth of the thread once the open call had begun; 0 if it is not being recorded. */
static ACCT_THREAD_LOCAL uint32_t call_depth;

struct comparison {
    const uint64_t *next;
    uint64_t difference;
};

ACCT_INLINE void compare(void *state, uint64_t value) {
    struct comparison *comparison = state;
    comparison->difference |= *comparison->next++ ^ value;
}

/* Programs loop, so what followed the last call before is tried first. That saves building and hashing a key. */
ACCT_INLINE struct acct_interned *predicted_shape(const struct acct_thread *thread, const struct acct_call *call) {
    struct acct_interned *last = thread->shapes.last_call, *shape = last ? last->successor : NULL;
    if (ACCT_RARELY(!ACCT_SHORTCUTS || !shape || shape->words[1] != call->caller ||
                    shape->words[2] != (call->kernel | acct_clause_table(call)) || thread->chunk_full))
        return NULL;
    uint64_t form = acct_form(call);
    if (shape->words[0] != form)
        return shape->words[0] == (form | ACCT_FORM_VARIES) && acct_has_room(thread, acct_varied_room(call)) ? shape
                                                                                                             : NULL;
    struct comparison comparison = {shape->words + ACCT_SITE_WORDS, 0};
    acct_each_value(call, compare, &comparison);
    return comparison.difference || !acct_has_room(thread, ACCT_OPERATION_ROOM) ? NULL : shape;
}

struct changes {
    uint64_t *last;
    uint8_t *group, *next;
    unsigned mask, bit;
};

ACCT_INLINE void put_change(void *state, uint64_t value) {
    struct changes *changes = state;
    if (ACCT_RARELY(changes->bit == MORE_GROUPS)) {
        *changes->group = (uint8_t)(changes->mask | MORE_GROUPS);
        *changes = (struct changes){changes->last, changes->next, changes->next + 1, 0, 1};
    }
    uint64_t change = value - *changes->last;
    *changes->last++ = value;
    if (change) {
        changes->mask |= changes->bit;
        changes->next = acct_wide_varint(changes->next, acct_zigzag((int64_t)change));
    }
    changes->bit <<= 1;
}

/* Writes a varied begin, up to its time. */
__attribute__((noinline)) static uint8_t *vary(uint8_t *next, struct acct_interned *shape,
                                               const struct acct_call *call) {
    *next++ = ACCT_RECORD_VARIED_BEGIN << 2 | ACCT_HEAD_GENERAL;
    next = acct_short_varint(next, shape->id + 1);
    struct changes changes = {shape->words + ACCT_SITE_WORDS, next, next + 1, 0, 1};
    acct_each_value(call, put_change, &changes);
    *changes.group = (uint8_t)changes.mask;
    return changes.next;
}

ACCT_INLINE void begin(struct acct_thread *thread, const struct acct_call *call, struct acct_interned *shape) {
    struct acct_operation operation = {false, call->entry, call->caller};
    call_depth = thread->depth + 1;
    if (shape->words[0] & ACCT_FORM_VARIES)
        acct_finish_begin(thread, vary(thread->next, shape, call), operation);
    else
        acct_begin(thread, shape->id, operation);
    acct_thread_set_busy(thread, false);
}

ACCT_INLINE bool is_observed(void) {
    return ACCT_RARELY(__atomic_load_n(&acct_operations_observed, __ATOMIC_RELAXED));
}

__attribute__((noinline)) static void notify_begin(const struct acct_call *call) {
    ACCT_NOTIFY(begin, call, 0);
}

__attribute__((noinline)) static void begin_unpredicted(struct acct_thread *thread, const struct acct_call *call,
                                                        struct acct_real *real) {
    struct acct_interned *shape = acct_shape_of(thread, call, real);
    if (thread->shapes.last_call)
        thread->shapes.last_call->successor = shape;
    thread->shapes.last_call = shape;
    if (ACCT_RARELY(!shape || thread->depth == ACCT_MAX_DEPTH)) {
        call_depth = 0;
        acct_thread_set_busy(thread, false);
        if (shape)
            acct_leave_out();
        return;
    }
    begin(thread, call, shape);
    if (is_observed())
        notify_begin(call);
}

__attribute__((noinline)) static void begin_unprepared(const struct acct_call *call, struct acct_real *real) {
    call_depth = 0;
    struct acct_thread *thread = acct_thread_prepare();
    if (thread)
        begin_unpredicted(thread, call, real);
    else if (!acct_file_stopped())
        acct_leave_out();
}

/* The rare cases end in jumps, which spares the common one the saving of registers. */
void acct_call_begin(const struct acct_call *call, struct acct_real *real) {
    acct_inside_call = true;
    atomic_signal_fence(memory_order_seq_cst);
    struct acct_thread *thread = acct_self;
    if (ACCT_RARELY(!acct_thread_is_ready(thread))) {
        begin_unprepared(call, real);
        return;
    }
    acct_thread_set_busy(thread, true);
    struct acct_interned *shape = predicted_shape(thread, call);
    if (ACCT_RARELY(!shape || thread->depth == ACCT_MAX_DEPTH)) {
        begin_unpredicted(thread, call, real);
        return;
    }
    thread->shapes.last_call = shape;
    begin(thread, call, shape);
    if (is_observed())
        notify_begin(call);
}

__attribute__((noinline)) static void end_in_full(const struct acct_call *call, int64_t result) {
    if (call->entry == ACCT_ENTRY_ACC_MALLOC && !result && call->arguments[0])
        acct_note_no_memory((size_t)call->arguments[0]);
    if (call_depth)
        ACCT_NOTIFY(end, call, 0);
    uint64_t ticks = acct_ticks();
    struct acct_thread *thread = acct_self; /* In the child of a fork it is not the one that began the call. */
    if (call_depth && thread && thread->depth >= call_depth) {
        acct_thread_set_busy(thread, true);
        while (thread->depth > call_depth) /* callbacks whose end never came */
            acct_end(thread, ticks, 0);
        if (!thread->device.known || acct_changes_device(call->entry))
            acct_note_device(thread, call);
        acct_end(thread, ticks, result);
        acct_thread_leave(thread);
    }
    acct_inside_call = false;
}

void acct_call_end(const struct acct_call *call, int64_t result) {
    struct acct_thread *thread = acct_self;
    if (ACCT_RARELY(!ACCT_SHORTCUTS || result || call->entry > ACCT_ENTRY_GOACC_DECLARE || is_observed() || !thread ||
                    call_depth != 1 || thread->depth != 1 || !thread->device.known)) {
        end_in_full(call, result);
        return;
    }
    acct_thread_set_busy(thread, true);
    acct_end(thread, acct_ticks(), 0);
    acct_thread_leave(thread);
    acct_inside_call = false;
}

/* These change no queue and no mapping, and kernels and profiling callbacks may call them. */
static bool is_harmless(enum acct_entry entry) {
    return entry == ACCT_ENTRY_ACC_MALLOC || entry == ACCT_ENTRY_ACC_FREE || entry == ACCT_ENTRY_ACC_DEVICEPTR ||
           entry == ACCT_ENTRY_ACC_IS_PRESENT || entry == ACCT_ENTRY_ACC_GET_NUM_DEVICES ||
           entry == ACCT_ENTRY_ACC_GET_DEVICE_TYPE;
}

/* Tells the runtime's calls of its own entry points from those that the program makes inside another. */
void acct_call_nested(enum acct_entry entry, uintptr_t caller) {
    struct acct_module module;
    /* After a tail jump, the runtime's call seems to come from the collector. */
    if (!is_harmless(entry) && !acct_in_collector(caller) &&
        !(acct_module_find(caller, &module) && acct_is_runtime_library(module.name)))
        acct_leave_out();
}
