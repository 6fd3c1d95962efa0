/* Writes what was counted; docs/counters.md gives the fields. */
#pragma once

#include "counter_machine.h"
#include "counters.h"

enum acct_pass_kind { ACCT_PASS_REGION, ACCT_PASS_CONSTRUCT, ACCT_PASS_KERNEL, ACCT_PASS_INTERVAL, ACCT_PASS_THREAD };

struct acct_expectation {
    char counter[ACCT_MAX_COUNTER_NAME];
    double count;
};

struct acct_pass {
    enum acct_pass_kind kind;
    const struct acct_counted *thread;
    bool of_another; /* not of the thread that writes it */
    const char *name;
    uintptr_t caller;
    const struct acct_reading *start, *end;
    const struct acct_scheduling *scheduling;
    const struct acct_expectation *expectations;
    unsigned expectation_count;
};

void acct_note_pass(const struct acct_pass *pass);

void acct_counter_notes_after_fork(void);
