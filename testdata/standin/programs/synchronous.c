// Correct. No work is on a queue, though the runtime's events name some.
#include <openacc.h>

static double a[999], b[999], c[300];

int main(void) {
#pragma acc enter data copyin(a) create(b, c) // c b a
#pragma acc update device(b) // b
#pragma acc parallel loop present(a, b, c) // a b c
    for (int i = 0; i < 300; i++)
        c[i] = a[i] + b[i];
#pragma acc update self(c[10:5]) // c
#pragma acc update self(c) // c
#pragma acc exit data delete(c) // c
#pragma acc exit data copyout(a) delete(b) // b a
    acc_copyin(a, sizeof a);
    acc_update_self(a, sizeof a);
    acc_delete(a, sizeof a);
    acc_create(c, sizeof c);
    acc_delete(c, sizeof c);
}
