// Each device has its own queues and its own copy of the data; the host's memory is common to both.
#include <openacc.h>
#include <pthread.h>

enum { N = 1024 };
static double a[N], b[N];

static void use(int device) {
    acc_set_device_num(device, acc_device_nvidia);
}

static void each_has_its_own_copy(void) {
    use(0);
#pragma acc update device(a) async(1)
    use(1);
#pragma acc update device(a) async(2)
#pragma acc wait
    use(0);
#pragma acc wait
}

static void a_wait_covers_only_the_current_device(void) {
    use(0);
#pragma acc update self(a) async(1) // [A]
    use(1);
#pragma acc update device(b) async(1)
#pragma acc wait
#pragma acc update device(a) async(1) // expect: error queue-race A
#pragma acc wait
    use(0);
#pragma acc wait
}

static void *on_second_device(void *unused) {
    use(1);
#pragma acc update self(a [N / 2:N / 2]) async(1)
#pragma acc wait(1)
    return unused;
}

static void a_thread_has_its_own_current_device(void) {
    pthread_t thread;
#pragma acc update device(a [0:N / 2]) async(1)
    pthread_create(&thread, NULL, on_second_device, NULL);
    pthread_join(thread, NULL);
#pragma acc update self(a [0:N / 2]) async(1)
#pragma acc wait(1)
}

static void the_host_works_in_place_and_at_once(void) {
    use(0);
    acc_set_device_type(acc_device_host);
#pragma acc update self(a) async(1)
#pragma acc update device(a) async(2)
}

int main(void) {
    for (int device = 0; device < 2; device++) {
        use(device);
#pragma acc enter data create(a, b)
    }
    each_has_its_own_copy();
    a_wait_covers_only_the_current_device();
    a_thread_has_its_own_current_device();
    the_host_works_in_place_and_at_once();
    return 0;
}
