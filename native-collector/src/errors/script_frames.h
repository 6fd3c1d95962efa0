/* The frames of a script that an interpreter runs on this thread. */
#pragma once

/* Writes them if they have changed since they were last written. Safe in a signal handler. */
void acct_note_frames(void);
