/* The value of --interval and ACCT_INTERVAL. */
#pragma once

#include <stdint.h>

#define ACCT_INTERVAL_ADVICE "give a time from 1ms to 3600s"

/* In nanoseconds; 0 if the text is no time in that range. */
uint64_t acct_interval_of(const char *text);
