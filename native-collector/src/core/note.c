#include "note.h"

enum { LONGEST_TEXT = 1024 };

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

struct numbers {
    const uint64_t *values;
    size_t count;
    const char *text;
};

static void encode_numbers(struct acct_thread *thread, struct acct_buffer *fields, const void *context) {
    (void)thread;
    const struct numbers *numbers = context;
    for (size_t i = 0; i < numbers->count; i++)
        acct_put_number(fields, numbers->values[i]);
    if (numbers->text)
        acct_put_bytes(fields, numbers->text, strnlen(numbers->text, LONGEST_TEXT));
}

void acct_note_numbers(enum acct_topic topic, unsigned kind, uintptr_t code, const uint64_t *numbers, size_t count,
                       const char *text) {
    acct_note(topic, kind, &code, code != 0, encode_numbers, &(struct numbers){numbers, count, text});
}
