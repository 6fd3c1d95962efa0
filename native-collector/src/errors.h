/* The notes of the errors topic, as docs/errors.md defines them. */
#pragma once

#include "backtrace.h"
#include "note.h"

/* Stored in raw files, so add at the end only. */
enum acct_error_note {
    ACCT_NOTE_MESSAGE,
    ACCT_NOTE_SIGNAL,
    ACCT_NOTE_EXIT,
    ACCT_NOTE_SCRIPT,
    ACCT_NOTE_SCRIPTED,
    ACCT_NOTE_NO_CUPTI,
    ACCT_NOTE_CUDA_SITE,
    ACCT_NOTE_CUDA_CALL,
    ACCT_NOTE_CUDA_FAILURE,
    ACCT_NOTE_KERNEL_FAULT,
    ACCT_NOTE_NO_MEMORY,
};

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

/* Whether the stack is that of an exit handler or a static destructor. */
bool acct_in_teardown(const struct acct_backtrace *trace);

/* Whether the collector stands in front of libc, as it must to see messages and to hide its signal handlers. */
bool acct_watches_errors(void);

/* Asks a runtime for its error event, if it has one. */
void acct_register_error_event(void (*add)(int, void (*)(const void *, const void *, const void *), int));

/* Sets an environment variable that has no value yet. */
void acct_set_default(const char *name, const char *value);
