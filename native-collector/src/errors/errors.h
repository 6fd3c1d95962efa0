/* Writes the notes of the errors topic. */
#pragma once

#include "../core/note.h"
#include "backtrace.h"
#include "error_kind.h"

/* Every kind but the script has some strings, and then some numbers. */
struct acct_error_fields {
    size_t text_count, number_count;
    const char *texts[2];
    uint64_t numbers[6];
};

/* Writes the thread's script frames too, if they have changed. `trace` may be null. Safe in a signal handler. */
void acct_note_error(enum acct_error_note kind, const struct acct_backtrace *trace,
                     const struct acct_error_fields *fields);

/* A message with this thread's stack. */
void acct_note_message(const char *source, const char *text, bool from_program);

/* For acc_malloc, which returns null and says at most that memory ran out. */
void acct_note_no_memory(size_t bytes);

void acct_note_cupti(const char *problem);

/* Whether this process has written one. */
extern atomic_bool acct_has_error_notes;

/* Whether the stack is that of an exit handler or a static destructor. */
bool acct_in_teardown(const struct acct_backtrace *trace);

/* Asks a runtime for its error event, if it has one. */
void acct_register_error_event(void (*add)(int, void (*)(const void *, const void *, const void *), int));
