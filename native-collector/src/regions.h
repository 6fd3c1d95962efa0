/* Counts over the regions of acct.h, and over OpenACC constructs. */
#pragma once

#include "call.h"
#include "counter_threads.h"

void acct_construct_begin(const struct acct_call *call, int event);
void acct_construct_end(const struct acct_call *call, int event);

/* Ends the regions that a thread leaves open. What was expected of them no longer holds. */
void acct_regions_abandon(struct acct_counted *thread, const struct acct_reading *now);
