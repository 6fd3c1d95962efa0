/* Folds each instruction's first touches into strided ranges, and writes down each distinct list of them once. */
#include "segment.h"

enum {
    LARGEST_STREAMED = 1024,
    LARGEST_ELEMENT = 64,
    MOST_PAIRS = 64,
    RANGES_IN_NOTE = 2048,
    /* A reader keeps at least this many of the last ranges. */
    WINDOW = 1 << 22,
    WATCHED_UNIT = 4096,
};

/* `count` blocks of `bytes`, whose starts are `stride` apart. */
struct range {
    uintptr_t start;
    uint64_t bytes, stride;
    uint32_t count, next;
};

struct site {
    uintptr_t code;
    enum acct_mode mode;
    size_t size;
    size_t pairs;                /* streams that broke off after two elements */
    uint32_t first, last, count; /* ranges are numbered from 1 */
};

static uint64_t ranges_noted;

static struct range *range_at(const struct acct_segment_state *state, uint32_t number) {
    return number ? (struct range *)state->ranges.items + number - 1 : NULL;
}

static struct site *site_at(const struct acct_segment_state *state, size_t number) {
    return (struct site *)state->sites.items + number - 1;
}

static bool extend(struct range *last, uintptr_t start, uint64_t bytes) {
    if (last->count == 1 && last->start + last->bytes == start) {
        last->bytes += bytes;
        return true;
    }
    if (last->bytes != bytes || start <= last->start || last->count == UINT32_MAX)
        return false;
    if (last->count == 1)
        last->stride = start - last->start;
    if (start != last->start + last->count * last->stride)
        return false;
    last->count++;
    return true;
}

ACCT_INLINE void append(struct acct_segment_state *state, struct site *site, struct range range) {
    if (range.count == 1 && site->last && extend(range_at(state, site->last), range.start, range.bytes))
        return;
    if (state->ranges.count == UINT32_MAX ||
        !acct_array_reserve(&state->ranges, state->ranges.count + 1, sizeof range)) {
        state->lost = true;
        return;
    }
    uint32_t number = (uint32_t)++state->ranges.count;
    *range_at(state, number) = range;
    *(site->last ? &range_at(state, site->last)->next : &site->first) = number;
    site->last = number;
    site->count++;
}

static void close_stream(struct acct_segment_state *state, struct acct_stream *stream) {
    struct site *site = site_at(state, state->stream_sites[stream - state->tracker.streams]);
    uint64_t stride = stream->stride < 0 ? -(uint64_t)stream->stride : (uint64_t)stream->stride;
    uint64_t span = stream->stride < 0 ? stream->start - stream->next : stream->next - stream->start;
    uintptr_t start = stream->stride < 0 ? stream->next + stride : stream->start;
    if (!stride || stride == site->size) {
        append(state, site, (struct range){start, stride ? span : site->size, 0, 1, 0});
    } else {
        uint64_t count = span == 2 * stride ? 2 : span / stride;
        site->pairs += count == 2;
        state->lost |= count > UINT32_MAX;
        append(state, site, (struct range){start, site->size, stride, (uint32_t)count, 0});
    }
    *stream = (struct acct_stream){0};
}

static size_t site_number(struct acct_segment_state *state, uintptr_t code, enum acct_mode mode, size_t size) {
    bool added;
    size_t number = acct_array_reserve(&state->sites, state->site_index.keys.count + 1, sizeof(struct site))
                        ? acct_index_of(&state->site_index, code << 3 | mode, &added)
                        : 0;
    state->lost |= !number;
    if (number && added)
        *site_at(state, number) = (struct site){code, mode, size, 0, 0, 0, 0};
    return number;
}

void acct_ranges_append(struct acct_segment_state *state, size_t site, uintptr_t address, size_t bytes) {
    append(state, site_at(state, site), (struct range){address, bytes, 0, 1, 0});
}

size_t acct_ranges_add(struct acct_segment_state *state, uintptr_t address, size_t bytes, size_t size,
                       enum acct_mode mode, uintptr_t code) {
    struct acct_stream *stream = acct_stream(&state->tracker, code);
    uint32_t *owner = &state->stream_sites[stream - state->tracker.streams];
    bool streaming = stream->code == code && site_at(state, *owner)->mode == mode;
    size_t number = streaming ? *owner : site_number(state, code, mode, size);
    if (!number)
        return 0;
    struct site *site = site_at(state, number);
    /* A memcpy reads and writes from one place; its write leaves the stream to its read. */
    if (bytes != site->size || bytes > LARGEST_STREAMED || (stream->code == code && !streaming)) {
        append(state, site, (struct range){address, bytes, 0, 1, 0});
    } else if (streaming && (!stream->stride || stream->next == address)) {
        if (!stream->stride)
            stream->stride = (intptr_t)(address - stream->start);
        stream->next = address + (uintptr_t)stream->stride;
    } else {
        if (stream->code)
            close_stream(state, stream);
        *stream = (struct acct_stream){code, 0, 0, address};
        *owner = (uint32_t)number;
    }
    return ACCT_SHORTCUTS && site->pairs > MOST_PAIRS && mode <= ACCT_WRITE ? number : 0;
}

void acct_ranges_close(struct acct_segment_state *state) {
    for (size_t number = 1; number <= state->site_index.keys.count; number++) {
        struct acct_stream *stream = acct_stream(&state->tracker, site_at(state, number)->code);
        if (stream->code)
            close_stream(state, stream);
    }
}

struct batch {
    const struct acct_segment_state *state;
    uint64_t id;
    uint32_t first, count;
};

static void encode_ranges(struct acct_thread *thread, struct acct_buffer *fields, const void *context) {
    (void)thread;
    const struct batch *batch = context;
    acct_put_number(fields, batch->id);
    acct_put_number(fields, batch->count);
    uintptr_t previous = 0;
    for (uint32_t i = 0, number = batch->first; i < batch->count; i++) {
        const struct range *range = range_at(batch->state, number);
        acct_put_signed(fields, (int64_t)(range->start - previous));
        acct_put_number(fields, range->bytes);
        acct_put_number(fields, range->count);
        if (range->count > 1)
            acct_put_number(fields, range->stride);
        previous = range->start;
        number = range->next;
    }
}

/* A footprint's id is the number of ranges that were noted before it. */
static uint64_t define(struct acct_segment_state *state, const struct site *site) {
    struct batch batch = {state, __atomic_fetch_add(&ranges_noted, site->count, __ATOMIC_RELAXED), site->first, 0};
    for (uint32_t left = site->count; left; left -= batch.count) {
        batch.count = left < RANGES_IN_NOTE ? left : RANGES_IN_NOTE;
        acct_note(ACCT_TOPIC_ACCESSES, ACCT_NOTE_RANGES, NULL, 0, encode_ranges, &batch);
        for (uint32_t i = 0; i < batch.count; i++)
            batch.first = range_at(state, batch.first)->next;
    }
    return batch.id;
}

static uint64_t mix(uint64_t a, uint64_t b) {
    __extension__ unsigned __int128 product = (unsigned __int128)(a ^ 0xa0761d6478bd642f) * (b ^ 0xe7037ed1a0b428db);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static uint64_t footprint_of(struct acct_segment_state *state, const struct site *site) {
    uint64_t one = 1, other = 2;
    for (const struct range *range = range_at(state, site->first); range; range = range_at(state, range->next)) {
        one = mix(one + range->start, range->bytes) + mix(range->stride, range->count);
        other = mix(other + range->stride, range->start) + mix(range->count, range->bytes);
    }
    __typeof__(&state->footprints[0]) known = &state->footprints[mix(one, other) % ACCT_KNOWN_FOOTPRINTS];
    if (!ACCT_SHORTCUTS || !known->id_plus_1 || known->hash[0] != one || known->hash[1] != other ||
        known->count != site->count ||
        __atomic_load_n(&ranges_noted, __ATOMIC_RELAXED) - (known->id_plus_1 - 1 + known->count) > WINDOW)
        *known = (__typeof__(*known)){{one, other}, define(state, site) + 1, site->count};
    return known->id_plus_1 - 1;
}

static void note_sites(struct acct_segment_state *state, enum acct_segment segment, enum acct_mode mode) {
    for (size_t number = 1; number <= state->site_index.keys.count; number++) {
        const struct site *site = site_at(state, number);
        if (site->count && site->mode == mode) {
            uint64_t footprint = footprint_of(state, site);
            ACCT_ACCESS_NOTE(ACCT_NOTE_ACCESS, site->code, NULL, segment, site->mode,
                             site->size < LARGEST_ELEMENT ? site->size : LARGEST_ELEMENT, footprint, site->count);
        }
    }
}

/* A read counts only if it came before the byte's first write, so reads go first. */
void acct_ranges_note(struct acct_segment_state *state, enum acct_segment segment) {
    static const enum acct_mode order[] = {ACCT_READ, ACCT_ATOMIC_READ, ACCT_ATOMIC_UPDATE, ACCT_ATOMIC_WRITE,
                                           ACCT_WRITE};
    for (size_t i = 0; i < ACCT_COUNT(order); i++)
        note_sites(state, segment, order[i]);
}

/* Ranges of two blocks mostly come from a gather, and may span unrelated memory. */
void acct_ranges_watch(struct acct_segment_state *state) {
    uintptr_t known_start = 0, known_end = 0;
    for (uint32_t number = 1; number <= state->ranges.count; number++) {
        const struct range *range = range_at(state, number);
        bool apart = range->count == 2;
        for (uint32_t block = 0; block < (apart ? 2u : 1u); block++) {
            uintptr_t start = range->start + block * range->stride;
            uintptr_t end = start + range->bytes + (apart ? 0 : (range->count - 1) * range->stride);
            if (start >= known_start && end <= known_end)
                continue;
            bool on_stack = start >= state->kernel_frame;
            known_start = on_stack ? start : start - start % WATCHED_UNIT;
            known_end = on_stack ? end : acct_round_up(end, WATCHED_UNIT);
            acct_watch(known_start, known_end);
            known_end = UINTPTR_MAX;
            if (!acct_watched(&known_start, &known_end))
                known_end = 0;
        }
    }
}

void acct_ranges_clear(struct acct_segment_state *state) {
    acct_index_clear(&state->site_index);
    state->ranges.count = 0;
}
