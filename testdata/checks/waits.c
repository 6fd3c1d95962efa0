// Waits that order nothing, and work that nothing waits for.
#include <openacc.h>

enum { N = 1024 };
static double a[N], b[N];

// At -O2 the wait becomes a jump, and its return address lies in main.
__attribute__((noinline)) void finish(void) {
#pragma acc wait(1) // expect: note redundant-wait
}

int main(void) {
#pragma acc enter data create(a, b)
    for (int step = 0; step < 3; step++) {
        // Idle in the first step only.
#pragma acc wait(1)
#pragma acc update device(a) async(1)
    }
#pragma acc wait(1)
    finish();
#pragma acc wait(7) // expect: note redundant-wait

#pragma acc update device(a) async(1)
#pragma acc update device(a) async(1) wait(1) // expect: note redundant-wait
    // On a device the test can fail, so the wait after it is needed.
    int done = acc_async_test(1);
#pragma acc wait(1)

#pragma acc update device(b) async(2)
#pragma acc wait(2) async(3)
#pragma acc wait(3)

#pragma acc update self(a) async(4) // expect: warning pending-at-exit
#pragma acc update device(b) async(5) // expect: note pending-at-exit
    return !done;
}
