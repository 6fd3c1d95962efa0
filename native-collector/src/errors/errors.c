#include "errors.h"

#include "script_frames.h"

#include <errno.h>
#include <link.h>

enum { MAX_TEXT = 4096 };

atomic_bool acct_has_error_notes;

static void encode_fields(struct acct_thread *thread, struct acct_buffer *buffer, const void *context) {
    (void)thread;
    const struct acct_error_fields *fields = context;
    for (size_t i = 0; i < fields->text_count; i++)
        acct_put_bytes(buffer, fields->texts[i], fields->texts[i] ? strnlen(fields->texts[i], MAX_TEXT) : 0);
    for (size_t i = 0; i < fields->number_count; i++)
        acct_put_number(buffer, fields->numbers[i]);
}

void acct_note_error(enum acct_error_note kind, const struct acct_backtrace *trace,
                     const struct acct_error_fields *fields) {
    if (ACCT_RARELY(!acct_has_error_notes))
        acct_has_error_notes = true;
    acct_note_frames();
    acct_note(ACCT_TOPIC_ERRORS, kind, trace ? trace->addresses : NULL, trace ? trace->count : 0, encode_fields,
              fields);
}

bool acct_in_teardown(const struct acct_backtrace *trace) {
    static _Atomic uintptr_t start, size;
    if (!start) {
        void *function = dlsym(RTLD_NEXT, "exit");
        const Elf64_Sym *symbol = NULL;
        Dl_info info;
        size = dladdr1(function, &info, (void **)&symbol, RTLD_DL_SYMENT) && symbol ? symbol->st_size : 0;
        start = (uintptr_t)function;
    }
    for (size_t i = 0; i < trace->count; i++)
        if (trace->addresses[i] - 1 - start < size)
            return true;
    return false;
}

void acct_note_message(const char *source, const char *text, bool from_program) {
    int saved_errno = errno;
    struct acct_backtrace trace;
    acct_backtrace(&trace);
    acct_note_error(ACCT_NOTE_MESSAGE, &trace,
                    &(struct acct_error_fields){2, 2, {source, text}, {acct_in_teardown(&trace), from_program}});
    errno = saved_errno;
}

/* The backtrace shows the caller, also through the Fortran module. */
ACCT_EXPORT void acct_collect_error(const char *source, const char *message, const void *caller) {
    (void)caller;
    acct_note_message(source, message, true);
}

void acct_note_no_memory(size_t bytes) {
    acct_note_error(ACCT_NOTE_NO_MEMORY, NULL, &(struct acct_error_fields){.number_count = 1, .numbers = {bytes}});
}

void acct_note_cupti(const char *problem) {
    acct_note_error(ACCT_NOTE_CUPTI, NULL, &(struct acct_error_fields){.text_count = 1, .texts = {problem}});
}
