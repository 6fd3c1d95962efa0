/* Tells the first touch of a byte from the later ones. */
#include "segment.h"

#include <string.h>

/* The planes after the hooks' two. The last has the bits in a scatterer's plane that are in some range already. */
enum { ATOMIC_LOADED = 2, ATOMIC_WRITTEN = 3, ACCOUNTED = 4, PLANES = 5, SHADOWS_IN_BLOCK = 256 };

struct page {
    uint8_t *shadow;
    bool has_atomics;
    uintptr_t scatterer;
    size_t scatterer_site;
    const uint8_t *scattered;
};

/* The shadow of a page in which nothing is of interest. The hooks never write to it, as it has no clear bit. */
__extension__ static const uint8_t ignored[PLANES * ACCT_PLANE] = {[0 ... PLANES * ACCT_PLANE - 1] = 0xff};

static void fill(uint8_t *plane, size_t from, size_t to, bool value) {
    for (; from < to && (from % 8 || to - from < 8); from++)
        plane[from / 8] = (uint8_t)((plane[from / 8] & ~(1u << from % 8)) | (unsigned)value << from % 8);
    if (from >= to)
        return;
    memset(plane + from / 8, value ? 0xff : 0, (to - from) / 8);
    fill(plane, to & ~(size_t)7, to, value);
}

/* The first bit from `from` on that has the value in either plane if it is set, or in both if it is clear. */
static size_t find(const uint8_t *one, const uint8_t *other, size_t from, size_t to, bool value) {
    while (from < to) {
        uint64_t a, b;
        memcpy(&a, one + from / 64 * 8, sizeof a);
        memcpy(&b, other + from / 64 * 8, sizeof b);
        uint64_t bits = (value ? a | b : ~(a | b)) >> from % 64;
        if (bits) {
            from += (size_t)__builtin_ctzll(bits);
            break;
        }
        from = (from | 63) + 1;
    }
    return from < to ? from : to;
}

static void fill_part(uint8_t *shadow, uintptr_t page, uintptr_t start, uintptr_t end, bool value) {
    if (start < page + ACCT_PAGE && end > page)
        fill(shadow, start > page ? start - page : 0, end - page < ACCT_PAGE ? end - page : ACCT_PAGE, value);
}

static uint8_t *new_shadow(struct acct_segment_state *state) {
    size_t block = state->shadows_used / SHADOWS_IN_BLOCK;
    if (!acct_array_reserve(&state->shadow_blocks, block + 1, sizeof(struct acct_array)))
        return NULL;
    struct acct_array *shadows = (struct acct_array *)state->shadow_blocks.items + block;
    if (!acct_array_reserve(shadows, SHADOWS_IN_BLOCK, sizeof ignored))
        return NULL;
    return (uint8_t *)shadows->items + state->shadows_used++ % SHADOWS_IN_BLOCK * sizeof ignored;
}

/* A kernel is followed everywhere but in its own stack and in constants, and the host only in watched memory. */
static uint8_t *first_shadow(struct acct_segment_state *state, uintptr_t page) {
    bool kernel = state->tracker.kernel;
    uintptr_t start = page, end = page + ACCT_PAGE;
    if (!kernel && !acct_watched(&start, &end))
        return (uint8_t *)ignored;
    uint8_t *shadow = new_shadow(state);
    state->lost |= !shadow;
    if (!shadow)
        return (uint8_t *)ignored;
    memset(shadow, kernel ? 0 : 0xff, ACCT_PLANE);
    if (kernel) {
        if (page + ACCT_PAGE > (uintptr_t)__builtin_frame_address(0))
            fill_part(shadow, page, 0, state->kernel_frame, true);
        for (size_t i = 0; acct_constants(i, &start, &end); i++)
            fill_part(shadow, page, start, end, true);
    } else {
        do
            fill_part(shadow, page, start, end, false);
        while (start = end, end = page + ACCT_PAGE, acct_watched(&start, &end));
    }
    memcpy(shadow + ACCT_PLANE, shadow, ACCT_PLANE);
    return shadow;
}

static uint8_t *shadow_of(struct acct_segment_state *state, uintptr_t address, bool atomic) {
    struct acct_cached_page *cached = acct_cached_page(&state->tracker, address);
    uintptr_t number = address >> ACCT_PAGE_BITS;
    if (cached->start >> ACCT_PAGE_BITS == number && number && !atomic)
        return (uint8_t *)(cached->shadow_bias + number * ACCT_PLANE);
    bool added;
    size_t index = acct_array_reserve(&state->pages, state->page_index.keys.count + 1, sizeof(struct page))
                       ? acct_index_of(&state->page_index, number, &added)
                       : 0;
    state->lost |= !index;
    if (!index)
        return (uint8_t *)ignored;
    struct page *page = (struct page *)state->pages.items + index - 1;
    if (added)
        *page = (struct page){first_shadow(state, number << ACCT_PAGE_BITS), false, 0, 0, NULL};
    if (atomic && !page->has_atomics && page->shadow != ignored) {
        memset(page->shadow + ATOMIC_LOADED * ACCT_PLANE, 0, 2 * ACCT_PLANE);
        page->has_atomics = true;
    }
    *cached = (struct acct_cached_page){(number << ACCT_PAGE_BITS) + (page->scatterer ? ACCT_SCATTERED : 0),
                                        (uintptr_t)page->shadow - number * ACCT_PLANE, page->scatterer};
    return page->shadow;
}

static struct page *page_at(const struct acct_segment_state *state, uintptr_t address) {
    return (struct page *)state->pages.items + *acct_index_slot(&state->page_index, address >> ACCT_PAGE_BITS) - 1;
}

static void hand_over(struct acct_segment_state *state, uintptr_t address, enum acct_mode mode, uintptr_t code,
                      size_t site) {
    struct page *page = page_at(state, address);
    page->scatterer = acct_cached_page(&state->tracker, address)->scatterer = code;
    acct_cached_page(&state->tracker, address)->start += ACCT_SCATTERED;
    page->scatterer_site = site;
    page->scattered = page->shadow + mode * ACCT_PLANE;
    memcpy(page->shadow + ACCOUNTED * ACCT_PLANE, page->scattered, ACCT_PLANE);
}

/* Sets bits in a plane; if that is the scatterer's, those that were clear are not its doing. */
static void set(const struct page *scattered, uint8_t *plane, size_t from, size_t to) {
    for (size_t start = from, end;
         scattered && plane == scattered->scattered && (start = find(plane, plane, start, to, false)) < to;
         start = end) {
        end = find(plane, plane, start, to, true);
        fill(scattered->shadow + ACCOUNTED * ACCT_PLANE, start, end, true);
    }
    fill(plane, from, to, true);
}

bool acct_segment_close(struct acct_segment_state *state) {
    acct_ranges_close(state);
    for (size_t i = 0; i < state->page_index.keys.count; i++) {
        const struct page *page = (struct page *)state->pages.items + i;
        if (!page->scatterer)
            continue;
        uint8_t *own = page->shadow + ACCOUNTED * ACCT_PLANE;
        for (size_t byte = 0; byte < ACCT_PLANE; byte++)
            own[byte] = page->scattered[byte] & (uint8_t)~own[byte];
        uintptr_t start = ((uint64_t *)state->page_index.keys.items)[i] << ACCT_PAGE_BITS;
        for (size_t from = 0, to; (from = find(own, own, from, ACCT_PAGE, true)) < ACCT_PAGE; from = to) {
            to = find(own, own, from, ACCT_PAGE, false);
            acct_ranges_append(state, page->scatterer_site, start + from, to - from);
        }
    }
    return state->ranges.count;
}

/* With no code, the bytes are only marked. */
void acct_segment_touch(struct acct_segment_state *state, uintptr_t address, size_t size, enum acct_mode mode,
                        uintptr_t code) {
    bool atomic = mode >= ACCT_ATOMIC_READ;
    size_t own = mode >= ACCT_ATOMIC_WRITE ? ATOMIC_WRITTEN : mode;
    for (uintptr_t at = address, end = address + size; at < end; at = (at | (ACCT_PAGE - 1)) + 1) {
        uint8_t *shadow = shadow_of(state, at, atomic), *plane = shadow + own * ACCT_PLANE;
        /* A plain write makes every later access redundant. */
        const uint8_t *written = shadow + ACCT_WRITE * ACCT_PLANE;
        uintptr_t page = at - at % ACCT_PAGE;
        size_t last = end - page < ACCT_PAGE ? end - page : ACCT_PAGE;
        for (size_t from = at - page, to; (from = find(plane, written, from, last, false)) < last; from = to) {
            to = find(plane, written, from, last, true);
            const struct page *scattered = acct_cached_page(&state->tracker, at)->scatterer ? page_at(state, at) : NULL;
            set(scattered, plane, from, to);
            if (mode == ACCT_WRITE || own == ATOMIC_WRITTEN)
                set(scattered, shadow, from, to);
            if (own == ATOMIC_WRITTEN)
                fill(shadow + ATOMIC_LOADED * ACCT_PLANE, from, to, true);
            size_t scattering = code ? acct_ranges_add(state, page + from, to - from, size, mode, code) : 0;
            if (scattering && !scattered)
                hand_over(state, at, mode, code, scattering);
        }
    }
}

void acct_segment_ignore(struct acct_segment_state *state, uintptr_t address, size_t size, enum acct_mode mode) {
    acct_segment_touch(state, address, size, mode, 0);
}

void acct_shadows_clear(struct acct_segment_state *state) {
    const uint64_t *numbers = state->page_index.keys.items;
    for (size_t i = 0; i < state->page_index.keys.count; i++)
        acct_cached_page(&state->tracker, numbers[i] << ACCT_PAGE_BITS)->start = 0;
    acct_index_clear(&state->page_index);
    state->shadows_used = 0;
}
