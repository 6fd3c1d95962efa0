! Two queues read one array, which the kernels know under another name than the data region does.
module moments
  implicit none
contains
  subroutine measure(values, low, high)
    real :: values(16, 4), low(16), high(16), work(2), first
    integer :: i
    !$acc parallel loop private(work, first) async(1)
    do i = 1, 16
      first = values(i, 1)
      work = values(i, 2:3)
      low(i) = min(first, work(1), work(2))
    end do
    !$acc kernels default(present) async(2)
    high = values(:, 4)
    !$acc end kernels
    !$acc wait(1, 2)
  end subroutine
end module

program renamed_readers
  use moments
  real :: pressure(16, 4), low(16), high(16)
  pressure = 2
  !$acc data copyin(pressure) copyout(low, high)
  call measure(pressure, low, high)
  !$acc end data
  print *, sum(low), sum(high)
end program
