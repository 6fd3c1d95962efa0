/* What can be told of a program before it starts. Shared with the launcher, and safe in a child of vfork. */
#pragma once

#include "common.h"

#include <limits.h>

/* Looks as execvp does. Returns 0, or the error that execvp would give. */
int acct_find_executable(const char *program, char path[PATH_MAX]);

/* Whether it is an ELF file that starts without the loader, which is what reads LD_PRELOAD. */
bool acct_is_static(const char *path);

/* Whether it is an ELF file that names the entry points of an OpenACC runtime. */
bool acct_uses_openacc(const char *path);
