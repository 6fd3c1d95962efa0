#pragma once

/* One line on standard error that leaves the program's stdio, errno and signals alone. */
__attribute__((format(printf, 1, 2))) void acct_say(const char *format, ...);
