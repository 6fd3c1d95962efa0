#include "record.h"

void acct_emit(struct acct_thread *thread, enum acct_record type, const struct acct_buffer *fields) {
    size_t size = (size_t)(fields->next - fields->start);
    if (thread->chunk_full || !acct_has_room(thread, size + 2 * ACCT_MAX_VARINT + ACCT_OPERATION_ROOM))
        thread->chunk_full = true;
    else
        acct_write_general(thread, type, fields);
}

static void write_device(struct acct_thread *thread) {
    uint8_t bytes[3 * ACCT_MAX_VARINT];
    struct acct_buffer fields = acct_buffer_over(bytes, sizeof bytes);
    acct_put_signed(&fields, thread->device.known ? thread->device.type : -1);
    acct_put_signed(&fields, thread->device.known ? thread->device.number : -1);
    acct_write_general(thread, ACCT_RECORD_DEVICE, &fields);
}

bool acct_make_room(struct acct_thread *thread) {
    if (!acct_thread_next_chunk(thread))
        return false;
    if (thread->device.known)
        write_device(thread);
    return true;
}

void acct_set_device(struct acct_thread *thread, struct acct_device device) {
    thread->device = device;
    if (acct_has_room(thread, 2 * ACCT_MAX_VARINT))
        write_device(thread);
    else
        acct_make_room(thread);
}

bool acct_append(enum acct_record type, acct_encoder *encode, const void *context) {
    struct acct_thread *thread = acct_thread_enter();
    if (!thread)
        return false;
    bool written = false;
    /* Chunks double, so the last of these attempts has one that takes any record. */
    for (int attempt = 0; attempt < 8 && !written && (!attempt || acct_make_room(thread)); attempt++) {
        struct acct_buffer fields = acct_payload(thread);
        encode(thread, &fields, context);
        if (fields.overflowed)
            break;
        acct_emit(thread, type, &fields);
        written = !thread->chunk_full;
    }
    acct_thread_leave(thread);
    return written;
}

const struct acct_operation *acct_open_operation(void) {
    return acct_self && acct_self->depth ? &acct_self->open[acct_self->depth - 1] : NULL;
}
