    ! ---- Selected and generalized eigenproblems, for host arrays and device matrices ----

    ! A bound that is left out is the end of the spectrum.
    subroutine choose(n, vl, vu, il, iu, s)
        integer(long), intent(in) :: n
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        type(selection), intent(out) :: s
        s%iu = n
        if (present(vl)) s%vl = vl
        if (present(vu)) s%vu = vu
        if (present(il)) s%il = il
        if (present(iu)) s%iu = iu
        if (present(il) .or. present(iu)) s%range = "I"
        if (present(vl) .or. present(vu)) s%range = merge("V", "?", s%range == "A")
        s%most = s%iu - s%il + 1
        allocate (s%indices(2 * n))
    end subroutine

    integer(long) function pencil(itype)
        integer, intent(in), optional :: itype
        pencil = 1
        if (present(itype)) pencil = itype
    end function

    subroutine heevr(a, w, m, z, uplo, vl, vu, il, iu, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(inout), target, optional :: z(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // "evr"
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
        call finish(routine, c_heevr(col_major, job, range, half, ha%rows, ha%address, ha%ld, s%vl, s%vu, s%il, s%iu, &
            real(0, REAL_KIND), s%found, w, hz%address, hz%ld, s%indices), &
            [1, 4, 6, 5, 1, 1, 1, 6, 7, 8, 9, 1, 3, 2, 4, 4, 3], info, no_eigenvalues)
        call write_back(ha, a)
        if (present(z)) call write_back(hz, z)
        m = s%found
    end subroutine

    subroutine heevr_gpu(a, w, m, z, uplo, vl, vu, il, iu, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        type(DEVICE_MATRIX), intent(in), optional :: z
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "evr_gpu"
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
        call finish(routine, c_heevr_gpu(job, range, half, a%rows, a%address, a%ld, s%vl, s%vu, s%il, s%iu, real(0, &
            REAL_KIND), s%found, w, vectors%address, vectors%ld, s%indices, stream_or_default(stream)), &
            [4, 6, 5, 1, 1, 1, 6, 7, 8, 9, 1, 3, 2, 4, 4, 3, 11], info, no_eigenvalues)
        m = s%found
    end subroutine

    subroutine hegvd(a, b, w, itype, jobz, uplo, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(in), optional :: itype
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // "gvd"
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: job, half
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, hb%rows /= ha%rows .or. hb%cols /= ha%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < ha%rows, "w is shorter than n", info)) return
        call finish(routine, c_hegvd(col_major, pencil(itype), job, half, ha%rows, ha%address, ha%ld, hb%address, &
            hb%ld, w), [1, 4, 5, 6, 1, 1, 1, 2, 2, 3], info, no_pencil_values)
        call write_back(ha, a)
        call write_back(hb, b)
    end subroutine

    subroutine hegvd_gpu(a, b, w, itype, jobz, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(in), optional :: itype
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "gvd_gpu"
        character(kind=c_char) :: job, half
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, b%rows /= a%rows .or. b%cols /= a%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < a%rows, "w is shorter than n", info)) return
        call finish(routine, c_hegvd_gpu(pencil(itype), job, half, a%rows, a%address, a%ld, b%address, b%ld, w, &
            stream_or_default(stream)), [4, 5, 6, 1, 1, 1, 2, 2, 3, 8], info, no_pencil_values)
    end subroutine

    subroutine hegvx(a, b, w, m, z, itype, uplo, vl, vu, il, iu, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        SCALAR, intent(inout), target, optional :: z(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        integer, intent(in), optional :: itype
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // "gvx"
        type(host_matrix), target :: ha, hb, hz
        type(selection) :: s
        character(kind=c_char) :: half, job, range
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        m = 0
        if (present(z)) call describe(z, hz)
        call choose(ha%rows, vl, vu, il, iu, s)
        job = merge("V", "N", present(z))
        range = s%range
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, hb%rows /= ha%rows .or. hb%cols /= ha%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < ha%rows, "w is shorter than n", info)) return
        if (refused(routine, 10, s%range == "?", "values and indices cannot both select", info)) return
        if (refused(routine, 5, present(z) .and. (hz%rows /= ha%rows .or. hz%cols < s%most), "z is too small", info)) &
            return
        call finish(routine, c_hegvx(col_major, pencil(itype), job, range, half, ha%rows, ha%address, ha%ld, &
            hb%address, hb%ld, s%vl, s%vu, s%il, s%iu, real(0, REAL_KIND), s%found, w, hz%address, hz%ld, s%indices), &
            [1, 6, 5, 8, 7, 1, 1, 1, 2, 2, 8, 9, 10, 11, 1, 4, 3, 5, 5, 4], info, no_pencil_values)
        call write_back(ha, a)
        call write_back(hb, b)
        if (present(z)) call write_back(hz, z)
        m = s%found
    end subroutine

    subroutine hegvx_gpu(a, b, w, m, z, itype, uplo, vl, vu, il, iu, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        type(DEVICE_MATRIX), intent(in), optional :: z
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        integer, intent(in), optional :: itype
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "gvx_gpu"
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
        if (refused(routine, 2, b%rows /= a%rows .or. b%cols /= a%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < a%rows, "w is shorter than n", info)) return
        if (refused(routine, 10, s%range == "?", "values and indices cannot both select", info)) return
        if (refused(routine, 5, present(z) .and. (vectors%rows /= a%rows .or. vectors%cols < s%most), &
            "z is too small", info)) return
        call finish(routine, c_hegvx_gpu(pencil(itype), job, range, half, a%rows, a%address, a%ld, b%address, b%ld, &
            s%vl, s%vu, s%il, s%iu, real(0, REAL_KIND), s%found, w, vectors%address, vectors%ld, s%indices, &
            stream_or_default(stream)), [6, 5, 8, 7, 1, 1, 1, 2, 2, 8, 9, 10, 11, 1, 4, 3, 5, 5, 4, 13], info, &
            no_pencil_values)
        m = s%found
    end subroutine
