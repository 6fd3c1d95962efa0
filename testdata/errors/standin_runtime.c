// Stands in for a runtime with NVHPC's error routine and the error event of OpenACC 3.2.
#include <stdlib.h>

typedef void callback(const void *prof_info, const void *event_info, const void *api_info);
void acc_register_library(void (*add)(int, callback *, int), void *remove, void *look_up) __attribute__((weak));

static callback *on_error;
static void (*routine)(char *);

void acc_set_error_routine(void (*function)(char *)) {
    routine = function;
}

static void add(int event, callback *function, int mode) {
    if (event == 100)
        on_error = function;
}

void acc_callback_register(int event, callback *function, int mode) {
    add(event, function, mode);
}

void standin_fail(void) {
    struct {
        int event, valid_bytes, parent_construct, implicit;
        void *tool_info;
        int code;
        char *message;
        size_t runtime_info;
    } error = {100, sizeof error, .message = "Out of memory allocating 4096 bytes of device memory"};
    if (acc_register_library)
        acc_register_library(add, NULL, NULL);
    if (routine)
        routine(error.message);
    if (on_error)
        on_error(&error, &error, NULL);
    exit(1);
}
