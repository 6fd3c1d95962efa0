// Two ranks swap a buffer. `plain` lines hold for an ordinary build, `exact` ones for `acct cc`, `expect` for both.
#include <mpi.h>

enum { N = 256 };
static double out[N], in[N], field[N];
static int peer;

static void pack(void) {
#pragma acc parallel loop present(out) async(1) // [A]
    for (int i = 0; i < N; i++)
        out[i] = i; // [B]
}

static void correct(void) {
    MPI_Request requests[2];
    MPI_Irecv(in, N, MPI_DOUBLE, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &requests[0]);
    pack();
#pragma acc update self(out) async(1)
    MPI_Send(out, N, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
#pragma acc wait(1)
    MPI_Isend(out, N, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests[1]);
    for (int done = 0; !done;)
        MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);
#pragma acc update device(in)
#pragma acc host_data use_device(in)
    MPI_Allreduce(MPI_IN_PLACE, in, N, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
#pragma acc update self(in, out)
}

static void sends_during_the_download(void) {
    pack();
#pragma acc update self(out) async(1) // [C]
    MPI_Sendrecv(out, N, MPI_DOUBLE, peer, 0, in, N, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // expect: error queue-race C
#pragma acc wait(1)
}

static void sends_during_the_kernel(void) {
    pack();
#pragma acc host_data use_device(out, in)
    MPI_Allreduce(out, in, N, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); // plain: warning queue-race A exact: error queue-race A B
#pragma acc wait(1)
}

static void uploads_before_it_has_arrived(void) {
    MPI_Request request;
    MPI_Irecv(in, N, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request); // [D]
    MPI_Send(field, N, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
#pragma acc update device(in) // expect: error queue-race D
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void sends_the_old_copy(void) {
    pack();
#pragma acc wait(1)
    MPI_Bcast(out, N, MPI_DOUBLE, 0, MPI_COMM_WORLD); // exact: error stale-read A B
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &peer);
    peer = 1 - peer;
#pragma acc data create(out, in)
    {
        correct();
        sends_during_the_download();
        sends_during_the_kernel();
        uploads_before_it_has_arrived();
        sends_the_old_copy();
    }
    MPI_Finalize();
}
