/* The kinds of note in the errors topic, as docs/errors.md defines them. */
#pragma once

/* Stored as ErrorNotes.NoteKind. */
enum acct_error_note {
    ACCT_NOTE_MESSAGE,
    ACCT_NOTE_SIGNAL,
    ACCT_NOTE_EXIT,
    ACCT_NOTE_SCRIPT,
    ACCT_NOTE_SCRIPTED,
    ACCT_NOTE_CUPTI,
    ACCT_NOTE_CUDA_SITE,
    ACCT_NOTE_CUDA_CALL,
    ACCT_NOTE_CUDA_FAILURE,
    ACCT_NOTE_KERNEL_FAULT,
    ACCT_NOTE_NO_MEMORY,
};
