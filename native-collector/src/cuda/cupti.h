/*
 * CUPTI, found at run time. The driver calls us when the program first initializes CUDA, so other processes load
 * nothing. The declarations are our own; testdata/errors/cupti_abi.c holds them to the toolkit's.
 */
#pragma once

#include "../core/common.h"

enum acct_cupti_domain { ACCT_CUPTI_DRIVER = 1, ACCT_CUPTI_RUNTIME = 2, ACCT_CUPTI_RESOURCE = 3 };

/* The data of a callback in the driver's and the runtime's domain. */
struct acct_cupti_call {
    uint32_t returned; /* 0 on entry */
    const char *function;
    const void *parameters;
    const int *result;
    const char *kernel; /* of a launch only */
    void *context;
    uint32_t context_id;
    uint64_t *correlation_data;
    uint32_t correlation_id;
};

/* Any function may be null. */
struct acct_cupti_client {
    /* Once, inside the program's cuInit: call nothing of the driver. `problem` says why there is no CUPTI, or is null.
     */
    void (*start)(const char *problem);
    /* Gets what any client has enabled, but for the calls that a client makes from here. */
    void (*callback)(enum acct_cupti_domain domain, uint32_t id, const void *data);
    struct acct_cupti_client *next;
};

/* CUPTI takes one subscriber, which the clients share. Call this from a constructor; the client must be static. */
void acct_cupti_join(struct acct_cupti_client *client);

/* A function of libcupti, or null. */
void *acct_cupti_function(const char *name);

/* A function of the driver that the program has loaded, or null. */
void *acct_cuda_function(const char *name);

bool acct_cupti_enable(enum acct_cupti_domain domain, uint32_t id, bool enabled);
bool acct_cupti_enable_domain(enum acct_cupti_domain domain);

/* The API function behind a callback id, such as cuMemAlloc_v2 or cudaMalloc_v3020; null if there is none. */
const char *acct_cupti_callback_name(enum acct_cupti_domain domain, uint32_t id);
