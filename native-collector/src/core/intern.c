#include "intern.h"

#include <string.h>

void acct_table_clear(struct acct_table *table) {
    if (table->count)
        memset(table->slots, 0, sizeof table->slots);
    table->count = table->words_used = 0;
    table->last_call = NULL;
}

struct acct_interned *acct_table_add(struct acct_table *table, struct acct_key key, uint32_t extra_words) {
    uint32_t size = sizeof(struct acct_interned) / sizeof(uint64_t) + key.length + extra_words;
    if (table->count == ACCT_MAX_IDS || table->words_used + size >= ACCT_INTERN_WORDS) {
        acct_table_clear(table);
        table->overflowed = true;
    }
    uint32_t place = table->words_used + 1, i = key.hash;
    table->words_used += size;
    while (table->slots[i % ACCT_INTERN_SLOTS])
        i++;
    table->slots[i % ACCT_INTERN_SLOTS] = key.hash / ACCT_INTERN_WORDS * ACCT_INTERN_WORDS + place;

    struct acct_interned *entry = (struct acct_interned *)&table->words[place];
    entry->id = table->count++;
    entry->length = key.length;
    entry->successor = NULL;
    memcpy(entry->words, key.words, key.length * sizeof *key.words);
    if (extra_words)
        memset(entry->words + key.length, 0, extra_words * sizeof *key.words);
    return entry;
}
