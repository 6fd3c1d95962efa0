/* Writes records to the calling thread's chunk. */
#pragma once

#include "clock.h"
#include "thread.h"

/* Fills in a record's fields. It runs again if the chunk turns out to be full. */
typedef void acct_encoder(struct acct_thread *thread, struct acct_buffer *fields, const void *context);

/*
 * Appends a general record on this thread; safe in a signal handler. False if the recording has stopped, the fields
 * exceed ACCT_MAX_PAYLOAD, or the signal came in the middle of another record.
 */
bool acct_append(enum acct_record type, acct_encoder *encode, const void *context);

/* This thread's innermost open operation, or null. */
const struct acct_operation *acct_open_operation(void);

/* The rest is for a thread that has been entered. */

/* Room that definitions leave, so that an operation mostly begins and ends in one chunk. */
enum { ACCT_OPERATION_ROOM = 96 };

/* Writes a general record, or sets chunk_full. */
void acct_emit(struct acct_thread *thread, enum acct_record type, const struct acct_buffer *fields);

/* Call when a record did not fit, and then write it again with all that it refers to. */
bool acct_make_room(struct acct_thread *thread);

/* Encodes a code address, and defines its module in the chunk if need be. Null is allowed. */
void acct_put_code(struct acct_thread *thread, struct acct_buffer *fields, uintptr_t address);

void acct_set_device(struct acct_thread *thread, struct acct_device device);

ACCT_INLINE struct acct_buffer acct_payload(struct acct_thread *thread) {
    return acct_buffer_over(thread->payload, sizeof thread->payload);
}

/* The start of the record that defines a site or a shape. */
ACCT_INLINE struct acct_buffer acct_definition(struct acct_thread *thread, const struct acct_interned *defined) {
    struct acct_buffer fields = acct_payload(thread);
    acct_put_number(&fields, defined->id);
    return fields;
}

ACCT_INLINE bool acct_has_room(const struct acct_thread *thread, size_t size) {
    return (uintptr_t)thread->limit - (uintptr_t)thread->next >= size;
}

ACCT_INLINE uint64_t acct_elapsed(struct acct_thread *thread, uint64_t now) {
    if (ACCT_RARELY(now < thread->last_ticks))
        return 0;
    uint64_t elapsed = now - thread->last_ticks;
    thread->last_ticks = now;
    return elapsed;
}

/* Adds the time to a begin record that is written up to `next`. Needs a depth below ACCT_MAX_DEPTH. */
ACCT_INLINE void acct_finish_begin(struct acct_thread *thread, uint8_t *next, struct acct_operation operation) {
    thread->open[thread->depth++] = operation;
    acct_commit(thread, acct_short_varint(next, acct_elapsed(thread, acct_ticks())));
}

/* Needs ACCT_OPERATION_ROOM too. */
ACCT_INLINE void acct_begin(struct acct_thread *thread, uint32_t shape, struct acct_operation operation) {
    acct_finish_begin(thread, acct_short_varint(thread->next, shape << 2 | ACCT_HEAD_BEGIN), operation);
}

/* Ends the innermost open operation. */
ACCT_INLINE void acct_end(struct acct_thread *thread, uint64_t ticks, int64_t result) {
    if (!ACCT_RARELY(!acct_has_room(thread, 2 * ACCT_MAX_VARINT)) || acct_make_room(thread)) {
        uint64_t head = acct_elapsed(thread, ticks) << 2 | (result ? ACCT_HEAD_END_WITH_RESULT : ACCT_HEAD_END);
        uint8_t *next = acct_short_varint(thread->next, head);
        acct_commit(thread, result ? acct_varint(next, acct_zigzag(result)) : next);
    }
    thread->depth--;
}

ACCT_INLINE void acct_thread_leave(struct acct_thread *thread) {
    if (ACCT_RARELY(thread->exiting) && !thread->depth)
        acct_thread_seal(thread);
    acct_thread_set_busy(thread, false);
}

/* A site keeps the last addresses of its shapes, since the next ones mostly lie near them. */
ACCT_INLINE void acct_put_address(struct acct_buffer *fields, struct acct_interned *site, size_t index,
                                  uint64_t address) {
    uint64_t *last = &site->words[site->length + index % ACCT_ADDRESS_SLOTS];
    acct_put_signed(fields, (int64_t)(address - *last));
    *last = address;
}
