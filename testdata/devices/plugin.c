/* Gives the real libgomp two "NVIDIA" devices that hold data in host memory and finish all work at once. No kernels. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { DEVICES = 2, TYPE_NVIDIA = 5, CAN_OPENACC = 1 << 3, PLUGIN_VERSION = 1 };

/* Callers pass further arguments, which these ignore. */
#define ANSWER(type, name, value) \
    type GOMP_OFFLOAD_##name(void) { \
        return value; \
    }

ANSWER(unsigned, version, PLUGIN_VERSION)
ANSWER(const char *, get_name, "nvptx")
ANSWER(unsigned, get_caps, CAN_OPENACC)
ANSWER(int, get_type, TYPE_NVIDIA)
ANSWER(int, get_num_devices, DEVICES)
ANSWER(bool, init_device, true)
ANSWER(bool, fini_device, true)
ANSWER(int, load_image, 0)
ANSWER(bool, unload_image, true)
ANSWER(int, openacc_exec, 0)
ANSWER(int, openacc_async_exec, 0)
ANSWER(void *, openacc_create_thread_data, NULL)
ANSWER(int, openacc_destroy_thread_data, 0)
ANSWER(void *, openacc_async_construct, malloc(1))
ANSWER(bool, openacc_async_destruct, true)
ANSWER(int, openacc_async_test, 1)
ANSWER(bool, openacc_async_synchronize, true)
ANSWER(bool, openacc_async_serialize, true)
ANSWER(size_t, openacc_get_property, 0)

void *GOMP_OFFLOAD_alloc(int device, size_t size) {
    (void)device;
    return malloc(size);
}

bool GOMP_OFFLOAD_free(int device, void *memory) {
    (void)device;
    free(memory);
    return true;
}

#define COPY(name) \
    bool GOMP_OFFLOAD_##name(int device, void *to, const void *from, size_t size) { \
        (void)device; \
        return memcpy(to, from, size); \
    }

COPY(dev2host)
COPY(host2dev)
COPY(openacc_async_dev2host)
COPY(openacc_async_host2dev)

void GOMP_OFFLOAD_openacc_async_queue_callback(void *queue, void (*callback)(void *), void *data) {
    (void)queue;
    callback(data);
}
