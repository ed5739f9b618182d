! Solves a system in a pinned array, then again on the GPU if there is one.
program fortran2008
    use, intrinsic :: iso_fortran_env, only: real64
    use tandem
    implicit none

    integer, parameter :: n = 80
    real(real64) :: a(n, n), x(n), b(n)
    real(real64), pointer :: system(:, :)
    type(tandem_dmatrix_gpu) :: da, db
    integer :: i, info

    call random_number(a)
    call random_number(x)
    do i = 1, n
        a(i, i) = a(i, i) + n
    end do
    b = matmul(a, x)

    ! The sections of [A b] are used where they lie. Without info, a failure stops the program with a message.
    call tandem_malloc_pinned(system, n, n + 1)
    system(:, :n) = a
    system(:, n + 1) = b
    call tandem_gesv(system(:, :n), system(:, n + 1:))
    call check("tandem_gesv", system(:, n + 1))
    call tandem_free_pinned(system)

    call tandem_malloc_device(da, n, n, info)
    if (info /= 0) then
        print '(2a)', "tandem_gesv_gpu is skipped: ", tandem_strerror(info)
    else
        call tandem_malloc_device(db, n, 1)
        call tandem_setmatrix(a, da)
        call tandem_setmatrix(b, db)
        call tandem_gesv_gpu(da, db)
        call tandem_getmatrix(db, b)
        call check("tandem_gesv_gpu", b)
        call tandem_free_device(db)
        call tandem_free_device(da)
    end if

contains

    subroutine check(routine, solution)
        character(*), intent(in) :: routine
        real(real64), intent(in) :: solution(:)
        print '(4a, es8.1)', routine, " took the ", tandem_last_path(), " path; the error in x is", norm2(solution - x)
        if (.not. norm2(solution - x) < 1e-12_real64) error stop 1
    end subroutine

end program
