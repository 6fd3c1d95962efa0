#include "errors.h"

#include "frames.h"
#include "observer.h"
#include "pinpoint.h"
#include "signals.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>

enum { MAX_TEXT = 4096 };

static atomic_bool has_notes;
static bool watching;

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
    if (ACCT_RARELY(!has_notes))
        has_notes = true;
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
    acct_note_error(ACCT_NOTE_NO_CUPTI, NULL, &(struct acct_error_fields){.text_count = 1, .texts = {problem}});
}

/* The status is in the header anyway; this says who asked for it. A shell's `exit 1` must leave no file. */
static void note_exit(int status) {
    acct_pinpoint_look(true);
    if (!(status & 0xff) || !(has_notes || acct_self))
        return;
    struct acct_backtrace trace;
    acct_guarded_backtrace(&trace);
    acct_note_error(ACCT_NOTE_EXIT, &trace,
                    &(struct acct_error_fields){.number_count = 1, .numbers = {(unsigned)status & 0xff}});
}

static void forget_notes(void) {
    has_notes = false;
}

void acct_set_default(const char *name, const char *value) {
    /* libc's own: that of a program such as bash does not work before main. */
    int (*set)(const char *, const char *, int) = dlsym(RTLD_NEXT, "setenv");
    if (set && !acct_getenv(name))
        set(name, value, true);
}

bool acct_watches_errors(void) {
    return watching;
}

__attribute__((constructor)) static void start_watching(void) {
    static struct acct_observer observer = {.process_end = note_exit, .after_fork_in_child = forget_notes};
    int saved_errno = errno;
    /* The program's handle finds what was preloaded, and not what a runtime opened through ACC_PROFLIB. */
    void *program = dlopen(NULL, RTLD_LAZY);
    watching = program && dlsym(program, "acct_collect_error");
    dlerror();
    acct_observe(&observer);
    if (watching)
        acct_signals_start();
    errno = saved_errno;
}
