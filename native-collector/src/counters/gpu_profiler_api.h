/*
 * The parameters of CUPTI's profiler, in our own declarations; testdata/counters/profiler_abi.c holds them to the
 * toolkit's. Each function takes one block that starts with its own size, which ends at its last field.
 */
#pragma once

#include "../core/common.h"

#define ACCT_BLOCK_START \
    size_t size; \
    void *reserved
#define ACCT_BLOCK_SIZE(type, last) (offsetof(struct type, last) + sizeof(((struct type *)0)->last))

enum { ACCT_AUTO_RANGE = 1, ACCT_KERNEL_REPLAY = 2, ACCT_RANGE_PROFILER = 0, ACCT_INSUFFICIENT_PRIVILEGES = 35 };

struct acct_initialize {
    ACCT_BLOCK_START;
};
struct acct_chip {
    ACCT_BLOCK_START;
    size_t device;
    const char *name;
};
struct acct_availability {
    ACCT_BLOCK_START;
    void *context;
    size_t image_size;
    uint8_t *image;
};
struct acct_host {
    ACCT_BLOCK_START;
    int type;
    const char *chip;
    const uint8_t *availability;
    void *host;
};
struct acct_metrics {
    ACCT_BLOCK_START;
    void *host;
    const char **names;
    size_t count;
};
struct acct_config {
    ACCT_BLOCK_START;
    void *host;
    size_t image_size;
    uint8_t *image;
};
struct acct_enable {
    ACCT_BLOCK_START;
    void *context;
    void *profiler;
};
struct acct_object {
    ACCT_BLOCK_START;
    void *object;
};
struct acct_data_size {
    ACCT_BLOCK_START;
    void *profiler;
    const char **names;
    size_t count, ranges;
    uint32_t nodes;
    size_t data_size;
};
struct acct_data {
    ACCT_BLOCK_START;
    void *profiler;
    size_t data_size;
    uint8_t *data;
};
struct acct_settings {
    ACCT_BLOCK_START;
    void *profiler;
    size_t config_size;
    const uint8_t *config;
    size_t data_size;
    uint8_t *data;
    int range, replay;
    size_t ranges;
    uint16_t levels, first_level;
    size_t pass;
    uint16_t target_level;
};
struct acct_stop {
    ACCT_BLOCK_START;
    void *profiler;
    size_t pass, target_level;
    uint8_t all_submitted;
};
struct acct_decode {
    ACCT_BLOCK_START;
    void *profiler;
    size_t dropped;
};
struct acct_ranges {
    ACCT_BLOCK_START;
    const uint8_t *data;
    size_t data_size, count;
};
struct acct_evaluate {
    ACCT_BLOCK_START;
    void *host;
    const uint8_t *data;
    size_t data_size, range;
    const char **names;
    size_t count;
    double *values;
};
