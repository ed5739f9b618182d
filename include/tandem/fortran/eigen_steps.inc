    ! ---- The steps of an eigenproblem. d, e and tau are always host arrays. ----

    subroutine hegst(a, b, itype, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(in), target :: b(:, :)
        integer, intent(in), optional :: itype
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // "gst"
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, hb%rows /= ha%rows .or. hb%cols /= ha%rows, "b and a differ in shape", info)) return
        call finish(routine, c_hegst(col_major, pencil(itype), half, ha%rows, ha%address, ha%ld, hb%address, hb%ld), &
            [1, 3, 4, 1, 1, 1, 2, 2], info)
        call write_back(ha, a)
    end subroutine

    subroutine hegst_gpu(a, b, itype, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        integer, intent(in), optional :: itype
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "gst_gpu"
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, b%rows /= a%rows .or. b%cols /= a%rows, "b and a differ in shape", info)) return
        call finish(routine, c_hegst_gpu(pencil(itype), half, a%rows, a%address, a%ld, b%address, b%ld, &
            stream_or_default(stream)), [3, 4, 1, 1, 1, 2, 2, 6], info)
    end subroutine

    subroutine hetrd(a, d, e, tau, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        real(REAL_KIND), intent(inout) :: d(:), e(:)
        SCALAR, intent(inout) :: tau(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // "trd"
        type(host_matrix), target :: ha
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(d) < ha%rows, "d is shorter than n", info)) return
        if (refused(routine, 3, size(e) < ha%rows - 1, "e is shorter than n - 1", info)) return
        if (refused(routine, 4, size(tau) < ha%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_hetrd(col_major, half, ha%rows, ha%address, ha%ld, d, e, tau), &
            [1, 5, 1, 1, 1, 2, 3, 4], info)
        call write_back(ha, a)
    end subroutine

    subroutine hetrd_gpu(a, d, e, tau, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(inout) :: d(:), e(:)
        SCALAR, intent(inout) :: tau(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "trd_gpu"
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(d) < a%rows, "d is shorter than n", info)) return
        if (refused(routine, 3, size(e) < a%rows - 1, "e is shorter than n - 1", info)) return
        if (refused(routine, 4, size(tau) < a%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_hetrd_gpu(half, a%rows, a%address, a%ld, d, e, tau, stream_or_default(stream)), &
            [5, 1, 1, 1, 2, 3, 4, 7], info)
    end subroutine

    ! z is not optional, since it alone tells a real kind from its complex one.
    subroutine stedc(d, e, z, compz, info)
        real(REAL_KIND), intent(inout) :: d(:), e(:)
        SCALAR, intent(inout), target :: z(:, :)
        character(*), intent(in), optional :: compz
        integer, intent(out), optional :: info
        type(host_matrix), target :: hz
        character(kind=c_char) :: job
        job = letter(compz, "I")
        call describe(z, hz)
        if (refused("stedc", 2, size(e) < size(d) - 1, "e is shorter than n - 1", info)) return
        if (refused("stedc", 3, scan(job, "IiVv") > 0 .and. any(shape(z) /= size(d)), "z is not n x n", info)) return
        call finish("stedc", c_stedc(col_major, job, size(d, kind=long), d, e, hz%address, hz%ld), &
            [1, 4, 1, 1, 2, 3, 3], info, no_convergence)
        call write_back(hz, z)
    end subroutine

    subroutine stedc_gpu(d, e, z, compz, info, stream)
        real(REAL_KIND), intent(inout) :: d(:), e(:)
        type(DEVICE_MATRIX), intent(in) :: z
        character(*), intent(in), optional :: compz
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: job
        job = letter(compz, "I")
        if (refused("stedc_gpu", 2, size(e) < size(d) - 1, "e is shorter than n - 1", info)) return
        if (refused("stedc_gpu", 3, scan(job, "IiVv") > 0 .and. any([z%rows, z%cols] /= size(d)), "z is not n x n", &
            info)) return
        call finish("stedc_gpu", c_stedc_gpu(job, size(d, kind=long), d, e, z%address, z%ld, &
            stream_or_default(stream)), [4, 1, 1, 2, 3, 3, 6], info, no_convergence)
    end subroutine

    subroutine orgtr(a, tau, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(in) :: tau(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = ORTHOGONAL // "gtr"
        type(host_matrix), target :: ha
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < ha%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_orgtr(col_major, half, ha%rows, ha%address, ha%ld, tau), [1, 3, 1, 1, 1, 2], info)
        call write_back(ha, a)
    end subroutine

    subroutine orgtr_gpu(a, tau, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        SCALAR, intent(in) :: tau(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = ORTHOGONAL // "gtr_gpu"
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < a%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_orgtr_gpu(half, a%rows, a%address, a%ld, tau, stream_or_default(stream)), &
            [3, 1, 1, 1, 2, 5], info)
    end subroutine

    subroutine ormtr(a, tau, c, side, uplo, trans, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(in) :: tau(:)
        SCALAR, intent(inout), target :: c(:, :)
        character(*), intent(in), optional :: side, uplo, trans
        integer, intent(out), optional :: info
        character(*), parameter :: routine = ORTHOGONAL // "mtr"
        type(host_matrix), target :: ha, hc
        character(kind=c_char) :: from, half, op
        from = letter(side, "L")
        half = letter(uplo, "U")
        op = letter(trans, "N")
        call describe(a, ha)
        call describe(c, hc)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < ha%rows - 1, "tau is shorter than n - 1", info)) return
        if (refused(routine, 3, ha%rows /= merge(hc%cols, hc%rows, scan(from, "Rr") > 0), "c does not fit a", info)) &
            return
        call finish(routine, c_ormtr(col_major, from, half, op, hc%rows, hc%cols, ha%address, ha%ld, tau, hc%address, &
            hc%ld), [1, 4, 5, 6, 3, 3, 1, 1, 2, 3, 3], info)
        call write_back(hc, c)
    end subroutine

    subroutine ormtr_gpu(a, tau, c, side, uplo, trans, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, c
        SCALAR, intent(in) :: tau(:)
        character(*), intent(in), optional :: side, uplo, trans
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = ORTHOGONAL // "mtr_gpu"
        character(kind=c_char) :: from, half, op
        from = letter(side, "L")
        half = letter(uplo, "U")
        op = letter(trans, "N")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < a%rows - 1, "tau is shorter than n - 1", info)) return
        if (refused(routine, 3, a%rows /= merge(c%cols, c%rows, scan(from, "Rr") > 0), "c does not fit a", info)) return
        call finish(routine, c_ormtr_gpu(from, half, op, c%rows, c%cols, a%address, a%ld, tau, c%address, c%ld, &
            stream_or_default(stream)), [4, 5, 6, 3, 3, 1, 1, 2, 3, 3, 8], info)
    end subroutine
