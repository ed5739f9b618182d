    ! Selected eigenvalues, from the macros that eigen.inc sets.

    subroutine ON_HOST(a, w, m, z, uplo, vl, vu, il, iu, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(inout), target, optional :: z(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // STEM
        type(host_matrix), target :: ha, hz
        type(selection) :: s
        character(kind=c_char) :: half, job, range
        half = letter(uplo, "U")
        call describe(a, ha)
        m = 0
        if (present(z)) call describe(z, hz)
        call choose(ha%rows, vl, vu, il, iu, s)
        job = merge("V", "N", present(z))
        range = s%range
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(w) < ha%rows, "w is shorter than n", info)) return
        if (refused(routine, 8, s%range == "?", "values and indices cannot both select", info)) return
        if (refused(routine, 4, present(z) .and. (hz%rows /= ha%rows .or. hz%cols < s%most), "z is too small", info)) &
            return
        call finish(routine, C_ON_HOST(col_major, job, range, half, ha%rows, ha%address, ha%ld, s%vl, s%vu, s%il, s%iu, &
            real(0, REAL_KIND), s%found, w, hz%address, hz%ld, s%indices), &
            [1, 4, 6, 5, 1, 1, 1, 6, 7, 8, 9, 1, 3, 2, 4, 4, 3], info, no_convergence)
        call write_back(ha, a)
        if (present(z)) call write_back(hz, z)
        m = s%found
    end subroutine

    subroutine ON_GPU(a, w, m, z, uplo, vl, vu, il, iu, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        type(DEVICE_MATRIX), intent(in), optional :: z
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // STEM // "_gpu"
        type(DEVICE_MATRIX) :: vectors
        type(selection) :: s
        character(kind=c_char) :: half, job, range
        half = letter(uplo, "U")
        m = 0
        if (present(z)) vectors = z
        call choose(a%rows, vl, vu, il, iu, s)
        job = merge("V", "N", present(z))
        range = s%range
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(w) < a%rows, "w is shorter than n", info)) return
        if (refused(routine, 8, s%range == "?", "values and indices cannot both select", info)) return
        if (refused(routine, 4, present(z) .and. (vectors%rows /= a%rows .or. vectors%cols < s%most), &
            "z is too small", info)) return
        call finish(routine, C_ON_GPU(job, range, half, a%rows, a%address, a%ld, s%vl, s%vu, s%il, s%iu, real(0, &
            REAL_KIND), s%found, w, vectors%address, vectors%ld, s%indices, stream_or_default(stream)), &
            [4, 6, 5, 1, 1, 1, 6, 7, 8, 9, 1, 3, 2, 4, 4, 3, 11], info, no_convergence)
        m = s%found
    end subroutine

#undef STEM
#undef ON_HOST
#undef ON_GPU
#undef C_ON_HOST
#undef C_ON_GPU
