! What does not depend on the kind: settings, reports and the handling of info.
module tandem_common
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: error_unit
    implicit none

    integer, parameter :: tandem_error_no_device = -2000, tandem_error_device_memory = -2001, &
                          tandem_error_host_memory = -2002, tandem_error_device_failed = -2003, &
                          tandem_error_no_host_lapack = -2004, tandem_error_too_large = -2005, &
                          tandem_error_internal = -2006
    integer, parameter :: long = c_int64_t
    integer(c_int), parameter :: col_major = 102

    abstract interface
        subroutine tandem_progress_callback(routine, fraction)
            import
            character(*), intent(in) :: routine
            real(c_double), intent(in) :: fraction
        end subroutine
    end interface
    procedure(tandem_progress_callback), pointer :: progress_callback => null()

    interface
        subroutine c_set_progress(callback, context) bind(c, name="tandem_set_progress")
            import
            type(c_funptr), value :: callback
            type(c_ptr), value :: context
        end subroutine
        integer(c_int) function c_malloc_pinned(address, bytes) bind(c, name="tandem_malloc_pinned")
            import
            type(c_ptr), intent(out) :: address
            integer(c_size_t), value :: bytes
        end function
        integer(c_int) function c_malloc_device(address, bytes) bind(c, name="tandem_malloc_device")
            import
            type(c_ptr), intent(out) :: address
            integer(c_size_t), value :: bytes
        end function
        integer(c_int) function c_free_pinned(address) bind(c, name="tandem_free_pinned")
            import
            type(c_ptr), value :: address
        end function
        integer(c_int) function c_free_device(address) bind(c, name="tandem_free_device")
            import
            type(c_ptr), value :: address
        end function
        integer(c_int) function c_release_memory() bind(c, name="tandem_release_memory")
            import
        end function
        integer(c_int) function c_set(name, text) bind(c, name="tandem_set")
            import
            character(kind=c_char), intent(in) :: name(*)
            type(c_ptr), value :: text
        end function
        type(c_ptr) function c_query(key) bind(c, name="tandem_query")
            import
            character(kind=c_char), intent(in) :: key(*)
        end function
        type(c_ptr) function c_strerror(code) bind(c, name="tandem_strerror")
            import
            integer(c_int), value :: code
        end function
        type(c_ptr) function c_last_error() bind(c, name="tandem_last_error")
            import
        end function
        type(c_ptr) function c_last_path() bind(c, name="tandem_last_path")
            import
        end function
        pure integer(c_size_t) function c_strlen(text) bind(c, name="strlen")
            import
            type(c_ptr), value, intent(in) :: text
        end function
    end interface

contains

    pure integer function length_of(address)
        type(c_ptr), intent(in) :: address
        length_of = 0
        if (c_associated(address)) length_of = int(c_strlen(address))
    end function

    ! The length is not deferred, because gfortran keeps a deferred one in a variable that all threads share.
    function from_c(address) result(text)
        type(c_ptr), intent(in) :: address
        character(length_of(address)) :: text
        character(kind=c_char), pointer :: letters(:)
        if (len(text) == 0) return
        call c_f_pointer(address, letters, [len(text)])
        text = transfer(letters, text)
    end function

    ! Without text, the setting goes back to the environment's value.
    subroutine tandem_set(name, text, info)
        character(*), intent(in) :: name
        character(*), intent(in), optional :: text
        integer, intent(out), optional :: info
        character(kind=c_char), allocatable, target :: letters(:)
        type(c_ptr) :: address
        address = c_null_ptr
        if (present(text)) then
            allocate (letters(len_trim(text) + 1))
            letters(:) = transfer(trim(text) // c_null_char, [c_null_char])
            address = c_loc(letters)
        end if
        call finish("set", c_set(trim(name) // c_null_char, address), [1, 2], info)
    end subroutine

    subroutine tandem_release_memory(info)
        integer, intent(out), optional :: info
        call finish("release_memory", c_release_memory(), [0], info)
    end subroutine

    ! Fortran 2008 cannot hand its own procedures to C, so the callback waits in the module.
    subroutine tandem_set_progress(callback)
        procedure(tandem_progress_callback), optional :: callback
        if (present(callback)) progress_callback => callback
        call c_set_progress(merge(c_funloc(pass_progress_on), c_null_funptr, present(callback)), c_null_ptr)
    end subroutine

    subroutine pass_progress_on(routine, fraction, context) bind(c, name="")
        type(c_ptr), value :: routine, context
        real(c_double), value :: fraction
        if (.not. c_associated(context)) call progress_callback(from_c(routine), fraction)
    end subroutine

    function tandem_query(key) result(text)
        character(*), intent(in) :: key
        character(:), allocatable :: text
        text = from_c(c_query(trim(key) // c_null_char))
    end function

    function tandem_strerror(info) result(text)
        integer, intent(in) :: info
        character(:), allocatable :: text
        text = from_c(c_strerror(int(info, c_int)))
    end function

    function tandem_last_path() result(text)
        character(:), allocatable :: text
        text = from_c(c_last_path())
    end function

    ! "argument 2 (jobz) must ..." becomes "argument (jobz) must ...": the number is that of the C function.
    pure function by_name(cause)
        character(*), intent(in) :: cause
        character(len(cause)) :: by_name
        by_name = cause
        if (index(cause, "argument ") == 1) by_name = "argument" // cause(9 + index(cause(10:), " "):)
    end function

    ! Writes the number in the place of each #.
    pure function with_number(sentence, number) result(text)
        character(*), intent(in) :: sentence
        integer, intent(in) :: number
        character(11) :: digits
        character(len(sentence) * len(digits)) :: text
        write (digits, '(i0)') number
        text = sentence
        do while (index(text, "#") > 0)
            text = text(:index(text, "#") - 1) // trim(digits) // text(index(text, "#") + 1:)
        end do
    end function

    ! Hands a result to the caller. One who left out info cannot see a failure, so the program stops.
    subroutine deliver(routine, code, cause, info)
        character(*), intent(in) :: routine, cause
        integer, intent(in) :: code
        integer, intent(out), optional :: info
        if (present(info)) then
            info = code
        else if (code /= 0) then
            write (error_unit, '("tandem_", a, ": ", a, " (info = ", i0, ")")') routine, trim(cause), code
            flush (error_unit)
            error stop 1
        end if
    end subroutine

    ! Whether an argument fails a check that the C API cannot make. If so, that has been delivered.
    logical function refused(routine, position, wrong, cause, info)
        character(*), intent(in) :: routine, cause
        integer, intent(in) :: position
        logical, intent(in) :: wrong
        integer, intent(out), optional :: info
        refused = wrong
        if (wrong) call deliver(routine, -position, cause, info)
    end function

    ! Delivers a C function's result. Its argument i came from argument origins(i) of the Fortran routine.
    subroutine finish(routine, code, origins, info, meaning)
        character(*), intent(in) :: routine
        integer(c_int), intent(in) :: code
        integer, intent(in) :: origins(:)
        integer, intent(out), optional :: info
        character(*), intent(in), optional :: meaning  ! of a positive code, with # for that
        if (code < 0 .and. -code <= size(origins)) then
            call deliver(routine, -origins(-code), by_name(from_c(c_last_error())), info)
        else if (code < 0) then
            call deliver(routine, int(code), from_c(c_last_error()), info)
        else if (code > 0 .and. present(meaning) .and. .not. present(info)) then
            call deliver(routine, int(code), with_number(meaning, int(code)))
        else
            call deliver(routine, int(code), "failed", info)
        end if
    end subroutine

    character(kind=c_char) function letter(option, default)
        character(*), intent(in), optional :: option
        character, intent(in) :: default
        letter = default
        if (present(option)) letter = option
    end function

    type(c_ptr) function stream_or_default(stream)
        type(c_ptr), intent(in), optional :: stream
        stream_or_default = c_null_ptr
        if (present(stream)) stream_or_default = stream
    end function

    ! The bytes of an m x n array: at least 1, so that it has an address, and more than can be had if they overflow.
    integer(c_size_t) function array_bytes(m, n, bits)
        integer, intent(in) :: m, n, bits
        array_bytes = huge(array_bytes)
        if (m <= huge(array_bytes) / (bits / 8) / max(n, 1)) then
            array_bytes = max(int(m, c_size_t) * n * (bits / 8), 1_c_size_t)
        end if
    end function

end module
