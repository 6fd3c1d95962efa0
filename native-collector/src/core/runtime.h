/* Which OpenACC runtime serves this process. */
#pragma once

#include "common.h"
#include "format.h"

enum acct_runtime acct_runtime(void);

/* Null if none was found. */
const char *acct_runtime_library(void);

/* Tells the runtime from ACCT_RUNTIME, or from the library that holds one of its functions. */
enum acct_runtime acct_runtime_identify(uintptr_t function);

/* The first one stays, unless it was unknown, or a libgomp that may only serve OpenMP. */
void acct_runtime_set(enum acct_runtime runtime, uintptr_t function);

/* Whether the module's name is that of a runtime or of a library that one is built on. */
bool acct_is_runtime_library(const char *path);
