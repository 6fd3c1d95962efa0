#include "message.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Standard error may be a closed pipe or a file at its size limit, and either raises a fatal signal. */
static void write_without_signal(const char *line) {
    sigset_t all, previous, pending, raised;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    sigpending(&pending);
    if (write(STDERR_FILENO, line, strlen(line)) < 0 && (errno == EPIPE || errno == EFBIG)) {
        int number = errno == EPIPE ? SIGPIPE : SIGXFSZ;
        sigemptyset(&raised);
        sigaddset(&raised, number);
        if (!sigismember(&pending, number))
            sigtimedwait(&raised, NULL, &(struct timespec){0, 0});
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

void acct_say(const char *format, ...) {
    int saved_errno = errno;
    char line[1024] = "acct: ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line) - 1, format, arguments);
    va_end(arguments);
    write_without_signal(strcat(line, "\n"));
    errno = saved_errno;
}
