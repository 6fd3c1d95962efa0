/* The names of a run's files, and what may be done to a file that already has one. Shared with the launcher. */
#pragma once

#include "run.h"

enum acct_occupant { ACCT_EMPTY, ACCT_SAME_RUN, ACCT_OTHER_RUN, ACCT_IN_USE, ACCT_FOREIGN, ACCT_UNREADABLE };

struct acct_claim {
    char path[2 * PATH_MAX + 128];
    bool sibling; /* the name was derived from the output's */
    bool foreign; /* why it failed: the file is not a recording */
};

/* A process's names, in the order in which it tries them: raw.bin or raw.<rank>.bin; raw.<host>-<pid>.bin; more. */
enum acct_name { ACCT_OWN_NAME, ACCT_PID_NAME, ACCT_LAST_NAME = 10000 };

void acct_choose_name(const struct acct_run *run, int choice, struct acct_claim *claim);

/* Creates and locks a file, and keeps another run's as .old. Returns the descriptor, or -1 and errno. */
int acct_claim(const struct acct_run *run, enum acct_name first, enum acct_name last, struct acct_claim *claim);

/* Locks an open file and says what it holds. */
enum acct_occupant acct_inspect(int fd, const struct acct_run *run, struct acct_header *header);

/* Renames a file to .old, unless that would replace something that is not a recording. */
bool acct_rotate(const char *path);

/* Where a sibling's tag goes: the start of the extension, or the end of a name that has none. */
const char *acct_extension(const char *path);
