#include "activity_records.h"

#include "../core/clock.h"
#include "cupti.h"
#include "device_note.h"

#include <stdlib.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 20, FLUSH_PERIOD_MS = 500, FORCED = 1, NAME_SLOTS = 1024 };

struct buffer {
    struct buffer *next;
    size_t used;
    uint8_t records[BUFFER_BYTES];
};

/* CUPTI's own thread only lists a buffer here, so that it does not become one of the recording's threads. */
static struct buffer *_Atomic completed;
static int (*next_record)(uint8_t *records, size_t size, void **record);
static int (*flush)(uint32_t flags);
static pid_t owner;

static void on_request(uint8_t **records, size_t *size, size_t *most_records) {
    struct buffer *buffer = malloc(sizeof *buffer);
    *records = buffer ? buffer->records : NULL;
    *size = buffer ? BUFFER_BYTES : 0;
    *most_records = 0;
}

static void on_completion(void *context, uint32_t stream, uint8_t *records, size_t size, size_t used) {
    (void)context, (void)stream, (void)size;
    if (!records)
        return;
    struct buffer *buffer = (struct buffer *)(records - offsetof(struct buffer, records));
    buffer->used = used;
    buffer->next = completed;
    while (!atomic_compare_exchange_weak(&completed, &buffer->next, buffer))
        continue;
}

/* Never 0, which is CUPTI's mark for work that did not finish. */
static uint64_t timestamp(void) {
    return acct_clock_ns() + acct_clock.start_ns;
}

static bool is_timed(uint64_t start, uint64_t end) {
    return start >= acct_clock.start_ns && end >= start;
}

/* CUPTI shares one string among a kernel's records, so a name is written once for each buffer. */
static void note_kernel(const struct acct_activity_kernel *kernel, const char **names) {
    if (!is_timed(kernel->start, kernel->end))
        return;
    uint64_t slot = (uintptr_t)kernel->name / 16 % NAME_SLOTS;
    if (!kernel->name || names[slot] != kernel->name)
        ACCT_DEVICE_NOTE(ACCT_DEVICE_KERNEL_NAME, names[slot] = kernel->name, slot);
    ACCT_DEVICE_NOTE(ACCT_DEVICE_KERNEL, NULL, kernel->correlation, kernel->start - acct_clock.start_ns,
                     kernel->end - kernel->start, kernel->device, kernel->stream,
                     (uint64_t)kernel->grid[0] * kernel->grid[1] * kernel->grid[2], slot);
}

static void note_copy(const struct acct_activity_copy *copy) {
    if (!is_timed(copy->start, copy->end))
        return;
    uint64_t numbers[] = {copy->kind == ACCT_ACTIVITY_PEER_COPY ? copy->peer_correlation : copy->correlation,
                          copy->start - acct_clock.start_ns,
                          copy->end - copy->start,
                          copy->device,
                          copy->stream,
                          copy->bytes,
                          copy->direction,
                          copy->source_memory,
                          copy->target_memory};
    /* The value of a fill is the program's data. */
    bool fills = copy->kind == ACCT_ACTIVITY_FILL;
    acct_note_numbers(ACCT_TOPIC_DEVICE, fills ? ACCT_DEVICE_FILL : ACCT_DEVICE_COPY, 0, numbers,
                      ACCT_COUNT(numbers) - (fills ? 3 : 0), NULL);
}

static void note_records(struct buffer *buffer) {
    const char **names = calloc(NAME_SLOTS, sizeof *names);
    for (void *record = NULL; names && next_record(buffer->records, buffer->used, &record) == 0;) {
        uint32_t kind = *(const uint32_t *)record;
        if (kind == ACCT_ACTIVITY_KERNEL)
            note_kernel(record, names);
        else if (kind == ACCT_ACTIVITY_COPY || kind == ACCT_ACTIVITY_FILL || kind == ACCT_ACTIVITY_PEER_COPY)
            note_copy(record);
    }
    free(names);
}

void acct_activity_drain(void) {
    if (!ACCT_RARELY(completed))
        return;
    for (struct buffer *buffer = atomic_exchange(&completed, NULL), *next; buffer; buffer = next) {
        next = buffer->next;
        note_records(buffer);
        free(buffer);
    }
}

/* A forked child has none of CUPTI's threads, and would wait for them. */
static void finish(void) {
    if (getpid() == owner) {
        flush(FORCED);
        acct_activity_drain();
    }
}

const char *acct_activity_start(void) {
    int (*set_clock)(uint64_t(*)(void)) = acct_cupti_function("cuptiActivityRegisterTimestampCallback");
    int (*set_buffers)(__typeof__(on_request) *, __typeof__(on_completion) *) =
        acct_cupti_function("cuptiActivityRegisterCallbacks");
    int (*set_period)(uint32_t) = acct_cupti_function("cuptiActivityFlushPeriod");
    int (*enable)(enum acct_activity_kind) = acct_cupti_function("cuptiActivityEnable");
    next_record = acct_cupti_function("cuptiActivityGetNextRecord");
    flush = acct_cupti_function("cuptiActivityFlushAll");
    if (!set_clock || !set_buffers || !set_period || !enable || !next_record || !flush)
        return "this CUPTI is too old to time the device; set ACCT_CUPTI to that of CUDA 12 or later";
    if (set_clock(timestamp) || set_buffers(on_request, on_completion) || enable(ACCT_ACTIVITY_KERNEL) ||
        enable(ACCT_ACTIVITY_COPY) || enable(ACCT_ACTIVITY_FILL) || enable(ACCT_ACTIVITY_PEER_COPY))
        return "CUPTI refused to time the device; record without other profilers, and with a CUPTI that fits the "
               "driver";
    set_period(FLUSH_PERIOD_MS);
    owner = getpid();
    atexit(finish); /* Registered after CUPTI's own handler, it runs while CUPTI still works. */
    return NULL;
}
