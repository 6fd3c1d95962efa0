/* Which run a process belongs to, and where that run is written. Shared with the launcher. */
#pragma once

#include "common.h"
#include "format.h"

#include <limits.h>

/* Passes a made-up run id on to child processes. */
#define ACCT_INHERITED_RUN_ID "ACCT_INHERITED_RUN_ID"

struct acct_run {
    char id[ACCT_RUN_ID_SIZE];
    int rank;     /* -1 if there is none */
    int job_size; /* how many ranks there are at least; 0 if there is no rank */
    char host[HOST_NAME_MAX + 1];
    char directory[PATH_MAX];
    char output[2 * PATH_MAX]; /* absolute */
};

/* Null if unset or empty. Programs such as bash define a getenv of their own that does not work before main. */
const char *acct_getenv(const char *name);
const char *acct_getenv_in(char *const environment[], const char *name);

void acct_run_describe(struct acct_run *run, const char *output);
