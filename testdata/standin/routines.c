/* The acc_* routines, under their own names as in a real runtime, with long queues. */
#include "standin.h"

#define CONTEXT(async) ((struct context){{"(OpenACC API)", __func__, 1, 1, {0}}, IN_API, async, false})
#define VARIABLE ((struct variable){NULL, host, bytes, 0})

void acc_wait(long queue) {
    standin_wait(CONTEXT(SYNC), &queue, 1);
}

void acc_wait_async(long queue, long async) {
    standin_wait(CONTEXT(async), &queue, 1);
}

void acc_wait_all(void) {
    standin_wait_all(CONTEXT(SYNC));
}

void acc_wait_all_async(long async) {
    standin_wait_all(CONTEXT(async));
}

/* These take the vendor's constants, as GCC's headers lack most of them. */
void acc_set_default_async(int queue) {
    standin_set_default(queue);
}

void acc_wait_device(int queue, int device) {
    int current = standin_use_device(device);
    standin_wait(CONTEXT(SYNC), &(long){queue}, 1);
    standin_use_device(current);
}

void acc_wait_all_device(int device) {
    int current = standin_use_device(device);
    standin_wait_all(CONTEXT(SYNC));
    standin_use_device(current);
}

void *acc_get_cuda_stream(int queue) {
    (void)queue;
    return NULL;
}

/* The last queue is always the first to finish. */
int acc_wait_any(int count, const int *queues) {
    while (count > 0 && queues[count - 1] == SYNC)
        count--;
    return count - 1;
}

int acc_async_test(long queue) {
    (void)queue;
    return true;
}

int acc_async_test_all(void) {
    return true;
}

int acc_is_present(void *host, size_t bytes) {
    return standin_is_present(host, bytes);
}

int acc_get_num_devices(int type) {
    (void)type;
    return 2;
}

void acc_set_device_num(int number, int type) {
    (void)type;
    standin_use_device(number);
}

/* Defines a data routine, with its _async form. The action says whether it copied. */
#define DATA_ROUTINE(name, event, action) \
    static void *name(struct context context, void *host, size_t bytes) { \
        standin_send(event, context, NULL); \
        if (action) \
            standin_implicit_wait(context); \
        standin_send(event + 1, context, NULL); \
        return host; \
    } \
    void *acc_##name(void *host, size_t bytes) { \
        return name(CONTEXT(SYNC), host, bytes); \
    } \
    void acc_##name##_async(void *host, size_t bytes, int async) { \
        name(CONTEXT(queue_from_gcc(async)), host, bytes); \
    }

DATA_ROUTINE(copyin, ENTER_DATA, standin_map(context, VARIABLE, true, false))
DATA_ROUTINE(create, ENTER_DATA, standin_map(context, VARIABLE, false, false))
DATA_ROUTINE(copyout, EXIT_DATA, standin_unmap(context, VARIABLE, true, false, false))
DATA_ROUTINE(delete, EXIT_DATA, standin_unmap(context, VARIABLE, false, false, false))
DATA_ROUTINE(update_device, UPDATE, standin_copy(UPLOAD, context, VARIABLE))
DATA_ROUTINE(update_self, UPDATE, standin_copy(DOWNLOAD, context, VARIABLE))
