#include "current_device.h"

#include "../core/record.h"
#include "../core/runtime.h"

#include <errno.h>

/* Before the thread is attached, asking may give another device than the one to come, and loads the GPU's driver. */
static bool leaves_thread_attached(const struct acct_call *call) {
    switch (call->entry) {
    case ACCT_ENTRY_ACC_SHUTDOWN:
    case ACCT_ENTRY_ACC_GET_NUM_DEVICES:
    case ACCT_ENTRY_ACC_GET_DEVICE_TYPE:
    case ACCT_ENTRY_ACC_GET_CUDA_STREAM:
    case ACCT_ENTRY_ACC_SET_CUDA_STREAM:
        return false;
    case ACCT_ENTRY_ACC_MALLOC:
    case ACCT_ENTRY_ACC_FREE:
        return call->arguments[0];
    case ACCT_ENTRY_ACC_IS_PRESENT:
        return call->maps.addresses[0] && call->maps.sizes[0];
    default:
        return true;
    }
}

void acct_note_device(struct acct_thread *thread, const struct acct_call *call) {
    static struct acct_real get_type = {.name = "acc_get_device_type"}, get_number = {.name = "acc_get_device_num"};
    if (acct_runtime() != ACCT_RUNTIME_GCC)
        return;
    if (call->entry == ACCT_ENTRY_ACC_SHUTDOWN) {
        acct_set_device(thread, (struct acct_device){.known = false});
        acct_invalidate_caches(); /* It detaches every thread. */
    }
    if (!leaves_thread_attached(call))
        return;
    int (*type_of)(void) = acct_real(&get_type), (*number_of)(int) = acct_real(&get_number);
    if (!get_type.in_libgomp || !get_number.in_libgomp)
        return;
    int saved_errno = errno, type = type_of(), number = number_of(type);
    errno = saved_errno;
    acct_set_device(thread, (struct acct_device){true, type, number});
}
