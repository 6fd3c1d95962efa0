/* What it takes to judge a count: the machine, and how the scheduler treated a thread. */
#pragma once

#include "../core/buffer.h"

/* -1 for what is not known. */
struct acct_scheduling {
    int64_t switches, migrations;
};

struct acct_scheduling acct_scheduling_of(uint32_t tid);

void acct_machine_describe(void);
void acct_put_machine(struct acct_buffer *fields);

/* A number that may be unknown, as notes store it. */
ACCT_INLINE void acct_put_optional(struct acct_buffer *fields, int64_t value) {
    acct_put_number(fields, value < 0 ? 0 : (uint64_t)value + 1);
}
