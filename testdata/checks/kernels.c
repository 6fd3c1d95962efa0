// A data clause does not say what a kernel touches, so these races are likely at most.
#include <stdlib.h>

enum { N = 1024, BLOCKS = 8, SIZE = N / BLOCKS };
static double a[N], b[N], c[N];

static void download_under_a_kernel(void) {
#pragma acc parallel loop present(a) async(1) // [A]
    for (int i = 0; i < N; i++) a[i] = i;
#pragma acc update self(a) // expect: warning queue-race A
#pragma acc wait
}

static void download_of_what_the_kernel_only_reads(void) {
#pragma acc parallel loop present(a, b) async(1)
    for (int i = 0; i < N; i++) b[i] = a[i];
#pragma acc update self(a)
#pragma acc wait
}

static void upload_of_what_the_kernel_reads(void) {
#pragma acc parallel loop present(a, b) async(1) // [A]
    for (int i = 0; i < N; i++) b[i] = a[i];
#pragma acc update device(a) async(2) // expect: warning queue-race A
#pragma acc wait
}

static void two_kernels_share_an_input(void) {
#pragma acc parallel loop present(a, b) async(1)
    for (int i = 0; i < N; i++) b[i] = a[i];
#pragma acc parallel loop present(a, c) async(2)
    for (int i = 0; i < N; i++) c[i] = a[i];
#pragma acc wait
}

static void kernel_reads_what_another_writes(void) {
#pragma acc parallel loop present(a) async(1) // [A]
    for (int i = 0; i < N; i++) a[i] = i;
#pragma acc parallel loop present(a, c) async(2) // expect: warning queue-race A
    for (int i = 0; i < N; i++) c[i] = a[i];
#pragma acc wait
}

static void kernels_name_their_halves(void) {
#pragma acc parallel loop present(a[0:N / 2]) async(1)
    for (int i = 0; i < N / 2; i++) a[i] = 1;
#pragma acc parallel loop present(a[N / 2:N / 2]) async(2)
    for (int i = N / 2; i < N; i++) a[i] = 2;
#pragma acc wait
}

static void blocks_keep_to_their_queues(void) {
    for (int block = 0; block < BLOCKS; block++) {
        int first = block * SIZE;
#pragma acc update device(a[first:SIZE]) async(block % 3) // [U]
#pragma acc parallel loop present(a) firstprivate(first) async(block % 3) // [K] expect: note queue-race D K U
        for (int i = first; i < first + SIZE; i++) a[i] += 1;
#pragma acc update self(a[first:SIZE]) async(block % 3) // [D]
    }
#pragma acc wait
}

static void firstprivate_values_are_taken_at_once(int n) {
    for (int queue = 1; queue < 4; queue++) {
#pragma acc parallel loop copyout(b[0:n]) async(1)
        for (int i = 0; i < n; i++) b[i] = queue;
#pragma acc parallel loop present(c) async(2)
        for (int i = 0; i < n; i++) c[i] = queue;
    }
#pragma acc wait
}

static void scalar_that_only_gcc_copies(void) {
#pragma acc data present(b, c)
    {
        for (int block = 0; block < BLOCKS; block++) {
#pragma acc parallel loop present(b[block * SIZE:SIZE]) async(block) // [A] expect: note queue-race A
            for (int i = 0; i < SIZE; i++) b[block * SIZE + i] = 1;
        }
#pragma acc wait
    }
}

static double reduction_is_named(void) {
    double sum = 0;
#pragma acc parallel loop present(a) reduction(+:sum) async(1) // [A]
    for (int i = 0; i < N; i++) sum += a[i];
#pragma acc parallel loop present(b) reduction(+:sum) async(2) // expect: error queue-race A
    for (int i = 0; i < N; i++) sum += b[i];
#pragma acc wait
    return sum;
}

static void pointer_that_no_clause_names(double *field, int n) {
#pragma acc enter data create(field[0:n])
#pragma acc parallel loop async(1) // [A]
    for (int i = 0; i < n; i++) field[i] = i;
#pragma acc exit data copyout(field[0:n]) // expect: warning queue-race A
#pragma acc wait
}

static void such_a_pointer_beside_other_data(double *field, int n) {
#pragma acc enter data create(field[0:n])
#pragma acc parallel loop copyin(c) async(1) // [A]
    for (int i = 0; i < n; i++) field[i] = c[i];
#pragma acc exit data copyout(field[0:n]) // expect: warning queue-race A
#pragma acc wait
}

int main(void) {
#pragma acc data create(a, c)
    {
#pragma acc data create(b)
        {
            download_under_a_kernel();
            download_of_what_the_kernel_only_reads();
            upload_of_what_the_kernel_reads();
            two_kernels_share_an_input();
            kernel_reads_what_another_writes();
            kernels_name_their_halves();
            blocks_keep_to_their_queues();
            scalar_that_only_gcc_copies();
            reduction_is_named();
        }
        firstprivate_values_are_taken_at_once(N);
    }
    pointer_that_no_clause_names(calloc(N, sizeof(double)), N);
    such_a_pointer_beside_other_data(calloc(N, sizeof(double)), N);
    return 0;
}
