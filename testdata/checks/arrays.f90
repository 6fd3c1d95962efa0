! Descriptors, continuation lines, module data and sections, as gfortran passes them.
module fields
  implicit none
  integer, parameter :: n = 64
  real(8), allocatable :: table(:)
  !$acc declare create(table)
contains
  ! The same stack temporaries serve both calls, which is no race.
  subroutine scale(v, queue)
    real(8) :: v(:)
    integer :: queue, i
    !$acc parallel loop present(v) async(queue)
    do i = 1, size(v)
      v(i) = 2 * v(i)
    end do
  end subroutine
end module

program arrays
  use fields
  use openacc
  implicit none
  real(8), allocatable :: u(:), w(:), grid(:, :)
  integer :: i
  allocate(table(n), u(n), w(n), grid(n, n))
  u = 1
  w = 1
  !$acc enter data copyin(u, w) create(grid)

  call scale(u, 1)
  call scale(w, 2)
  !$acc wait

  !$ACC UPDATE DEVICE(u) & ! [A]
  !$ACC   ASYNC(1)
  !$acc update self(w, & ! expect: error queue-race A
  !$acc   u) async(2)
  !$acc wait

  !$acc update self(grid(:, 1)) async(1)
  !$acc update self(grid(:, 2)) async(2)
  !$acc wait

  ! GCC copies a row's whole span; other compilers copy only its elements.
  !$acc update self(grid(1, :)) async(1) ! [A]
  !$acc update self(grid(2, :)) async(2) ! expect: warning queue-race A
  !$acc wait

  call acc_update_device_async(u, 1) ! [A]
  call acc_update_self(u) ! expect: error queue-race A
  call acc_wait(1)

  ! Declared data is present without having been seen mapped.
  !$acc update device(table)
  !$acc parallel loop present(u) async(1) ! [A]
  do i = 1, n
    table(i) = u(i)
  end do
  !$acc update self(table) ! expect: warning queue-race A
  !$acc wait

  ! $acc update self(u) ! expect: warning ignored-directive
  !!$acc update self(u)
  !$acc exit data delete(u, w, grid)
end program
