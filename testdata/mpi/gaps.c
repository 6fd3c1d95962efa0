// MPI calls that are not followed. Each marked line must be listed as a gap with these words, and no other line.
#include <mpi.h>

static double out[8], in[8];

int main(int argc, char **argv) {
    int rank, counts[] = {4, 4}, starts[] = {0, 4};
    MPI_Request early, persistent;
    MPI_Datatype evens, pair;
    MPI_Win window;
    MPI_File file;
    MPI_Comm alone, across;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Allgatherv(out, 4, MPI_DOUBLE, in, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD);
    MPI_Send_init(out, 8, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &persistent);
    MPI_Irecv(in, 8, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &early); // gap: before the first OpenACC call
#pragma acc enter data copyin(out)
    MPI_Start(&persistent); // gap: some MPI calls
    MPI_Wait(&persistent, MPI_STATUS_IGNORE);
    MPI_Wait(&early, MPI_STATUS_IGNORE);
    MPI_Request_free(&persistent); // gap: some MPI calls
    for (int step = 0; step < 100; step++)
        MPI_Allgatherv(out, 4, MPI_DOUBLE, in, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD); // gap: some MPI calls

    MPI_Type_vector(4, 1, 2, MPI_DOUBLE, &evens);
    MPI_Type_contiguous(2, MPI_DOUBLE, &pair);
    MPI_Type_commit(&evens);
    MPI_Type_commit(&pair);
    MPI_Bcast(in, 1, evens, 0, MPI_COMM_WORLD); // gap: datatype with gaps
    MPI_Bcast(in, 4, pair, 0, MPI_COMM_WORLD);

    double *shared;
    MPI_Win_allocate(sizeof out, sizeof *out, MPI_INFO_NULL, MPI_COMM_WORLD, &shared, &window);
    MPI_Win_fence(0, window);
    MPI_Put(out, 8, MPI_DOUBLE, 1 - rank, 0, 8, MPI_DOUBLE, window); // gap: some MPI calls
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);

    MPI_File_open(MPI_COMM_WORLD, "out.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_File_write_at_all(file, rank * sizeof out, out, 8, MPI_DOUBLE, MPI_STATUS_IGNORE); // gap: some MPI calls
    MPI_File_close(&file);

    MPI_Comm_split(MPI_COMM_WORLD, rank, 0, &alone);
    MPI_Intercomm_create(alone, 0, MPI_COMM_WORLD, 1 - rank, 0, &across);
    MPI_Allreduce(out, in, 8, MPI_DOUBLE, MPI_SUM, across); // gap: some MPI calls
#pragma acc exit data delete(out)
    MPI_Finalize();
}
