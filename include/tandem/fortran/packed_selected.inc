    ! Selected eigenvalues of packed matrices.

    subroutine hpevx(ap, w, m, z, uplo, vl, vu, il, iu, info)
        SCALAR, intent(inout), target, contiguous :: ap(:)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        SCALAR, intent(inout), target, optional :: z(:, :)
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(out), optional :: info
        character(*), parameter :: routine = PACKED_SELF_ADJOINT // "evx"
        type(host_matrix), target :: hz
        type(selection) :: s
        character(kind=c_char) :: job, half, range
        integer(long) :: n
        job = merge("V", "N", present(z))
        half = letter(uplo, "U")
        n = packed_order(size(ap, kind=long), 1_long)
        if (present(z)) call describe(z, hz)
        m = 0
        call choose(n, vl, vu, il, iu, s)
        range = s%range
        if (refused(routine, 8, range == "?", "values and indices cannot both select", info)) return
        if (refused_packed(routine, [2, 4], [n], w, job, [hz%rows, hz%cols], s, info)) return
        call finish(routine, c_hpevx(col_major, job, range, half, n, packed_address(ap), s%vl, s%vu, s%il, s%iu, &
            real(0, REAL_KIND), s%found, w, hz%address, hz%ld, s%indices), &
            [1, 4, 6, 5, 1, 1, 6, 7, 8, 9, 1, 3, 2, 4, 4, 3], info, no_convergence)
        if (present(z)) call write_back(hz, z)
        m = s%found
    end subroutine

    subroutine hpevx_gpu(ap, w, m, z, uplo, vl, vu, il, iu, info, stream)
        type(DEVICE_MATRIX), intent(in) :: ap
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        type(DEVICE_MATRIX), intent(in), optional :: z
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = PACKED_SELF_ADJOINT // "evx_gpu"
        type(DEVICE_MATRIX) :: vectors
        type(selection) :: s
        character(kind=c_char) :: job, half, range
        integer(long) :: n
        job = merge("V", "N", present(z))
        half = letter(uplo, "U")
        n = packed_order(ap%rows, ap%cols)
        if (present(z)) vectors = z
        m = 0
        call choose(n, vl, vu, il, iu, s)
        range = s%range
        if (refused(routine, 8, range == "?", "values and indices cannot both select", info)) return
        if (refused_packed(routine, [2, 4], [n], w, job, [vectors%rows, vectors%cols], s, info)) return
        call finish(routine, c_hpevx_gpu(job, range, half, n, ap%address, s%vl, s%vu, s%il, s%iu, &
            real(0, REAL_KIND), s%found, w, vectors%address, vectors%ld, s%indices, stream_or_default(stream)), &
            [4, 6, 5, 1, 1, 6, 7, 8, 9, 1, 3, 2, 4, 4, 3, 11], info, no_convergence)
        m = s%found
    end subroutine

    subroutine hpgvx(ap, bp, w, m, z, itype, uplo, vl, vu, il, iu, info)
        SCALAR, intent(inout), target, contiguous :: ap(:), bp(:)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        SCALAR, intent(inout), target, optional :: z(:, :)
        integer, intent(in), optional :: itype, il, iu
        character(*), intent(in), optional :: uplo
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(out), optional :: info
        character(*), parameter :: routine = PACKED_SELF_ADJOINT // "gvx"
        type(host_matrix), target :: hz
        type(selection) :: s
        character(kind=c_char) :: job, half, range
        integer(long) :: n
        job = merge("V", "N", present(z))
        half = letter(uplo, "U")
        n = packed_order(size(ap, kind=long), 1_long)
        if (present(z)) call describe(z, hz)
        m = 0
        call choose(n, vl, vu, il, iu, s)
        range = s%range
        if (refused(routine, 10, range == "?", "values and indices cannot both select", info)) return
        if (refused_packed(routine, [3, 5], [n, packed_order(size(bp, kind=long), 1_long)], w, job, [hz%rows, &
            hz%cols], s, info)) return
        call finish_pencil(routine, c_hpgvx(col_major, pencil(itype), job, range, half, n, packed_address(ap), &
            packed_address(bp), s%vl, s%vu, s%il, s%iu, real(0, REAL_KIND), s%found, w, hz%address, hz%ld, &
            s%indices), [1, 6, 5, 8, 7, 1, 1, 2, 8, 9, 10, 11, 1, 4, 3, 5, 5, 4], info, n)
        if (present(z)) call write_back(hz, z)
        m = s%found
    end subroutine

    subroutine hpgvx_gpu(ap, bp, w, m, z, itype, uplo, vl, vu, il, iu, info, stream)
        type(DEVICE_MATRIX), intent(in) :: ap, bp
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        type(DEVICE_MATRIX), intent(in), optional :: z
        integer, intent(in), optional :: itype, il, iu
        character(*), intent(in), optional :: uplo
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = PACKED_SELF_ADJOINT // "gvx_gpu"
        type(DEVICE_MATRIX) :: vectors
        type(selection) :: s
        character(kind=c_char) :: job, half, range
        integer(long) :: n
        job = merge("V", "N", present(z))
        half = letter(uplo, "U")
        n = packed_order(ap%rows, ap%cols)
        if (present(z)) vectors = z
        m = 0
        call choose(n, vl, vu, il, iu, s)
        range = s%range
        if (refused(routine, 10, range == "?", "values and indices cannot both select", info)) return
        if (refused_packed(routine, [3, 5], [n, packed_order(bp%rows, bp%cols)], w, job, [vectors%rows, &
            vectors%cols], s, info)) return
        call finish_pencil(routine, c_hpgvx_gpu(pencil(itype), job, range, half, n, ap%address, bp%address, s%vl, &
            s%vu, s%il, s%iu, real(0, REAL_KIND), s%found, w, vectors%address, vectors%ld, s%indices, &
            stream_or_default(stream)), [6, 5, 8, 7, 1, 1, 2, 8, 9, 10, 11, 1, 4, 3, 5, 5, 4, 13], info, n)
        m = s%found
    end subroutine
