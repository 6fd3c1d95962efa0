// Races that only the bytes really touched can settle, each beside its nearest correct twin.
#include <stdlib.h>
#include <string.h>

enum { N = 4096 };
static double a[N], b[N];
static volatile double seen;

static void interleaved(void) {
#pragma acc parallel loop present(a) async(1)
    for (int i = 0; i < N; i += 2)
        a[i] = 1;
#pragma acc parallel loop present(a) async(2)
    for (int i = N - 1; i > 0; i -= 2)
        a[i] = 2;
#pragma acc wait
}

static void one_element_shared(void) {
#pragma acc parallel loop present(a) async(1) // [A]
    for (int i = 0; i < N; i += 2)
        a[i] = 1; // [B]
#pragma acc parallel loop present(a, b) async(2) // expect: error queue-race A B C
    for (int i = 1; i < N; i += 2)
        b[i] = a[i == 777 ? 776 : i]; // [C]
#pragma acc wait
}

static void scattered(int last) {
#pragma acc parallel loop present(a) async(1) // [J]
    for (int i = 0; i < N; i++)
        a[i * i % (N / 2 - 1) * 2] = 1; // [K]
#pragma acc parallel loop present(a, b) async(2) // expect: error queue-race J K L
    for (int i = 0; i < N; i++)
        b[i] = a[i == last ? 1500 * 1500 % (N / 2 - 1) * 2 : i * i % (N / 2 - 1) * 2 + 1]; // [L]
#pragma acc wait
#pragma acc parallel loop present(a) async(1)
    for (int i = 0; i < N; i++)
        a[i * i % (N / 2 - 1) * 2] = 1;
#pragma acc parallel loop present(a, b) async(2)
    for (int i = 0; i < N; i++)
        b[i] = a[i * i % (N / 2 - 1) * 2 + 1];
#pragma acc wait
}

static void atomic_beside_plain(void) {
    for (int queue = 1; queue <= 2; queue++) {
#pragma acc parallel loop present(a) async(queue) // [D]
        for (int i = 0; i < N; i++) {
#pragma acc atomic update
            a[i % 7] += 1; // [E]
        }
    }
#pragma acc parallel loop present(a, b) async(3) // expect: error queue-race D E F
    for (int i = 0; i < N; i++)
        b[i] = a[i]; // [F]
#pragma acc wait
}

static void reductions(void) {
    double sum = 0;
#pragma acc data copy(sum)
    {
        for (int queue = 1; queue <= 2; queue++) {
#pragma acc parallel loop present(a) reduction(+ : sum) async(queue)
            for (int i = 0; i < N; i++)
                sum += a[i];
        }
#pragma acc wait
    }
    seen = sum;
#pragma acc parallel loop present(a) reduction(+ : sum) async(1) // [G]
    for (int i = 0; i < N; i++)
        sum += a[i];
    seen = sum; // expect: error queue-race G
#pragma acc wait
}

static void host_beside_copies(void) {
#pragma acc update self(a, b)
#pragma acc update device(a[0 : N / 2]) async(1) // [H]
    seen = a[0];
    memset(a + N / 2, 0, sizeof a / 2);
    memcpy(a + N / 2 - 1, b, 3 * sizeof *a); // expect: error queue-race H
#pragma acc wait
#pragma acc update device(a)
}

static void private_data(int queue) {
    double scale = queue, scratch[8];
#pragma acc parallel loop present(a) private(scratch) async(queue)
    for (int i = queue; i < N; i += 4) {
        for (int k = 0; k < 8; k++)
            scratch[k] = k * scale;
        a[i] = scratch[i % 8];
    }
}

static void firstprivate_array(void) {
    double factors[8] = {1, 2};
#pragma acc parallel loop present(a) firstprivate(factors) async(1)
    for (int i = 0; i < N; i++)
        a[i] = factors[i % 8];
    factors[0] = 3;
    seen = factors[0];
#pragma acc wait
}

static void freed_under_a_copy(void) {
    double *v = calloc(N, sizeof *v);
#pragma acc enter data copyin(v[0 : N]) async(1) // [I]
#pragma acc exit data delete (v[0 : N]) async(1)
    free(v); // expect: error queue-race I
#pragma acc wait
}

int main(void) {
#pragma acc enter data copyin(a, b)
    interleaved();
    one_element_shared();
    scattered(N - 1);
    atomic_beside_plain();
    reductions();
    host_beside_copies();
    private_data(1);
    private_data(2);
#pragma acc wait
    firstprivate_array();
    freed_under_a_copy();
#pragma acc exit data delete (a, b)
}
