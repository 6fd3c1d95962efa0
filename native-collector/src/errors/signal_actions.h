/* Keeps our handler on the fatal signals, and shows the program only the actions that it has set itself. */
#pragma once

#include "../core/common.h"

#include <signal.h>

typedef void acct_handler(int number, siginfo_t *info, void *context);

void acct_actions_start(acct_handler *handler);

/* The program's handler for a signal that has just come; null for the default action. Follows SA_RESETHAND. */
acct_handler *acct_take_program_handler(int number);

/* Gives the signal its true default action. */
void acct_step_aside(int number);
