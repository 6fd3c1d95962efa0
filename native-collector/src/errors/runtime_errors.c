/* Catches what OpenACC runtimes say when they fail. */
#include "../core/module.h"
#include "../core/real.h"
#include "errors.h"
#include "pinpoint.h"

#include <errno.h>
#include <stdarg.h>

/* Not from stdio.h, which may define vfprintf as an inline function. */
extern struct _IO_FILE *stderr;
int vsnprintf(char *text, size_t size, const char *format, va_list arguments);
ACCT_EXPORT int vfprintf(struct _IO_FILE *stream, const char *format, va_list arguments);
ACCT_EXPORT int __vfprintf_chk(struct _IO_FILE *stream, int level, const char *format, va_list arguments);

ACCT_NEXT(vfprintf)
ACCT_NEXT(__vfprintf_chk)

/* libgomp prints its errors with vfprintf, and nothing else but the output of GOMP_DEBUG. */
static bool is_libgomp_error(uintptr_t caller, const char *format) {
    struct acct_module module;
    if (!format[0] || !acct_module_find(caller, &module) || !strstr(module.name, "libgomp"))
        return false;
    const char *debug = acct_getenv("GOMP_DEBUG");
    return !debug || debug[0] == '0' || (!strchr(format, '\n') && format[0] != ' ' && format[0] != '\t');
}

__attribute__((noinline)) static void inspect(uintptr_t caller, const char *format, va_list arguments) {
    int saved_errno = errno;
    if (is_libgomp_error(caller, format)) {
        char text[1024];
        va_list copy;
        va_copy(copy, arguments);
        vsnprintf(text, sizeof text, format, copy);
        va_end(copy);
        acct_note_message("libgomp", text, false);
        acct_pinpoint_look(false);
    }
    errno = saved_errno;
}

ACCT_EXPORT int vfprintf(struct _IO_FILE *stream, const char *format, va_list arguments) {
    if (stream == stderr)
        inspect(ACCT_RETURN_ADDRESS, format, arguments);
    return next_vfprintf()(stream, format, arguments);
}

/* The same in a libgomp that was built with _FORTIFY_SOURCE. */
ACCT_EXPORT int __vfprintf_chk(struct _IO_FILE *stream, int level, const char *format, va_list arguments) {
    if (stream == stderr)
        inspect(ACCT_RETURN_ADDRESS, format, arguments);
    return next___vfprintf_chk()(stream, level, format, arguments);
}

typedef void error_routine(char *message);

static error_routine *_Atomic program_routine;

static void on_nvhpc_error(char *message) {
    acct_note_message("nvhpc", message, false);
    program_routine(message);
}

/* Only a routine of the program's is wrapped: one of our own would replace the runtime's way of failing. */
ACCT_EXPORT void acc_set_error_routine(error_routine *routine) {
    static struct acct_real real = {.name = "acc_set_error_routine"};
    void (*next)(error_routine *) = acct_real(&real);
    if (routine)
        program_routine = routine;
    if (next)
        next(routine ? on_nvhpc_error : NULL);
}

static void on_error_event(const void *prof_info, const void *event_info, const void *api_info) {
    (void)prof_info, (void)api_info;
    const struct {
        int event, valid_bytes, parent_construct, implicit;
        void *tool_info;
        int code;
        const char *message;
    } *error = event_info;
    if (error && error->valid_bytes >= (int)sizeof *error)
        acct_note_message("openacc", error->message, false);
}

/* The event came with OpenACC 3.2, as did this name. Older runtimes may complain of a number that they do not know. */
void acct_register_error_event(void (*add)(int, void (*)(const void *, const void *, const void *), int)) {
    enum { EVENT_ERROR = 100 };
    static struct acct_real real = {.name = "acc_callback_register"};
    if (acct_same_module((uintptr_t)add, (uintptr_t)acct_real(&real)))
        add(EVENT_ERROR, on_error_event, 0);
}
