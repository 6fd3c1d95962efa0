/* The device timeline: notes of the topic `device`. docs/performance-advice.md lists their fields. */
#pragma once

#include "common.h"

/* Stored in raw files, so add at the end only. */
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

bool acct_wants_device_times(void);

/* The numbers, then the text unless it is null. */
void acct_device_note(enum acct_device_note kind, const uint64_t *numbers, size_t count, const char *text);

#define ACCT_DEVICE_NOTE(kind, text, ...) \
    acct_device_note(kind, (const uint64_t[]){__VA_ARGS__}, ACCT_COUNT(((const uint64_t[]){__VA_ARGS__})), text)

/* Asks CUPTI to time kernels and copies; returns why it does not, or null. */
const char *acct_activity_start(void);

/* Writes the records that CUPTI has handed over so far. */
void acct_activity_drain(void);
