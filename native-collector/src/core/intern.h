/* Numbers the distinct keys that a thread has met in its open chunk, without allocating. */
#pragma once

#include "common.h"
#include "format.h"

enum { ACCT_INTERN_SLOTS = 2 * ACCT_MAX_IDS, ACCT_INTERN_WORDS = 1 << 17 };

struct acct_interned {
    uint32_t id, length;
    struct acct_interned *successor; /* for a call: what the thread called after it last time */
    uint64_t words[];                /* the key, then the owner's extra words */
};

struct acct_table {
    uint32_t count, words_used;
    struct acct_interned *last_call;
    bool overflowed;                   /* the owner resets it */
    uint32_t slots[ACCT_INTERN_SLOTS]; /* the top of the hash, and the entry's place from 1 */
    uint64_t words[ACCT_INTERN_WORDS];
};

struct acct_key {
    const uint64_t *words;
    uint32_t length, hash;
};

ACCT_INLINE struct acct_key acct_key(const uint64_t *words, size_t length) {
    /* The multiplications do not depend on each other, so they overlap. */
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = (hash << 23 | hash >> 41) + words[i] * 0x9e3779b97f4a7c15;
    return (struct acct_key){words, (uint32_t)length, (uint32_t)((hash ^ hash >> 29) * 0xbf58476d1ce4e5b9 >> 32)};
}

ACCT_INLINE struct acct_interned *acct_table_find(struct acct_table *table, struct acct_key key) {
    for (uint32_t i = key.hash, slot; (slot = table->slots[i % ACCT_INTERN_SLOTS]); i++) {
        if ((slot ^ key.hash) >= ACCT_INTERN_WORDS)
            continue;
        struct acct_interned *entry = (struct acct_interned *)&table->words[slot % ACCT_INTERN_WORDS];
        if (entry->length != key.length)
            continue;
        uint64_t difference = 0;
        for (uint32_t word = 0; word < key.length; word++)
            difference |= entry->words[word] ^ key.words[word];
        if (!difference)
            return entry;
    }
    return NULL;
}

/* Adds a key that is not there, with zeroed extra words. A full table is emptied first, and ids start at 0 again. */
struct acct_interned *acct_table_add(struct acct_table *table, struct acct_key key, uint32_t extra_words);

void acct_table_clear(struct acct_table *table);
