! Routines reach the collector through libgomp's Fortran wrappers.
program routines
  use openacc
  implicit none
  real :: a(100)
  a = 0
  call acc_copyin(a)
  !$acc kernels present(a) async(2)
  a = a + 1
  !$acc end kernels
  call acc_update_self_async(a(1), 40, 2)
  call acc_wait(2)
  if (.not. acc_async_test(2)) stop 1
  call acc_delete(a)
end program
