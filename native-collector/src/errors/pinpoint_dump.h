/* Reads a core dump of the CUDA driver, whose layout the toolkit's cudacoredump.h documents. */
#pragma once

#include "pinpoint_elf.h"

/* The name of the kernel that faulted, which lies in the dump; null if it shows none. */
const char *acct_faulting_kernel(struct acct_bytes dump);
