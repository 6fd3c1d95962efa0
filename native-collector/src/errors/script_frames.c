#include "script_frames.h"

#include "../core/note.h"
#include "../core/observer.h"
#include "error_kind.h"

#include <errno.h>
#include <pthread.h>

enum { KEPT_FRAMES = 1024, NOTED_FRAMES = 32 };

struct frame {
    size_t depth; /* from 1; tells whether a deeper frame has taken its slot */
    int line;
    char file[372], function[128];
};

static ACCT_THREAD_LOCAL struct {
    struct frame *ring;
    size_t depth;
    bool changed;
} script;

static pthread_key_t ring_key;
static bool has_ring_key;

static void encode_frames(struct acct_thread *thread, struct acct_buffer *fields, const void *context) {
    (void)thread, (void)context;
    size_t count = script.depth < NOTED_FRAMES ? script.depth : NOTED_FRAMES;
    acct_put_number(fields, count);
    for (size_t depth = script.depth; depth > script.depth - count; depth--) {
        const struct frame *frame = script.ring ? &script.ring[(depth - 1) % KEPT_FRAMES] : NULL;
        bool kept = frame && frame->depth == depth;
        acct_put_string(fields, kept ? frame->file : "");
        acct_put_string(fields, kept ? frame->function : "");
        acct_put_number(fields, kept && frame->line > 0 ? (uint64_t)frame->line : 0);
    }
}

void acct_note_frames(void) {
    if (ACCT_RARELY(script.changed))
        script.changed = !acct_note(ACCT_TOPIC_ERRORS, ACCT_NOTE_SCRIPT, NULL, 0, encode_frames, NULL);
}

static void mark_operation(const struct acct_call *call, int event) {
    (void)call, (void)event;
    if (script.depth) {
        acct_note_frames();
        acct_note(ACCT_TOPIC_ERRORS, ACCT_NOTE_SCRIPTED, NULL, 0, NULL, NULL);
    }
}

static void after_fork(void) {
    script.changed = script.depth > 0;
}

static void free_ring(void *ring) {
    script.ring = NULL;
    munmap(ring, KEPT_FRAMES * sizeof(struct frame));
}

static void start_once(void) {
    static struct acct_observer observer = {.begin = mark_operation, .after_fork_in_child = after_fork};
    has_ring_key = pthread_key_create(&ring_key, free_ring) == 0;
    acct_observe(&observer);
}

static void make_ring(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int saved_errno = errno;
    pthread_once(&once, start_once);
    script.ring = acct_allocate(KEPT_FRAMES * sizeof(struct frame), 0);
    if (has_ring_key)
        pthread_setspecific(ring_key, script.ring);
    errno = saved_errno;
}

/* Of a text that is too long the end is kept, which for a path says the most. */
static void copy_text(char *to, size_t size, const char *text) {
    size_t length = text ? strlen(text) : 0, kept = length < size ? length : size - 1;
    if (kept)
        memcpy(to, text + length - kept, kept);
    to[kept] = '\0';
}

ACCT_EXPORT void acct_collect_frame_push(const char *file, int line, const char *function) {
    if (ACCT_RARELY(!script.ring))
        make_ring();
    if (script.ring) {
        struct frame *frame = &script.ring[script.depth % KEPT_FRAMES];
        frame->depth = script.depth + 1;
        frame->line = line;
        copy_text(frame->file, sizeof frame->file, file);
        copy_text(frame->function, sizeof frame->function, function);
    }
    atomic_signal_fence(memory_order_seq_cst);
    script.depth++;
    script.changed = true;
}

ACCT_EXPORT void acct_collect_frame_pop(void) {
    if (script.depth) {
        script.depth--;
        script.changed = true;
    }
}
