/* instrument.awk turns a call of one of these functions into a call of its acct_hook_ twin. */
#include "hooks.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *copy(void *to, const void *from, size_t size, uintptr_t code) {
    acct_hook_access(from, size, ACCT_READ, code);
    acct_hook_access(to, size, ACCT_WRITE, code);
    return memmove(to, from, size);
}

void *acct_hook_memcpy(void *to, const void *from, size_t size) {
    return copy(to, from, size, CALLER);
}

void *acct_hook_memmove(void *to, const void *from, size_t size) {
    return copy(to, from, size, CALLER);
}

void *acct_hook_memset(void *to, int value, size_t size) {
    acct_hook_access(to, size, ACCT_WRITE, CALLER);
    return memset(to, value, size);
}

size_t acct_hook_fread(void *to, size_t size, size_t count, FILE *file) {
    size_t done = fread(to, size, count, file);
    acct_hook_access(to, size * done, ACCT_WRITE, CALLER);
    return done;
}

size_t acct_hook_fwrite(const void *from, size_t size, size_t count, FILE *file) {
    acct_hook_access(from, size * count, ACCT_READ, CALLER);
    return fwrite(from, size, count, file);
}

void *acct_hook_allocated(void *block, size_t size) {
    if (acct_collector && block)
        acct_collector->allocated((uintptr_t)block, size);
    return block;
}

void *acct_hook_malloc(size_t size) {
    return acct_hook_allocated(malloc(size), size);
}

void *acct_hook_calloc(size_t count, size_t size) {
    return acct_hook_allocated(calloc(count, size), count * size);
}

void *acct_hook_realloc(void *block, size_t size) {
    return acct_hook_allocated(realloc(block, size), size);
}

void acct_hook_free(void *block) {
    if (acct_collector && block)
        acct_collector->freeing((uintptr_t)block, malloc_usable_size(block), CALLER);
    free(block);
}
