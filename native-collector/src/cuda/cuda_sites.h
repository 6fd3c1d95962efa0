/* Numbers the stacks from which a thread calls CUDA, so that a repeated call costs no unwinding. */
#pragma once

#include "../core/common.h"

/* The id of this thread's present stack with this function and kernel, which it defines in a note if it is new. */
uint64_t acct_cuda_site(const char *function, const char *kernel);
