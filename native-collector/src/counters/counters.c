#include "counters.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

struct acct_counter acct_counters[ACCT_MAX_COUNTERS];
unsigned acct_counter_count;
uint64_t acct_interval_ns;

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
