/* Each thread's counters and open regions, from its start to its end. */
#pragma once

#include "counter_notes.h"

/* Counts this thread and all later ones. Returns this one, or null. */
const struct acct_counted_thread *acct_counted_start(void);

/* This thread, marked busy, with its counters running; null if nothing is counted. errno is the caller's to keep. */
struct acct_counted_thread *acct_counted_enter(void);
void acct_counted_leave(struct acct_counted_thread *thread);

void acct_counted_read(struct acct_counted_thread *thread, struct acct_reading *reading);

/* What was expected of a region no longer holds unless it has `finished`. */
void acct_end_region(struct acct_counted_thread *thread, const struct acct_reading *now, bool finished);

/* Notes an interval for every thread. False if none is left. */
bool acct_counted_note_intervals(void);

/* Starts a thread of the collector's own, which is not counted. */
int acct_create_uncounted(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument);
