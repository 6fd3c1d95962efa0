/* This process's raw file, created when the first chunk is needed. Call these with the lock held. */
#pragma once

#include "format.h"
#include "guarded_file.h"

/* Where a thread's open chunk lies. */
struct acct_open_chunk {
    struct acct_chunk *chunk; /* null if none is open */
    struct acct_window window;
    uint64_t offset;
    uint32_t spool_slot; /* from 1; no two live threads share one */
};

/* Opens a chunk with the given header. False if the recording has stopped. */
bool acct_file_open_chunk(struct acct_open_chunk *place, struct acct_chunk header);

/* Checksums and closes a chunk that its thread is not writing to. */
void acct_file_seal_chunk(struct acct_open_chunk *place);

/* Checksums what a chunk holds so far, while its thread may go on writing. */
void acct_file_checkpoint(struct acct_open_chunk *place);

/* Leaves a marker for a rank that has no file, so that it is not taken for a lost one. */
void acct_file_finish(int exit_status);
void acct_file_stop(enum acct_stop reason);
/* Counts an operation that cannot be recorded. */
void acct_file_leave_out(void);
/* Whether what a thread writes after the checkpoint at exit is lost unless it seals its chunk. */
bool acct_file_is_spooled(void);
void acct_file_after_fork(void);

/* These need no lock. */
bool acct_file_stopped(void);
/* Leaves a marker for a program that is about to start unrecorded. Safe in a child of vfork. */
void acct_file_mark_escape(const char *program, bool is_static);
