// Correct. Each pair of accesses is ordered in another way.
#include <openacc.h>

void acc_set_default_async(int), acc_wait_device(int, int), acc_wait_all_device(int);
int acc_wait_any(int, int *);

static double a[999], b[999], c[300];

int main(int argc, char **argv) {
#pragma acc enter data create(a, b, c) // c b a
#pragma acc parallel loop present(a) async(1) // a
    for (int i = 0; i < 999; i++)
        a[i] = i;
#pragma acc update device(b) async(2) // b
#pragma acc update device(c[100:9]) // c
#pragma acc wait
#pragma acc update self(a, b) // b a

#pragma acc update device(a) async(1) // a
#pragma acc update self(a) wait(1) // a
#pragma acc update device(a) async(1) // a
#pragma acc update self(a) wait(1) async(argc + 1) // a
#pragma acc update device(b) async(3) // b
#pragma acc wait(2, 3)

#pragma acc update device(a) async(1) // a
#pragma acc wait(1) async
#pragma acc update self(a) async // a
    acc_wait(acc_async_noval);
#pragma acc update device(a) // a

    acc_set_default_async(5);
#pragma acc update device(a) async(1) // a
#pragma acc wait(1) async
#pragma acc update self(a) async // a
#pragma acc wait(5)

#pragma acc update device(a) async(1) // a
    acc_wait_any(3, (int[]){2, 1, -1});
#pragma acc update self(a) async(2) // a
    acc_wait_device(2, 0);
#pragma acc update device(a) async(1) // a
    acc_wait_all_device(0);
#pragma acc update self(a) async(2) // a
    acc_set_device_num(1, acc_device_nvidia);
    acc_set_device_num(0, acc_device_nvidia);
    acc_wait_async(2, 1);
#pragma acc update device(a) async(1) // a

#pragma acc exit data delete(b) // b
#pragma acc parallel loop present(c) async(argc + 2) // c
    for (int i = 0; i < 300; i++)
        c[i] = i;
#pragma acc exit data delete(c) async(argc + 2) // c
#pragma acc wait
#pragma acc exit data delete(a) // a
}
