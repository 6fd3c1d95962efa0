/* The one lock, for the file and the list of threads. Never call the dynamic loader while holding it. */
#pragma once

/* Also holds off signals and cancellation, so that a signal handler may take it. Unlocking restores errno. */
void acct_lock(void);
void acct_unlock(void);
