/*
 * Walks that hold the loader's lock. glibc does not release it in the child of a fork, whose next walk would then never
 * end, so a fork waits for the collector's own.
 */
#pragma once

#include <link.h>
#include <unwind.h>

int acct_walk_modules(int (*visit)(struct dl_phdr_info *info, size_t size, void *context), void *context);
void acct_walk_stack(_Unwind_Trace_Fn visit, void *context);

void acct_loader_before_fork(void);
void acct_loader_in_parent(void);
void acct_loader_in_child(void);
