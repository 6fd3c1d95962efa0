/* Has the driver dump its state when a kernel faults, and reads the kernel's name from that. */
#pragma once

#include "../core/common.h"

/* The driver writes no dump for a process that uses CUPTI. */
bool acct_pinpoints(void);

/* Call after an error: notes and deletes the dump, if there is one. Safe in a signal handler. */
void acct_pinpoint_look(bool last_chance);
