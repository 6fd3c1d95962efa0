/* Routines, with some of their aliases. Prints what acc_malloc returned. */
#include <openacc.h>
#include <stdio.h>

int main(void) {
    static char a[64];
    acc_get_num_devices(acc_device_host);
    acc_init(acc_device_host);
    void *device = acc_malloc(32);
    printf("%p\n", device);
    acc_pcopyin(a, sizeof a);
    acc_update_self_async(a, 16, 4);
    acc_memcpy_to_device(device, a, 32);
    acc_wait_async(4, 5);
    acc_async_wait(5);
    int answers = acc_async_test(5) + acc_is_present(a, 8);
    acc_wait_all_async(6);
    acc_delete_finalize(a, sizeof a);
    acc_free(device);
    acc_shutdown(acc_device_host);
    acc_set_device_num(0, acc_device_host);
    return answers == 2 ? 0 : 1;
}
