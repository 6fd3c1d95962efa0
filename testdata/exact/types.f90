! Derived types, module variables, assumed shapes and array I/O.
module fields
  implicit none
  integer, parameter :: n = 64
  real(8) :: gain, profile(n)
  real(8), allocatable :: spare(:), grid(:, :)
  !$acc declare create(gain, profile, spare)
  type mesh
    integer :: cells
    real(8), allocatable :: heat(:)
  end type
contains
  real(8) function scaled(i)
    !$acc routine seq
    integer, value :: i
    scaled = gain * profile(i) + spare(i) ! [A]
  end function

  subroutine smooth(u, queue)
    real(8) :: u(:, :), row(3)
    integer :: queue, i, j
    !$acc parallel loop collapse(2) present(u) private(row) async(queue)
    do j = queue, size(u, 2), 2
      do i = 1, size(u, 1)
        row = [1d0, 2d0, 3d0]
        u(i, j) = u(i, j) + row(1 + mod(i, 3))
      end do
    end do
  end subroutine
end module

program types
  use fields
  implicit none
  type(mesh) :: m
  real(8) :: total, plain(n), other(n)
  integer :: i, unit

  open(newunit=unit, status='scratch', form='unformatted')
  allocate(grid(n, n), spare(n))
  grid = 1
  !$acc enter data copyin(grid)
  call smooth(grid, 1)
  call smooth(grid, 2)
  !$acc wait
  !$acc update self(grid)
  write(unit) grid
  !$acc parallel loop present(grid) ! [B]
  do i = 1, n
    grid(2, i) = 0 ! [C]
  end do
  write(unit) grid(1, :), grid(3:n, :)
  write(unit) grid(2, :) ! expect: error stale-read B C
  rewind(unit)
  read(unit) grid ! [D]
  total = 0
  !$acc parallel loop present(grid) reduction(+:total) ! expect: error stale-read E D
  do i = 1, n
    total = total + grid(i, i) ! [E]
  end do
  !$acc exit data delete(grid)

  m%cells = n
  !$acc enter data copyin(m)
  allocate(m%heat(n))
  !$acc enter data create(m%heat) ! [F]
  !$acc parallel loop present(m)
  do i = 2, m%cells
    m%heat(i) = i
  end do
  !$acc parallel loop present(m) reduction(+:total) ! expect: error uninitialized-read G F
  do i = 1, m%cells
    total = total + m%heat(i) ! [G]
  end do
  !$acc exit data copyout(m%heat)
  !$acc exit data delete(m)
  total = total + m%heat(2)

  gain = 2
  profile = 1
  spare = 0
  !$acc update device(gain, profile, spare)
  !$acc parallel loop copyout(plain)
  do i = 1, n
    plain(i) = scaled(i)
  end do
  gain = 3 ! [H]
  !$acc parallel loop copyout(plain) ! expect: error stale-read A H
  do i = 1, n
    plain(i) = scaled(i)
  end do

  !$acc kernels async(1)
  do i = 1, n
    plain(i) = i
  end do
  !$acc end kernels
  !$acc kernels async(2)
  do i = 1, n
    other(i) = i
  end do
  !$acc end kernels
  !$acc wait
  write(unit) total, plain, other
end program
