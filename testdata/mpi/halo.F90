! The same from Fortran, through either module.
program halo
#ifdef F08
  use mpi_f08
  implicit none
  type(MPI_Request) :: requests(2)
#else
  use mpi
  implicit none
  integer :: requests(2)
#endif
  integer, parameter :: n = 256
  real(8) :: sent(n), got(n)
  integer :: i, peer, error, step

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, peer, error)
  peer = 1 - peer
  !$acc enter data create(sent, got)
  do step = 1, 3
    !$acc parallel loop present(sent) async(1) ! [A]
    do i = 1, n
      sent(i) = i ! [B]
    end do
    if (step /= 2) then
      !$acc wait(1)
    end if
    !$acc host_data use_device(sent, got)
    call MPI_Irecv(got, n, MPI_REAL8, peer, 0, MPI_COMM_WORLD, requests(1), error)
    call MPI_Isend(sent, n, MPI_REAL8, peer, 0, MPI_COMM_WORLD, requests(2), error) ! plain: warning queue-race A exact: error queue-race A B
    !$acc end host_data
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, error)
    !$acc wait(1)
  end do
  !$acc update self(got) async(2) ! [C]
  call MPI_Allreduce(MPI_IN_PLACE, got, n, MPI_REAL8, MPI_SUM, MPI_COMM_WORLD, error) ! expect: error queue-race C
  !$acc wait(2)
  !$acc exit data delete(sent, got)
  call MPI_Finalize(error)
end program
