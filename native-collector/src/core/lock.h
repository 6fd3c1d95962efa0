/* The one lock, for the file and the list of threads. Never call the dynamic loader while holding it. */
#pragma once

/* Also holds off signals and cancellation, so that a signal handler may take it. Unlocking restores errno. */
void acct_lock(void);
void acct_unlock(void);

/* The same around a fork. */
void acct_lock_for_fork(void);
void acct_unlock_in_parent(void);
void acct_unlock_in_child(void);
