    ! ---- QR with column pivoting. jpvt and tau are always host arrays. ----

    subroutine geqp3(a, jpvt, tau, info)
        SCALAR, intent(inout), target :: a(:, :)
        integer(c_int32_t), intent(inout) :: jpvt(:)
        SCALAR, intent(inout) :: tau(:)
        integer, intent(out), optional :: info
        type(host_matrix), target :: h
        if (refused("geqp3", 2, size(jpvt) < size(a, 2), "jpvt is shorter than n", info)) return
        if (refused("geqp3", 3, size(tau) < minval(shape(a)), "tau is shorter than min(m, n)", info)) return
        call describe(a, h)
        call finish("geqp3", c_geqp3(col_major, h%rows, h%cols, h%address, h%ld, jpvt, tau), [1, 1, 1, 1, 1, 2, 3], &
            info)
        call write_back(h, a)
    end subroutine

    subroutine geqp3_gpu(a, jpvt, tau, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(inout) :: jpvt(:)
        SCALAR, intent(inout) :: tau(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("geqp3_gpu", 2, size(jpvt) < a%cols, "jpvt is shorter than n", info)) return
        if (refused("geqp3_gpu", 3, size(tau) < min(a%rows, a%cols), "tau is shorter than min(m, n)", info)) return
        call finish("geqp3_gpu", c_geqp3_gpu(a%rows, a%cols, a%address, a%ld, jpvt, tau, stream_or_default(stream)), &
            [1, 1, 1, 1, 2, 3, 5], info)
    end subroutine

    subroutine gelsy(a, b, jpvt, rcond, rank, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        integer(c_int32_t), intent(inout) :: jpvt(:)
        real(REAL_KIND), intent(in) :: rcond
        integer, intent(out), optional :: rank, info
        type(host_matrix), target :: ha, hb
        integer(c_int32_t) :: found
        call describe(a, ha)
        call describe(b, hb)
        if (refused("gelsy", 2, hb%rows /= max(ha%rows, ha%cols), "b does not have max(m, n) rows", info)) return
        if (refused("gelsy", 3, size(jpvt) < ha%cols, "jpvt is shorter than n", info)) return
        found = 0
        call finish("gelsy", c_gelsy(col_major, ha%rows, ha%cols, hb%cols, ha%address, ha%ld, hb%address, hb%ld, jpvt, &
            rcond, found), [1, 1, 1, 2, 1, 1, 2, 2, 3, 4, 5], info)
        if (present(rank)) rank = found
        call write_back(ha, a)
        call write_back(hb, b)
    end subroutine

    subroutine gelsy_gpu(a, b, jpvt, rcond, rank, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        integer(c_int32_t), intent(inout) :: jpvt(:)
        real(REAL_KIND), intent(in) :: rcond
        integer, intent(out), optional :: rank, info
        type(c_ptr), intent(in), optional :: stream
        integer(c_int32_t) :: found
        if (refused("gelsy_gpu", 2, b%rows /= max(a%rows, a%cols), "b does not have max(m, n) rows", info)) return
        if (refused("gelsy_gpu", 3, size(jpvt) < a%cols, "jpvt is shorter than n", info)) return
        found = 0
        call finish("gelsy_gpu", c_gelsy_gpu(a%rows, a%cols, b%cols, a%address, a%ld, b%address, b%ld, jpvt, rcond, &
            found, stream_or_default(stream)), [1, 1, 2, 1, 1, 2, 2, 3, 4, 5, 7], info)
        if (present(rank)) rank = found
    end subroutine

    subroutine gelsy_vector(a, b, jpvt, rcond, rank, info)
        SCALAR, intent(inout) :: a(:, :), b(:)
        integer(c_int32_t), intent(inout) :: jpvt(:)
        real(REAL_KIND), intent(in) :: rcond
        integer, intent(out), optional :: rank, info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call gelsy(a, column, jpvt, rcond, rank, info)
        b = column(:, 1)
    end subroutine
