/* Records fatal signals from a handler that the program cannot see, and that stands in front of its own. */
#pragma once

#include "backtrace.h"

void acct_signals_start(void);

/* A backtrace that ends, and does not crash, where the stack is corrupt. */
void acct_guarded_backtrace(struct acct_backtrace *trace);
