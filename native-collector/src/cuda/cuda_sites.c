#include "cuda_sites.h"

#include "../core/observer.h"
#include "../errors/errors.h"

enum { BUCKETS = 1024, MOST_SITES = 2048 };

struct site {
    struct site *next;
    uint64_t id, key;
    struct acct_stack_mark mark;
};

struct sites {
    unsigned generation;
    size_t count;
    struct site *buckets[BUCKETS], all[MOST_SITES];
};

static ACCT_THREAD_LOCAL struct sites *sites;
static _Atomic uint64_t last_id;

static void forget(void) {
    if (sites)
        munmap(sites, sizeof *sites);
    sites = NULL;
}

__attribute__((constructor)) static void start(void) {
    static struct acct_observer observer = {.thread_end = forget, .after_fork_in_child = forget};
    acct_observe(&observer);
}

/* By content, since CUPTI does not promise that a name stays where it is. */
static uint64_t hash_text(uint64_t hash, const char *text) {
    for (size_t left = text ? strlen(text) : 0, step; left; left -= step, text += step) {
        uint64_t word = 0;
        step = left < sizeof word ? 1 : sizeof word;
        if (step == 1)
            word = (uint8_t)*text;
        else
            memcpy(&word, text, sizeof word);
        hash = ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15;
    }
    return hash;
}

static struct site **bucket_of(uint64_t key) {
    return &sites->buckets[(key >> 32) % BUCKETS];
}

static struct site *make_room(void) {
    if (sites && (sites->count == MOST_SITES || sites->generation != acct_cache_generation()))
        forget();
    if (!sites && (sites = acct_allocate(sizeof *sites, 0)))
        sites->generation = acct_cache_generation();
    return sites ? &sites->all[sites->count] : NULL;
}

__attribute__((noinline)) static uint64_t define(uint64_t key, uintptr_t base, const char *function,
                                                 const char *kernel) {
    struct site *site = make_room();
    struct acct_backtrace trace;
    uint64_t id = ++last_id;
    if (acct_marked_backtrace(&trace, site ? &site->mark : NULL, base) && site) {
        site->id = id;
        site->key = key;
        site->next = *bucket_of(key);
        *bucket_of(key) = site;
        sites->count++;
    }
    acct_note_error(ACCT_NOTE_CUDA_SITE, &trace,
                    &(struct acct_error_fields){2, 2, {function, kernel}, {id, acct_in_teardown(&trace)}});
    return id;
}

__attribute__((noinline)) uint64_t acct_cuda_site(const char *function, const char *kernel) {
    uintptr_t base = (uintptr_t)__builtin_frame_address(0);
    uint64_t key = hash_text(hash_text(base, function), kernel);
    if (sites && sites->generation == acct_cache_generation())
        for (const struct site *site = *bucket_of(key); site; site = site->next)
            if (site->key == key && acct_is_same_stack(&site->mark, base))
                return site->id;
    return define(key, base, function, kernel);
}
