// Copies and unmaps have exact ranges, so their races are proven. Each case has its near miss.
#include <openacc.h>

enum { N = 1024 };
static double a[N], b[N];

static void upload_after_download(void) {
#pragma acc parallel loop copyout(a) async(1) // [A]
    for (int i = 0; i < N; i++) a[i] = i;
#pragma acc parallel loop copyin(a) copyout(b) async(2) // expect: error queue-race A
    for (int i = 0; i < N; i++) b[i] = a[i];
#pragma acc wait
}

static void joined_first(void) {
#pragma acc parallel loop copyout(a) async(1)
    for (int i = 0; i < N; i++) a[i] = i;
#pragma acc wait(1) async(2)
#pragma acc parallel loop copyin(a) copyout(b) async(2)
    for (int i = 0; i < N; i++) b[i] = a[i];
#pragma acc wait(2)
}

static void join_comes_too_early(void) {
#pragma acc data create(a, b)
    {
#pragma acc update device(b) async(1)
#pragma acc wait(1) async(2)
#pragma acc update device(a) async(1) // [A]
#pragma acc update self(a) async(2) // expect: error queue-race A
#pragma acc wait
    }
}

static void join_does_not_hold_the_host(void) {
#pragma acc data create(a)
    {
#pragma acc update device(a) async(1) // [A]
#pragma acc wait(1) async(2)
#pragma acc update self(a) // expect: error queue-race A
#pragma acc wait
    }
}

static void joins_are_transitive(void) {
#pragma acc data create(a)
    {
#pragma acc update device(a) async(1)
#pragma acc wait(1) async(2)
#pragma acc wait(2) async(3)
#pragma acc wait(3)
#pragma acc update self(a)
    }
}

static void two_uploads_only_read(void) {
#pragma acc parallel loop copyin(a) copyout(b[0:N / 2]) async(1)
    for (int i = 0; i < N / 2; i++) b[i] = a[i];
#pragma acc parallel loop copyin(a) copyout(b[N / 2:N / 2]) async(2)
    for (int i = N / 2; i < N; i++) b[i] = a[i];
#pragma acc wait
}

static void halves_overlap_by_one(void) {
#pragma acc data create(a)
    {
#pragma acc update self(a[0:N / 2 + 1]) async(1) // [A]
#pragma acc update self(a[N / 2:N / 2]) async(2) // expect: error queue-race A
#pragma acc wait
    }
}

static void bare_async_is_not_queue_zero(void) {
#pragma acc data create(a)
    {
#pragma acc update device(a) async // [A]
#pragma acc update self(a) async(0) // expect: error queue-race A
#pragma acc wait
    }
}

static void present_data_is_not_copied(void) {
#pragma acc data copyin(a)
    {
#pragma acc enter data copyin(a) async(1)
#pragma acc exit data copyout(a) async(2)
#pragma acc wait
    }
}

static void region_ends_under_a_kernel(void) {
#pragma acc data create(a) // expect: error queue-race K
    {
#pragma acc parallel loop present(a) async(1) // [K]
        for (int i = 0; i < N; i++) a[i] = i;
    }
#pragma acc wait
}

static void inner_region_only_counts_down(void) {
#pragma acc enter data create(a)
#pragma acc data copy(a)
    {
#pragma acc parallel loop present(a) async(1)
        for (int i = 0; i < N; i++) a[i] = i;
    }
#pragma acc exit data delete(a) async(1)
#pragma acc wait
}

static void finalize_ends_every_count(void) {
#pragma acc enter data create(a)
#pragma acc enter data create(a)
#pragma acc update device(a) async(1) // [A]
#pragma acc exit data delete(a) finalize // expect: error queue-race A
#pragma acc wait
}

static void successful_test_is_a_wait(void) {
#pragma acc data create(a)
    {
#pragma acc update device(a) async(1)
        while (!acc_async_test(1)) continue;
#pragma acc update self(a)
    }
}

static void false_condition_skips_the_wait(int never) {
#pragma acc data create(a, b)
    {
#pragma acc update device(a) async(1) // [A]
#pragma acc update self(b) wait(1) if(never)
#pragma acc update self(a) // expect: error queue-race A
#pragma acc wait
    }
}

static void one_missing_wait_is_one_finding(void) {
#pragma acc data create(a, b)
    {
#pragma acc update device(a, b) async(1) // [A]
#pragma acc update self(a) // expect: error queue-race A C
#pragma acc update self(b) // [C]
#pragma acc wait
    }
}

static void routines(void) {
    acc_create(a, sizeof a);
    acc_update_device_async(a, sizeof a, 1); // [A]
    acc_update_self_async(a, sizeof a, 2); // expect: error queue-race A
    acc_wait_all_async(3);
    acc_delete_async(a, sizeof a, 3);
    acc_wait(3);
}

static void device_memory(void) {
    void *device = acc_malloc(sizeof a);
    acc_memcpy_to_device_async(device, a, sizeof a, 1); // [A]
    acc_memcpy_from_device(b, device, sizeof b); // expect: error queue-race A
    acc_wait(1);
    acc_free(device);
}

static void a_queue_for_each_block(void) {
#pragma acc data create(a)
    {
        for (int block = 0; block < 64; block++) {
#pragma acc update device(a[16 * block:16]) async(block) // [A]
        }
        for (int block = 0; block < 64; block++) {
#pragma acc update self(a[16 * block:16]) async(block) // [D]
        }
#pragma acc wait(40)
#pragma acc update self(a[16 * 40:16])
#pragma acc update self(a[16 * 40 - 1:2]) // expect: error queue-race D A
#pragma acc wait
    }
}

static void accepted(void) {
#pragma acc data create(a)
    {
#pragma acc update device(a) async(1)
        // acct: ignore queue-race
#pragma acc update self(a)
        acc_update_self(a, sizeof a); // acct: ignore queue-race
#pragma acc wait
    }
}

int main(int argc, char **argv) {
    (void)argv;
    upload_after_download();
    joined_first();
    join_comes_too_early();
    join_does_not_hold_the_host();
    joins_are_transitive();
    two_uploads_only_read();
    halves_overlap_by_one();
    bare_async_is_not_queue_zero();
    present_data_is_not_copied();
    region_ends_under_a_kernel();
    inner_region_only_counts_down();
    finalize_ends_every_count();
    successful_test_is_a_wait();
    false_condition_skips_the_wait(argc > 9);
    one_missing_wait_is_one_finding();
    routines();
    device_memory();
    a_queue_for_each_block();
    accepted();
    return 0;
}
