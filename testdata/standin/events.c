/* The profiling interface: loading the tool, and each vendor's layout and constants. */
#include "standin.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(RUNTIME_cray)
typedef int64_t device_type;
enum { GPU = 5, CLACC = false };
#elif defined(RUNTIME_clacc)
typedef int device_type;
enum { GPU = 5, CLACC = true };
#else
typedef int device_type;
enum { GPU = 4, CLACC = false };
#endif

struct prof_info {
    int event, valid_bytes, version;
    device_type device_type;
    int device_number, thread;
    long async, async_queue;
    const char *file, *function;
    int line, end_line, function_line, function_end_line;
};

struct event_info {
    int event, valid_bytes, parent_construct, implicit;
    void *tool_info;
    const char *name;
    uint64_t details[3];
};

struct api_info {
    int api, valid_bytes;
};

typedef void callback_function(struct prof_info *, struct event_info *, struct api_info *);
typedef void register_function(int, callback_function *, int);
typedef void tool_function(register_function *, register_function *, void *);

enum { MAX_CALLBACKS = 4, MAX_QUEUES = 256 };

static callback_function *callbacks[EVENTS][MAX_CALLBACKS];
static _Thread_local int device_number;
static _Thread_local long default_queue = NOVAL, last_queue;
static atomic_bool queue_is_used[MAX_QUEUES];

bool standin_switch(const char *word) {
    const char *switches = getenv("STANDIN_SWITCHES");
    return switches && strstr(switches, word);
}

static long as_reported(long queue) {
    if (queue != NOVAL || standin_switch("noval"))
        return queue;
    return default_queue == NOVAL ? 0 : default_queue;
}

static long queue_of(int event, struct context context) {
    bool data_directive = !context.implicit && event >= ENTER_DATA && event < COMPUTE;
    if (CLACC)
        return SYNC;
    if (data_directive)
        return standin_switch("last") ? last_queue : 0;
    long queue = as_reported(context.async);
    if (queue != SYNC && event / 2 != WAIT / 2) {
        last_queue = queue;
        if (queue >= NOVAL && queue < MAX_QUEUES + NOVAL)
            queue_is_used[queue - NOVAL] = true;
    }
    return queue;
}

static void add_callback(int event, callback_function *callback, int mode) {
    (void)mode;
    if (event >= (CLACC ? WAIT : EVENTS)) {
        fprintf(stderr, "stand-in: event %d is not supported\n", event);
        return;
    }
    size_t i = 0;
    while (i < MAX_CALLBACKS - 1 && callbacks[event][i])
        i++;
    callbacks[event][i] = callback;
}

static void call_tool(void *library) {
    tool_function *tool = dlsym(library, "acc_register_library");
    if (tool)
        tool(add_callback, NULL, NULL);
}

/* A tool that is both preloaded and in ACC_PROFLIB is called twice, which a real runtime may also do. */
static void load_tools(void) {
    call_tool(RTLD_DEFAULT);
    char *list = getenv("ACC_PROFLIB") ? strdup(getenv("ACC_PROFLIB")) : NULL;
    for (char *rest = list, *path; (path = strsep(&rest, ";"));) {
        void *library = dlopen(path, RTLD_LAZY);
        if (library)
            call_tool(library);
    }
    free(list);
}

static void describe(struct event_info *info, int event, const struct variable *variable) {
    if (variable) {
        bool copy = event >= UPLOAD;
        info->name = copy ? variable->name : NULL;
        info->details[0] = copy || event == CREATE ? variable->bytes : standin_rounded(variable->bytes);
        info->details[1] = copy || !standin_switch("nohost") ? (uintptr_t)variable->host : 0;
        info->details[2] = event == CREATE ? 0 : variable->device;
        info->valid_bytes = sizeof *info;
    } else if (event / 2 == LAUNCH / 2) {
        info->valid_bytes = CLACC ? offsetof(struct event_info, details) : sizeof *info;
        for (size_t i = 0; !CLACC && i < 3; i++)
            info->details[i] = 1;
    }
}

static void dispatch(int event, struct context context, const struct variable *variable) {
    const struct site *site = &context.site;
    struct prof_info general = {
        event,          sizeof general, 201711,         GPU,        device_number,  1, queue_of(event, context),
        CLACC ? -1 : 0, site->file,     site->function, site->line, site->end_line, 0, 0};
    struct event_info specific;
    memset(&specific, 0xa5, sizeof specific); /* A tool that reads past valid_bytes gets wild pointers. */
    specific.event = event;
    specific.valid_bytes = offsetof(struct event_info, name);
    specific.parent_construct = context.construct;
    specific.implicit = context.implicit;
    char kernel[256];
    if (event / 2 == LAUNCH / 2) {
        snprintf(kernel, sizeof kernel, "%s_%d_gpu", site->function ? site->function : "kernel", site->line);
        specific.name = kernel;
    }
    describe(&specific, event, variable);
    for (size_t i = 0; i < MAX_CALLBACKS && callbacks[event][i]; i++)
        callbacks[event][i](&general, &specific, &(struct api_info){1, sizeof(struct api_info)});
}

void standin_send(int event, struct context context, const struct variable *variable) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static atomic_bool initialised;
    pthread_once(&once, load_tools);
    if (!atomic_exchange(&initialised, true)) {
        struct context init = {context.site, context.construct, SYNC, true};
        dispatch(INIT, init, NULL);
        dispatch(INIT + 1, init, NULL);
    }
    dispatch(event, context, variable);
}

void standin_send_pair(int event, struct context context, const struct variable *variable) {
    standin_send(event, context, variable);
    standin_send(event + 1, context, variable);
}

int standin_use_device(int number) {
    int before = device_number;
    device_number = number;
    return before;
}

void standin_set_default(long queue) {
    if (queue != NOVAL)
        default_queue = queue == INITIAL_DEFAULT ? NOVAL : queue;
}

static void send_waits(int event, struct context context, const long *queues, size_t count) {
    for (size_t i = 0; i < count; i++) {
        context.async = queues[i];
        standin_send(event, context, NULL);
    }
}

static void wait_at_once(struct context context, const long *queues, size_t count) {
    if (context.async != SYNC && !standin_switch("joins"))
        return;
    send_waits(WAIT, context, queues, count);
    send_waits(WAIT + 1, context, queues, count);
}

void standin_wait(struct context context, const long *queues, size_t count) {
    size_t step = standin_switch("together") ? count : 1;
    for (size_t i = 0; i < count; i += step)
        wait_at_once(context, queues + i, step);
}

void standin_wait_all(struct context context) {
    long queues[MAX_QUEUES];
    size_t count = 0;
    for (long i = 0; i < MAX_QUEUES; i++)
        if (queue_is_used[i])
            queues[count++] = i + NOVAL;
    queues[count++] = SYNC;
    wait_at_once(context, queues, count);
}

void standin_implicit_wait(struct context context) {
    context.implicit = true;
    if (context.async == SYNC)
        standin_send_pair(WAIT, context, NULL);
}
