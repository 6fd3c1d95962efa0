/* Counts each GPU kernel with CUPTI's range profiler. */
#pragma once

#include "counters.h"

/* If the counter is one of CUPTI's metrics, or a short name for some, completes it. */
bool acct_gpu_declare(unsigned index);

void acct_gpu_counters_start(void);
