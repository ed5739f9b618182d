    ! All eigenvalues of a generalized problem, from the macros that eigen.inc sets.

    subroutine ON_HOST(a, b, w, itype, jobz, uplo, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(in), optional :: itype
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // STEM
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: job, half
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, hb%rows /= ha%rows .or. hb%cols /= ha%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < ha%rows, "w is shorter than n", info)) return
        call finish_pencil(routine, C_ON_HOST(col_major, pencil(itype), job, half, ha%rows, ha%address, ha%ld, &
            hb%address, hb%ld, w), [1, 4, 5, 6, 1, 1, 1, 2, 2, 3], info, ha%rows)
        call write_back(ha, a)
        call write_back(hb, b)
    end subroutine

    subroutine ON_GPU(a, b, w, itype, jobz, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(in), optional :: itype
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // STEM // "_gpu"
        character(kind=c_char) :: job, half
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, b%rows /= a%rows .or. b%cols /= a%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < a%rows, "w is shorter than n", info)) return
        call finish_pencil(routine, C_ON_GPU(pencil(itype), job, half, a%rows, a%address, a%ld, b%address, b%ld, w, &
            stream_or_default(stream)), [4, 5, 6, 1, 1, 1, 2, 2, 3, 8], info, a%rows)
    end subroutine

#undef STEM
#undef ON_HOST
#undef ON_GPU
#undef C_ON_HOST
#undef C_ON_GPU
