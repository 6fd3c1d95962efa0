#pragma once

#include "../core/common.h"

/* An array that grows without malloc, which the program may have replaced with instrumented code. */
struct acct_array {
    void *items;
    size_t count, capacity;
};

/* Makes room for `count` items, of which new ones are zero. Keeps errno. */
bool acct_array_reserve(struct acct_array *array, size_t count, size_t item_size);

/* A table from a word to a number above 0, which is emptied in time proportional to its entries. */
struct acct_index {
    struct acct_array slots, keys;
    size_t mask;
};

/* The key's position among the keys, from 1, which is added if need be; 0 if memory ran out. */
size_t acct_index_of(struct acct_index *index, uint64_t key, bool *added);
/* Where that position is kept; 0 lies there for a key that is absent. */
uint32_t *acct_index_slot(const struct acct_index *index, uint64_t key);
void acct_index_clear(struct acct_index *index);
