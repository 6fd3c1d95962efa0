/* What the parts of exact checking share, with each other and with MPI. docs/exact-checking.md defines the notes. */
#pragma once

#include "../../exact/tracker.h"
#include "../core/note.h"
#include "containers.h"

/* Stored as AccessNotes.What. */
enum acct_access_note {
    ACCT_NOTE_RANGES,
    ACCT_NOTE_ACCESS,
    ACCT_NOTE_CALL,
    ACCT_NOTE_UNSEEN,
    ACCT_NOTE_RELEASE,
    ACCT_NOTE_DECLARED,
    ACCT_NOTE_MPI_BUFFER,
    ACCT_NOTE_MPI_DONE,
    ACCT_NOTE_DEVICE_POINTERS,
    ACCT_NOTE_HOOKED,
    ACCT_NOTE_GAP,
};

/* What a line of the program does out of sight. Stored as AccessNotes.Gap. */
enum acct_gap {
    ACCT_GAP_OTHER_THREAD,
    ACCT_GAP_MPI_ROUTINE,
    ACCT_GAP_MPI_LIBRARY,
    ACCT_GAP_MPI_BEFORE_OPENACC,
};

/* Which code a note is about. Stored as AccessNotes.Segment. */
enum acct_segment { ACCT_BETWEEN_CALLS, ACCT_BEFORE_THIS_CALL, ACCT_IN_KERNEL };

#define ACCT_ACCESS_NOTE(kind, code, text, ...) \
    acct_note_numbers(ACCT_TOPIC_ACCESSES, kind, code, ACCT_NUMBERS(__VA_ARGS__), text)

/* accesses.c */

/* Notes a gap, unless it has lately been noted for this code. */
void acct_note_gap(enum acct_gap gap, uintptr_t code);

/* Says that a routine that counts as recorded is about to run out of sight. */
void acct_accesses_unseen(const char *name);

/* Says that a library has set a variable for the code that called it. */
void acct_accesses_wrote(const void *address, size_t size, uintptr_t code);

/* Writes down what the host has touched so far, so that the next note comes after it. */
void acct_accesses_flush(void);

struct acct_call;
bool acct_is_host_data(const struct acct_call *call);

/* watch.c: the host memory that a device has or had a copy of. */

void acct_watch(uintptr_t start, uintptr_t end);
/* Whether any of it was watched. */
bool acct_unwatch(uintptr_t start, uintptr_t end);
/* The first watched bytes in the range, to which it is narrowed; false if there are none. */
bool acct_watched(uintptr_t *start, uintptr_t *end);

/* hooked_modules.c: the executable and libraries that have hooks. */

void acct_add_hooked_module(const struct acct_hooked_module *module);
void acct_remove_hooked_module(const struct acct_hooked_module *module);
/* Names such code out of sight that has run since the last call that forgot; null if none has. */
const char *acct_blind_spot_passed(bool only_reads, bool forget);
/* Notes what is new of the variables in `declare` directives. */
void acct_note_declared(void);
/* The `index`th range of constants; false past the last. */
bool acct_constants(size_t index, uintptr_t *start, uintptr_t *end);
