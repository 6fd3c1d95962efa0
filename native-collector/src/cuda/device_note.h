/* The device timeline: notes of the topic `device`. docs/performance-advice.md lists their fields. */
#pragma once

#include "../core/note.h"

/* Stored as DeviceNotes.NoteKind. */
enum acct_device_note {
    ACCT_DEVICE_PROBLEM,
    ACCT_DEVICE_SIZE,
    ACCT_DEVICE_LAUNCH,
    ACCT_DEVICE_KERNEL,
    ACCT_DEVICE_COPY,
    ACCT_DEVICE_FILL,
    ACCT_DEVICE_KERNEL_NAME,
    ACCT_DEVICE_EVENT_RECORD,
    ACCT_DEVICE_STREAM_WAIT,
    ACCT_DEVICE_RANGE_BEGIN,
    ACCT_DEVICE_RANGE_END,
};

static inline bool acct_wants_device_times(void) {
    const char *value = acct_getenv("ACCT_DEVICE_TIMES");
    return value && strcmp(value, "0") != 0;
}

#define ACCT_DEVICE_NOTE(kind, text, ...) acct_note_numbers(ACCT_TOPIC_DEVICE, kind, 0, ACCT_NUMBERS(__VA_ARGS__), text)
