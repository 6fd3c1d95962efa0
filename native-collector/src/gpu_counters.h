/* Counts each GPU kernel with CUPTI's range profiler. */
#pragma once

#include "counters.h"

/* If the counter is one of CUPTI's metrics, or a short name for some, completes it. */
bool acct_gpu_declare(unsigned index);

void acct_gpu_counters_start(void);

/* Why a GPU counter has no value so far; null if it has. */
const char *acct_gpu_problem(unsigned index);
