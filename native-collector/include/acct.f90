! Annotations for acct, as in acct.h. Compile this file on its own and link its object. The calls do nothing unless
! the program runs under `acct record`. Trailing blanks are dropped. See docs/annotations.md.
module acct
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: acct_region_begin, acct_region_end, acct_expect, acct_frame_push, acct_frame_pop, acct_error

  ! The count may be a real or an integer of 4 or 8 bytes.
  interface acct_expect
    module procedure expect_double, expect_float, expect_int64, expect_int32
  end interface

  interface
    type(c_funptr) function dlsym(handle, name) bind(c)
      import
      type(c_ptr), value :: handle
      character(kind=c_char), intent(in) :: name(*)
    end function
    type(c_ptr) function dlerror() bind(c)
      import
    end function
  end interface

  abstract interface
    type(c_ptr) function caller_function() bind(c)
      import
    end function
    subroutine begin_function(name, caller) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      type(c_ptr), value :: caller
    end subroutine
    subroutine end_function(caller) bind(c)
      import
      type(c_ptr), value :: caller
    end subroutine
    subroutine expect_function(counter, count, caller) bind(c)
      import
      character(kind=c_char), intent(in) :: counter(*)
      real(c_double), value :: count
      type(c_ptr), value :: caller
    end subroutine
    subroutine push_function(file, line, name) bind(c)
      import
      character(kind=c_char), intent(in) :: file(*), name(*)
      integer(c_int), value :: line
    end subroutine
    subroutine pop_function() bind(c)
    end subroutine
    subroutine error_function(source, message, caller) bind(c)
      import
      character(kind=c_char), intent(in) :: source(*), message(*)
      type(c_ptr), value :: caller
    end subroutine
  end interface

  integer, parameter :: find_caller = 1, region_begin = 2, region_end = 3, expect = 4, push = 5, pop = 6, error = 7
  character(*), parameter :: names(7) = [character(12) :: &
    'caller', 'region_begin', 'region_end', 'expect', 'frame_push', 'frame_pop', 'error']

  ! Threads that look a function up at once store the same values, and in this order.
  type(c_funptr), volatile :: functions(7) = c_null_funptr
  logical, volatile :: looked_up(7) = .false.

contains

  logical function has(which)
    integer, intent(in) :: which
    type(c_ptr) :: ignored
    if (.not. looked_up(which)) then
      functions(which) = dlsym(c_null_ptr, 'acct_collect_' // trim(names(which)) // c_null_char)
      ignored = dlerror()
      looked_up(which) = .true.
    end if
    has = c_associated(functions(which))
  end function

  ! `caller` gives the return address of the procedure that calls it, so each public one must do that itself.
  logical function has_with_caller(which, caller)
    integer, intent(in) :: which
    procedure(caller_function), pointer, intent(out) :: caller
    has_with_caller = has(which)
    if (has_with_caller) has_with_caller = has(find_caller)
    if (has_with_caller) call c_f_procpointer(functions(find_caller), caller)
  end function

  subroutine acct_region_begin(name)
    character(*), intent(in) :: name
    procedure(caller_function), pointer :: caller
    procedure(begin_function), pointer :: collect
    if (.not. has_with_caller(region_begin, caller)) return
    call c_f_procpointer(functions(region_begin), collect)
    call collect(trim(name) // c_null_char, caller())
  end subroutine

  subroutine acct_region_end()
    procedure(caller_function), pointer :: caller
    procedure(end_function), pointer :: collect
    if (.not. has_with_caller(region_end, caller)) return
    call c_f_procpointer(functions(region_end), collect)
    call collect(caller())
  end subroutine

  subroutine expect_from(counter, count, caller)
    character(*), intent(in) :: counter
    real(c_double), intent(in) :: count
    type(c_ptr), intent(in) :: caller
    procedure(expect_function), pointer :: collect
    call c_f_procpointer(functions(expect), collect)
    call collect(trim(counter) // c_null_char, count, caller)
  end subroutine

  subroutine expect_double(counter, count)
    character(*), intent(in) :: counter
    real(c_double), intent(in) :: count
    procedure(caller_function), pointer :: caller
    if (has_with_caller(expect, caller)) call expect_from(counter, count, caller())
  end subroutine

  subroutine expect_float(counter, count)
    character(*), intent(in) :: counter
    real(c_float), intent(in) :: count
    procedure(caller_function), pointer :: caller
    if (has_with_caller(expect, caller)) call expect_from(counter, real(count, c_double), caller())
  end subroutine

  subroutine expect_int64(counter, count)
    character(*), intent(in) :: counter
    integer(c_int64_t), intent(in) :: count
    procedure(caller_function), pointer :: caller
    if (has_with_caller(expect, caller)) call expect_from(counter, real(count, c_double), caller())
  end subroutine

  subroutine expect_int32(counter, count)
    character(*), intent(in) :: counter
    integer(c_int32_t), intent(in) :: count
    procedure(caller_function), pointer :: caller
    if (has_with_caller(expect, caller)) call expect_from(counter, real(count, c_double), caller())
  end subroutine

  subroutine acct_frame_push(file, line, function)
    character(*), intent(in) :: file, function
    integer(c_int), intent(in) :: line
    procedure(push_function), pointer :: collect
    if (.not. has(push)) return
    call c_f_procpointer(functions(push), collect)
    call collect(trim(file) // c_null_char, line, trim(function) // c_null_char)
  end subroutine

  subroutine acct_frame_pop()
    procedure(pop_function), pointer :: collect
    if (.not. has(pop)) return
    call c_f_procpointer(functions(pop), collect)
    call collect()
  end subroutine

  subroutine acct_error(source, message)
    character(*), intent(in) :: source, message
    procedure(caller_function), pointer :: caller
    procedure(error_function), pointer :: collect
    if (.not. has_with_caller(error, caller)) return
    call c_f_procpointer(functions(error), collect)
    call collect(trim(source) // c_null_char, trim(message) // c_null_char, caller())
  end subroutine
end module
