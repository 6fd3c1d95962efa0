! libgfortran sets variables that a kernel has changed, so the host's copies are new.
program library_outputs
  implicit none
  integer :: ticks(2), status(2)
  real(8) :: seconds(2)
  character(4) :: label(2)
  !$acc data create(ticks, status, seconds, label)
  !$acc serial present(ticks, status, seconds, label)
  ticks(1) = 0
  status(1) = 1
  seconds(1) = 0
  label(1)(1:1) = 'x'
  !$acc end serial
  call system_clock(ticks(1))
  call cpu_time(seconds(1))
  write (label(1), '(i4)', iostat=status(1)) 1234
  print *, ticks(1) /= 0, seconds(1) >= 0, status(1), label(1)
  !$acc end data
end program
