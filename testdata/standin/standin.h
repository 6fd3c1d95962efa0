/* A stand-in for a vendor's OpenACC runtime; see README.md. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SYNC = -1, NOVAL = -2, INITIAL_DEFAULT = -3 };

enum event {
    INIT = 1,
    CREATE = 6,
    DELETE = 7,
    ALLOC = 8,
    FREE = 9,
    ENTER_DATA = 10,
    EXIT_DATA = 12,
    UPDATE = 14,
    COMPUTE = 16,
    LAUNCH = 18,
    UPLOAD = 20,
    DOWNLOAD = 22,
    WAIT = 24,
    EVENTS = 26,
};

enum construct { IN_PARALLEL = 0, IN_DATA = 3, IN_ENTER = 4, IN_EXIT = 5, IN_UPDATE = 12, IN_WAIT = 14, IN_API = 15 };

enum { MAX_NAMES = 16 };

struct site {
    const char *file, *function;
    int line, end_line;
    const char *names[MAX_NAMES];
};

/* What all events of one directive or routine share. */
struct context {
    struct site site;
    enum construct construct;
    long async;
    bool implicit;
};

struct variable {
    const char *name;
    char *host;
    size_t bytes;
    uintptr_t device;
};

/* GCC's acc_async_sync and acc_async_noval are the other way round. */
static inline long queue_from_gcc(int queue) {
    return queue == -2 ? SYNC : queue == -1 ? NOVAL : queue;
}

static inline size_t standin_rounded(size_t bytes) {
    return (bytes + 511) / 512 * 512;
}

static inline struct context at_end_line(struct context context) {
    context.site.line = context.site.end_line;
    return context;
}

/* Whether STANDIN_SWITCHES has the word. */
bool standin_switch(const char *word);

struct site standin_site(const void *return_address);

/* The variable is null for other events than those of data. A pair's end is its start plus 1. */
void standin_send(int event, struct context context, const struct variable *variable);
void standin_send_pair(int event, struct context context, const struct variable *variable);

/* Returns the device that was in use. */
int standin_use_device(int number);
void standin_set_default(long queue);

void standin_wait(struct context context, const long *queues, size_t count);
void standin_wait_all(struct context context);
void standin_implicit_wait(struct context context);

/* Each says whether it copied. */
bool standin_map(struct context context, struct variable variable, bool upload, bool structured);
bool standin_unmap(struct context context, struct variable variable, bool download, bool structured, bool finalize);
bool standin_copy(int event, struct context context, struct variable variable);

bool standin_is_present(const void *host, size_t bytes);
void standin_require_present(struct context context, struct variable variable);
