program annotated
  use acct
  implicit none
  integer, pointer, volatile :: nowhere(:)
  integer :: i
  character(20) :: source = 'solver'
  call acct_error(source, 'no convergence') ! reports
  call acct_frame_push('deck.inp', 12, 'step')
  call acct_error(source, 'bad value')
  call acct_frame_pop()
  allocate (nowhere(4))
  !$acc parallel loop present(nowhere) ! directive
  do i = 1, 4
    nowhere(i*2_8**40) = i ! store
  end do
end program
