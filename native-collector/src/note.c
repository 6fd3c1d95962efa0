#include "note.h"

#include "module.h"

struct note {
    enum acct_topic topic;
    unsigned kind;
    const uintptr_t *code;
    size_t code_count;
    acct_encoder *encode;
    const void *context;
};

static void encode_note(struct acct_thread *thread, struct acct_buffer *fields, const void *context) {
    const struct note *note = context;
    uint64_t now = acct_ticks();
    acct_put_number(fields, note->topic);
    acct_put_number(fields, note->kind);
    acct_put_number(fields, now > thread->last_ticks ? now - thread->last_ticks : 0);
    acct_put_number(fields, note->code_count);
    for (size_t i = 0; i < note->code_count; i++)
        acct_put_code(thread, fields, note->code[i]);
    if (note->encode)
        note->encode(thread, fields, note->context);
}

bool acct_note(enum acct_topic topic, unsigned kind, const uintptr_t *code, size_t code_count, acct_encoder *encode,
               const void *context) {
    struct note note = {topic, kind, code, code_count, encode, context};
    return acct_append(ACCT_RECORD_NOTE, encode_note, &note);
}
