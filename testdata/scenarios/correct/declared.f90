! A module's variables in `declare` are on the device without a clause.
module tables
  implicit none
  real :: weights(8)
  real, allocatable :: levels(:)
  !$acc declare create(weights, levels)
end module

program declared
  use tables
  implicit none
  real :: out(8)
  integer :: i
  allocate (levels(8))
  weights = 2
  !$acc update device(weights)
  !$acc enter data create(levels)
  !$acc parallel loop
  do i = 1, 8
    levels(i) = weights(i) * i
  end do
  !$acc parallel loop copyout(out)
  do i = 1, 8
    out(i) = levels(i)
  end do
  !$acc exit data delete(levels)
  print *, out(2)
end program
