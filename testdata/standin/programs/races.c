// Each race is marked at its later directive, with the distance in lines to the earlier one.
#include <openacc.h>

void acc_set_default_async(int), acc_wait_device(int, int), acc_wait_all_device(int);
int acc_wait_any(int, int *);

static double a[999], b[999], c[300], d[999];

int main(int argc, char **argv) {
#pragma acc enter data create(a, b, c) copyin(d) // d c b a
#pragma acc parallel loop present(a, d) async(1) // a d
    for (int i = 0; i < 999; i++)
        a[i] = d[i];
#pragma acc update self(a) // a; warning after 3
#pragma acc update self(b) // b
#pragma acc wait

#pragma acc parallel loop present(d) async // d
    for (int i = 0; i < 999; i++)
        d[i] = i;
#pragma acc update self(d) // d; warning after 3
#pragma acc wait

#pragma acc parallel loop present(c) async(0) // c
    for (int i = 0; i < 300; i++)
        c[i] = i;
#pragma acc exit data delete(c) // c; warning after 3
#pragma acc wait

#pragma acc update device(a) async(1) // a
#pragma acc wait(1) async(2)
#pragma acc update self(a) // a; error after 2
#pragma acc wait

#pragma acc update device(a) async(1) // a
#pragma acc update device(b) wait(1) async(2) // b
#pragma acc update self(a) // a; error after 2
#pragma acc wait

    acc_set_default_async(5);
#pragma acc update device(a) async // a
#pragma acc wait(0, 1)
#pragma acc update self(a) // a; error after 2
#pragma acc wait

#pragma acc update device(a) async(1) // a
    acc_wait_any(2, (int[]){1, 2});
    acc_wait_device(1, 1);
    acc_wait_all_device(1);
    acc_wait(acc_async_sync);
#pragma acc update self(a) // a; error after 5
#pragma acc wait
#pragma acc exit data delete(a, b, d) // d b a
}
