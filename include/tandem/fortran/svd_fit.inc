    ! Least squares of any rank, from the macros that svd.inc sets.

    subroutine ON_HOST(a, b, s, rank, rcond, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        real(REAL_KIND), intent(inout) :: s(:)
        integer, intent(out), optional :: rank, info
        real(REAL_KIND), intent(in), optional :: rcond
        type(host_matrix), target :: ha, hb
        integer(c_int32_t) :: found
        call describe(a, ha)
        call describe(b, hb)
        if (refused(STEM, 2, hb%rows /= max(ha%rows, ha%cols), "b does not have max(m, n) rows", info)) return
        if (refused(STEM, 3, size(s) < min(ha%rows, ha%cols), "s is shorter than min(m, n)", info)) return
        found = 0
        call finish(STEM, C_ON_HOST(col_major, ha%rows, ha%cols, hb%cols, ha%address, ha%ld, hb%address, hb%ld, s, &
            threshold(rcond), found), [1, 1, 1, 2, 1, 1, 2, 2, 3, 5, 4], info, no_convergence)
        if (present(rank)) rank = found
        call write_back(ha, a)
        call write_back(hb, b)
    end subroutine

    subroutine ON_GPU(a, b, s, rank, rcond, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        real(REAL_KIND), intent(inout) :: s(:)
        integer, intent(out), optional :: rank, info
        real(REAL_KIND), intent(in), optional :: rcond
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = STEM // "_gpu"
        integer(c_int32_t) :: found
        if (refused(routine, 2, b%rows /= max(a%rows, a%cols), "b does not have max(m, n) rows", info)) return
        if (refused(routine, 3, size(s) < min(a%rows, a%cols), "s is shorter than min(m, n)", info)) return
        found = 0
        call finish(routine, C_ON_GPU(a%rows, a%cols, b%cols, a%address, a%ld, b%address, b%ld, s, threshold(rcond), &
            found, stream_or_default(stream)), [1, 1, 2, 1, 1, 2, 2, 3, 5, 4, 7], info, no_convergence)
        if (present(rank)) rank = found
    end subroutine

    subroutine ON_VECTOR(a, b, s, rank, rcond, info)
        SCALAR, intent(inout) :: a(:, :), b(:)
        real(REAL_KIND), intent(inout) :: s(:)
        integer, intent(out), optional :: rank, info
        real(REAL_KIND), intent(in), optional :: rcond
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call ON_HOST(a, column, s, rank, rcond, info)
        b = column(:, 1)
    end subroutine

#undef STEM
#undef ON_HOST
#undef ON_GPU
#undef ON_VECTOR
#undef C_ON_HOST
#undef C_ON_GPU
