/* The events that perf's names stand for. */
#pragma once

#include "counters.h"

#include <linux/perf_event.h>

extern struct perf_event_attr acct_perf_events[ACCT_MAX_COUNTERS];

/* If the counter has one of perf's names, completes it and its entry above. */
bool acct_perf_declare(unsigned index);
