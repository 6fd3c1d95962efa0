#include "containers.h"

#include <errno.h>
#include <string.h>

bool acct_array_reserve(struct acct_array *array, size_t count, size_t item_size) {
    if (count <= array->capacity)
        return true;
    size_t capacity = 2 * count + 4096 / item_size;
    int saved_errno = errno;
    void *items = array->items ? mremap(array->items, array->capacity * item_size, capacity * item_size, MREMAP_MAYMOVE)
                               : acct_allocate(capacity * item_size, 0);
    errno = saved_errno;
    if (!items || items == MAP_FAILED)
        return false;
    array->items = items;
    array->capacity = capacity;
    return true;
}

uint32_t *acct_index_slot(const struct acct_index *index, uint64_t key) {
    uint32_t *slots = index->slots.items;
    const uint64_t *keys = index->keys.items;
    size_t slot = key * 0x9e3779b97f4a7c15 >> 32 & index->mask;
    while (slots[slot] && keys[slots[slot] - 1] != key)
        slot = (slot + 1) & index->mask;
    return &slots[slot];
}

static bool grow(struct acct_index *index) {
    size_t size = index->mask ? 4 * (index->mask + 1) : 1024;
    if (!acct_array_reserve(&index->slots, size, sizeof(uint32_t)) ||
        !acct_array_reserve(&index->keys, size / 2, sizeof(uint64_t)))
        return false;
    memset(index->slots.items, 0, size * sizeof(uint32_t));
    index->mask = size - 1;
    for (size_t i = 0; i < index->keys.count; i++)
        *acct_index_slot(index, ((uint64_t *)index->keys.items)[i]) = (uint32_t)i + 1;
    return true;
}

size_t acct_index_of(struct acct_index *index, uint64_t key, bool *added) {
    if (2 * index->keys.count >= index->mask && !grow(index))
        return 0;
    uint32_t *slot = acct_index_slot(index, key);
    *added = !*slot;
    if (*added) {
        ((uint64_t *)index->keys.items)[index->keys.count++] = key;
        *slot = (uint32_t)index->keys.count;
    }
    return *slot;
}

/* Newest first, so that no search is cut short. */
void acct_index_clear(struct acct_index *index) {
    while (index->keys.count)
        *acct_index_slot(index, ((uint64_t *)index->keys.items)[--index->keys.count]) = 0;
}
