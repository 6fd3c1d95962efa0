/* The executable and the libraries that are loaded. */
#pragma once

#include "common.h"

#include <link.h>

struct acct_module_range {
    uintptr_t start, end, bias;
};

struct acct_module {
    struct acct_module_range range;
    const char *name; /* as the loader has it; empty for the executable */
    const Elf64_Phdr *segments;
    size_t segment_count;
};

bool acct_module_find(uintptr_t address, struct acct_module *module);

/* Whether all the bytes lie in one segment that has the flags (PF_R, PF_X). */
bool acct_module_holds(const struct acct_module *module, uintptr_t address, size_t size, unsigned flags);

bool acct_same_module(uintptr_t one, uintptr_t other);
bool acct_in_collector(uintptr_t address);
