    ! All eigenvalues, from the macros that eigen.inc sets.

    subroutine ON_HOST(a, w, jobz, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // STEM
        type(host_matrix), target :: h
        character(kind=c_char) :: job, half
        if (refused(routine, 1, size(a, 1) /= size(a, 2), "a is not square", info)) return
        if (refused(routine, 2, size(w) < size(a, 1), "w is shorter than n", info)) return
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        call describe(a, h)
        call finish(routine, C_ON_HOST(col_major, job, half, h%rows, h%address, h%ld, w), [1, 3, 4, 1, 1, 1, 2], info, &
                    no_convergence)
        call write_back(h, a)
    end subroutine

    subroutine ON_GPU(a, w, jobz, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(inout) :: w(:)
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // STEM // "_gpu"
        character(kind=c_char) :: job, half
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(w) < a%rows, "w is shorter than n", info)) return
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        call finish(routine, C_ON_GPU(job, half, a%rows, a%address, a%ld, w, stream_or_default(stream)), &
                    [3, 4, 1, 1, 1, 2, 6], info, no_convergence)
    end subroutine

#undef STEM
#undef ON_HOST
#undef ON_GPU
#undef C_ON_HOST
#undef C_ON_GPU
