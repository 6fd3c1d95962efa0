/* Reads every thread's counters at the interval that ACCT_INTERVAL gives, from a thread of its own. */
#pragma once

#include "common.h"

/* 0 if there is no timer. */
extern uint64_t acct_interval_ns;

void acct_interval_parse(void);
void acct_timer_start(void);
