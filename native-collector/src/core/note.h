/* Notes: what happened besides OpenACC operations. Each topic has its own kinds and fields. */
#pragma once

#include "record.h"

/*
 * Writes a note with the current time on this thread, inside the open operation if there is one; safe in a signal
 * handler. `code` lists return addresses, which convert resolves to lines. `encode` may be null.
 */
bool acct_note(enum acct_topic topic, unsigned kind, const uintptr_t *code, size_t code_count, acct_encoder *encode,
               const void *context);

/* A note of numbers, and of a text after them unless that is null. `code` may be 0. */
void acct_note_numbers(enum acct_topic topic, unsigned kind, uintptr_t code, const uint64_t *numbers, size_t count,
                       const char *text);

/* The two arguments for a list of numbers. */
#define ACCT_NUMBERS(...) (const uint64_t[]){__VA_ARGS__}, ACCT_COUNT(((const uint64_t[]){__VA_ARGS__}))
