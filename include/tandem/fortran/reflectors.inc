    ! A factorization and its Q, from the macros that qr.inc and lq.inc set. A holds COUNT reflectors of LENGTH elements.

    subroutine FACTOR(a, tau, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(inout) :: tau(:)
        integer, intent(out), optional :: info
        character(*), parameter :: routine = "ge" // STEM // "f"
        type(host_matrix), target :: h
        if (refused(routine, 2, size(tau) < minval(shape(a)), "tau is shorter than min(m, n)", info)) return
        call describe(a, h)
        call finish(routine, C_FACTOR(col_major, h%rows, h%cols, h%address, h%ld, tau), [1, 1, 1, 1, 1, 2], info)
        call write_back(h, a)
    end subroutine

    subroutine FACTOR_GPU(a, tau, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        SCALAR, intent(inout) :: tau(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = "ge" // STEM // "f_gpu"
        if (refused(routine, 2, size(tau) < min(a%rows, a%cols), "tau is shorter than min(m, n)", info)) return
        call finish(routine, C_FACTOR_GPU(a%rows, a%cols, a%address, a%ld, tau, stream_or_default(stream)), &
                    [1, 1, 1, 1, 2, 4], info)
    end subroutine

    subroutine FORM_Q(a, tau, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(in) :: tau(:)
        integer, intent(out), optional :: info
        character(*), parameter :: routine = ORTHOGONAL // "g" // STEM
        type(host_matrix), target :: ha
        call describe(a, ha)
        call finish(routine, C_FORM_Q(col_major, ha%rows, ha%cols, size(tau, kind=long), ha%address, ha%ld, tau), &
            [1, 1, 1, 2, 1, 1, 2], info)
        call write_back(ha, a)
    end subroutine

    subroutine FORM_Q_GPU(a, tau, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        SCALAR, intent(in) :: tau(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = ORTHOGONAL // "g" // STEM // "_gpu"
        call finish(routine, C_FORM_Q_GPU(a%rows, a%cols, size(tau, kind=long), a%address, a%ld, tau, &
            stream_or_default(stream)), [1, 1, 2, 1, 1, 2, 4], info)
    end subroutine

    subroutine APPLY_Q(a, tau, c, side, trans, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(inout), target :: c(:, :)
        SCALAR, intent(in) :: tau(:)
        character(*), intent(in), optional :: side, trans
        integer, intent(out), optional :: info
        character(*), parameter :: routine = ORTHOGONAL // "m" // STEM
        type(host_matrix), target :: ha, hc
        character(kind=c_char) :: from, op
        from = letter(side, "L")
        op = letter(trans, "N")
        call describe(a, ha)
        call describe(c, hc)
        if (refused(routine, 2, size(tau) > ha%COUNT, "a has fewer reflectors than tau", info)) return
        if (refused(routine, 3, ha%LENGTH /= merge(hc%cols, hc%rows, scan(from, "Rr") > 0), "c does not fit a", info)) &
            return
        call finish(routine, C_APPLY_Q(col_major, from, op, hc%rows, hc%cols, size(tau, kind=long), ha%address, ha%ld, &
            tau, hc%address, hc%ld), [1, 4, 5, 3, 3, 2, 1, 1, 2, 3, 3], info)
        call write_back(hc, c)
    end subroutine

    subroutine APPLY_Q_GPU(a, tau, c, side, trans, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, c
        SCALAR, intent(in) :: tau(:)
        character(*), intent(in), optional :: side, trans
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = ORTHOGONAL // "m" // STEM // "_gpu"
        character(kind=c_char) :: from, op
        from = letter(side, "L")
        op = letter(trans, "N")
        if (refused(routine, 2, size(tau) > a%COUNT, "a has fewer reflectors than tau", info)) return
        if (refused(routine, 3, a%LENGTH /= merge(c%cols, c%rows, scan(from, "Rr") > 0), "c does not fit a", info)) &
            return
        call finish(routine, C_APPLY_Q_GPU(from, op, c%rows, c%cols, size(tau, kind=long), a%address, a%ld, tau, &
            c%address, c%ld, stream_or_default(stream)), [4, 5, 3, 3, 2, 1, 1, 2, 3, 3, 7], info)
    end subroutine

#undef STEM
#undef LENGTH
#undef COUNT
#undef FACTOR
#undef FACTOR_GPU
#undef C_FACTOR
#undef C_FACTOR_GPU
#undef FORM_Q
#undef FORM_Q_GPU
#undef C_FORM_Q
#undef C_FORM_Q_GPU
#undef APPLY_Q
#undef APPLY_Q_GPU
#undef C_APPLY_Q
#undef C_APPLY_Q_GPU
