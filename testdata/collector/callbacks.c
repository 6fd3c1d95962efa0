/* For the stand-in runtime; callbacks.sites has what it reports. */
#include <openacc.h>

static float a[100];

static void step(void) {
#pragma acc parallel loop copy(a) async(1)
    for (int i = 0; i < 100; i++)
        a[i]++;
}

int main(void) {
    for (int i = 0; i < 3; i++)
        step();
#pragma acc wait(1) async(2)
#pragma acc wait(2)
    acc_wait_async(1, 3);
    acc_wait(3);
    acc_copyin(a, sizeof a);
    acc_copyin(a, sizeof a);
    return !acc_async_test(acc_async_noval);
}
