/* What the parts of exact checking share. docs/exact-checking.md defines the notes. */
#pragma once

#include "../exact/tracker.h"
#include "common.h"

/* Stored in raw files, so add at the end only. */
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

/* What a line of the program does out of sight. Stored in raw files. */
enum acct_gap {
    ACCT_GAP_OTHER_THREAD,
    ACCT_GAP_MPI_ROUTINE,
    ACCT_GAP_MPI_LIBRARY,
    ACCT_GAP_MPI_BEFORE_OPENACC,
};

/* Which code a note is about. */
enum acct_stretch { ACCT_BETWEEN_CALLS, ACCT_BEFORE_THIS_CALL, ACCT_IN_KERNEL };

/* Writes a note of numbers, and of one string after them unless that is null. `code` may be 0. */
void acct_note_numbers(enum acct_access_note kind, uintptr_t code, const uint64_t *numbers, size_t count,
                       const char *text);
#define ACCT_NOTE_NUMBERS(kind, code, text, ...) \
    acct_note_numbers(kind, code, (uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), text)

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

/* An array that grows without malloc, which the program may have replaced with instrumented code. */
struct acct_array {
    void *items;
    size_t count, capacity;
};

/* Makes room for `count` items, of which new ones are zero. Keeps errno. */
bool acct_array_reserve(struct acct_array *array, size_t count, size_t item_size);

/* accesses_watch.c: the host memory that a device has or had a copy of. */

void acct_watch(uintptr_t start, uintptr_t end);
/* Whether any of it was watched. */
bool acct_unwatch(uintptr_t start, uintptr_t end);
/* The first watched bytes in the range, to which it is narrowed; false if there are none. */
bool acct_watched(uintptr_t *start, uintptr_t *end);

/* accesses_modules.c: the executable and libraries that have hooks. */

void acct_add_hooked_module(const struct acct_hooked_module *module);
void acct_remove_hooked_module(const struct acct_hooked_module *module);
/* Names code out of sight that has run since the last call that forgot; null if none has. */
const char *acct_exit_taken(bool forget);
/* Notes what is new of the variables in `declare` directives. */
void acct_note_declared(void);
/* The `index`th range of constants; false past the last. */
bool acct_constants(size_t index, uintptr_t *start, uintptr_t *end);
