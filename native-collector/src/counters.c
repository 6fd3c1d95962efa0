#include "counters.h"

#include "gpu_counters.h"
#include "message.h"
#include "perf_events.h"
#include "run.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct acct_counter acct_counters[ACCT_MAX_COUNTERS];
unsigned acct_counter_count;

const char *acct_counter_problem(const char *format, ...) {
    static char texts[2 * ACCT_MAX_COUNTERS][256];
    static _Atomic size_t used;
    size_t slot = used++;
    if (slot >= ACCT_COUNT(texts))
        return "it failed as other counters did";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(texts[slot], sizeof texts[slot], format, arguments);
    va_end(arguments);
    return texts[slot];
}

bool acct_read_text(const char *path, char *text, size_t size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, text, size - 1);
    close(fd);
    if (length <= 0)
        return false;
    text[length - (text[length - 1] == '\n')] = '\0';
    return true;
}

/* Commas between slashes belong to the name, as in cpu/event=0xc0,umask=1/. */
static size_t name_length(const char *list) {
    bool in_slashes = false;
    size_t length = 0;
    for (; list[length] && (in_slashes || !strchr(", ", list[length])); length++)
        in_slashes ^= list[length] == '/';
    return length;
}

static void add(const char *name, size_t length) {
    if (acct_counter_count == ACCT_MAX_COUNTERS || length >= ACCT_MAX_COUNTER_NAME) {
        acct_say("%.*s is left out: the limits are %d counters, and names of %d characters", (int)length, name,
                 ACCT_MAX_COUNTERS, ACCT_MAX_COUNTER_NAME - 1);
        return;
    }
    struct acct_counter *counter = &acct_counters[acct_counter_count];
    *counter = (struct acct_counter){.scope = ACCT_SCOPE_THREAD};
    memcpy(counter->name, name, length);
    for (struct acct_counter *earlier = acct_counters; earlier < counter; earlier++)
        if (strcmp(earlier->name, counter->name) == 0)
            return;
    counter->source = acct_perf_declare(acct_counter_count)  ? ACCT_FROM_PERF
                      : acct_gpu_declare(acct_counter_count) ? ACCT_FROM_GPU
                                                             : ACCT_FROM_PAPI;
    acct_counter_count++;
}

void acct_counters_parse(void) {
    const char *list = acct_getenv("ACCT_COUNTERS");
    if (!list && acct_getenv("ACCT_INTERVAL"))
        list = "task-clock";
    while (list && *list) {
        size_t length = name_length(list);
        if (length)
            add(list, length);
        list += length ? length : 1;
    }
}
