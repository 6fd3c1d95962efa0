// Where a GPU may take another path than the CPU did, a copy that depends on what is present proves nothing.
#include <openacc.h>

enum { N = 1024 };
static double a[N], b[N];

int main(void) {
    // On a GPU this maps the array, and the copy clauses below copy nothing.
    if (!acc_is_present(a, sizeof a)) acc_create(a, sizeof a);
#pragma acc parallel loop copy(a) async(1) // [A]
    for (int i = 0; i < N / 2; i++) a[i] = 1;
#pragma acc parallel loop copy(a) async(2) // expect: warning queue-race A
    for (int i = N / 2; i < N; i++) a[i] = 2;
#pragma acc wait

    // An update copies whatever was mapped before.
#pragma acc enter data create(b)
#pragma acc update device(b) async(1) // [A]
#pragma acc update self(b) async(2) // expect: error queue-race A
#pragma acc wait
    return 0;
}
