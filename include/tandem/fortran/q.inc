    ! ---- Q, of as many reflectors as tau has elements, and gels, for host arrays and device matrices ----

    subroutine orgqr(a, tau, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(in) :: tau(:)
        integer, intent(out), optional :: info
        character(*), parameter :: routine = ORTHOGONAL // "gqr"
        type(host_matrix), target :: ha
        call describe(a, ha)
        call finish(routine, c_orgqr(col_major, ha%rows, ha%cols, size(tau, kind=long), ha%address, ha%ld, tau), &
            [1, 1, 1, 2, 1, 1, 2], info)
        call write_back(ha, a)
    end subroutine

    subroutine orgqr_gpu(a, tau, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        SCALAR, intent(in) :: tau(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = ORTHOGONAL // "gqr_gpu"
        call finish(routine, c_orgqr_gpu(a%rows, a%cols, size(tau, kind=long), a%address, a%ld, tau, &
            stream_or_default(stream)), [1, 1, 2, 1, 1, 2, 4], info)
    end subroutine

    subroutine ormqr(a, tau, c, side, trans, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(inout), target :: c(:, :)
        SCALAR, intent(in) :: tau(:)
        character(*), intent(in), optional :: side, trans
        integer, intent(out), optional :: info
        character(*), parameter :: routine = ORTHOGONAL // "mqr"
        type(host_matrix), target :: ha, hc
        character(kind=c_char) :: from, op
        from = letter(side, "L")
        op = letter(trans, "N")
        call describe(a, ha)
        call describe(c, hc)
        if (refused(routine, 2, size(tau) > ha%cols, "tau is longer than a is wide", info)) return
        if (refused(routine, 3, ha%rows /= merge(hc%cols, hc%rows, scan(from, "Rr") > 0), "c does not fit a", info)) &
            return
        call finish(routine, c_ormqr(col_major, from, op, hc%rows, hc%cols, size(tau, kind=long), ha%address, ha%ld, &
            tau, hc%address, hc%ld), [1, 4, 5, 3, 3, 2, 1, 1, 2, 3, 3], info)
        call write_back(hc, c)
    end subroutine

    subroutine ormqr_gpu(a, tau, c, side, trans, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, c
        SCALAR, intent(in) :: tau(:)
        character(*), intent(in), optional :: side, trans
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = ORTHOGONAL // "mqr_gpu"
        character(kind=c_char) :: from, op
        from = letter(side, "L")
        op = letter(trans, "N")
        if (refused(routine, 2, size(tau) > a%cols, "tau is longer than a is wide", info)) return
        if (refused(routine, 3, a%rows /= merge(c%cols, c%rows, scan(from, "Rr") > 0), "c does not fit a", info)) return
        call finish(routine, c_ormqr_gpu(from, op, c%rows, c%cols, size(tau, kind=long), a%address, a%ld, tau, &
            c%address, c%ld, stream_or_default(stream)), [4, 5, 3, 3, 2, 1, 1, 2, 3, 3, 7], info)
    end subroutine

    subroutine gels(a, b, trans, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: op
        op = letter(trans, "N")
        call describe(a, ha)
        call describe(b, hb)
        if (refused("gels", 2, hb%rows /= max(ha%rows, ha%cols), "b does not have max(m, n) rows", info)) return
        call finish("gels", c_gels(col_major, op, ha%rows, ha%cols, hb%cols, ha%address, ha%ld, hb%address, hb%ld), &
            [1, 3, 1, 1, 2, 1, 1, 2, 2], info, zero_in_r)
        call write_back(ha, a)
        call write_back(hb, b)
    end subroutine

    subroutine gels_gpu(a, b, trans, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: op
        op = letter(trans, "N")
        if (refused("gels_gpu", 2, b%rows /= max(a%rows, a%cols), "b does not have max(m, n) rows", info)) return
        call finish("gels_gpu", c_gels_gpu(op, a%rows, a%cols, b%cols, a%address, a%ld, b%address, b%ld, &
            stream_or_default(stream)), [3, 1, 1, 2, 1, 1, 2, 2, 5], info, zero_in_r)
    end subroutine

    subroutine gels_vector(a, b, trans, info)
        SCALAR, intent(inout) :: a(:, :)
        SCALAR, intent(inout) :: b(:)
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call gels(a, column, trans, info)
        b = column(:, 1)
    end subroutine
