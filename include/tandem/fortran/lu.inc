    ! ---- LU, for host arrays, device matrices and one right-hand side. ipiv is always a host array. ----

    subroutine getrf(a, ipiv, info)
        SCALAR, intent(inout), target :: a(:, :)
        integer(c_int32_t), intent(inout) :: ipiv(:)
        integer, intent(out), optional :: info
        type(host_matrix), target :: h
        if (refused("getrf", 2, size(ipiv) < minval(shape(a)), "ipiv is shorter than min(m, n)", info)) return
        call describe(a, h)
        call finish("getrf", c_getrf(col_major, h%rows, h%cols, h%address, h%ld, ipiv), [1, 1, 1, 1, 1, 2], info, &
                    zero_pivot)
        call write_back(h, a)
    end subroutine

    subroutine getrf_gpu(a, ipiv, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(inout) :: ipiv(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("getrf_gpu", 2, size(ipiv) < min(a%rows, a%cols), "ipiv is shorter than min(m, n)", info)) return
        call finish("getrf_gpu", c_getrf_gpu(a%rows, a%cols, a%address, a%ld, ipiv, stream_or_default(stream)), &
                    [1, 1, 1, 1, 2, 4], info, zero_pivot)
    end subroutine

    subroutine getrs(a, ipiv, b, trans, info)
        SCALAR, intent(in), target :: a(:, :)
        integer(c_int32_t), intent(in) :: ipiv(:)
        SCALAR, intent(inout), target :: b(:, :)
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, x
        character(kind=c_char) :: op
        if (refused("getrs", 1, size(a, 1) /= size(a, 2), "a is not square", info)) return
        if (refused("getrs", 2, size(ipiv) < size(a, 1), "ipiv is shorter than n", info)) return
        if (refused("getrs", 3, size(b, 1) /= size(a, 1), "b and a differ in their number of rows", info)) return
        op = letter(trans, "N")
        call describe(a, h)
        call describe(b, x)
        call finish("getrs", c_getrs(col_major, op, h%rows, x%cols, h%address, h%ld, ipiv, x%address, x%ld), &
                    [1, 4, 1, 3, 1, 1, 2, 3, 3], info)
        call write_back(x, b)
    end subroutine

    subroutine getrs_gpu(a, ipiv, b, trans, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        integer(c_int32_t), intent(in) :: ipiv(:)
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: op
        if (refused("getrs_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused("getrs_gpu", 2, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        if (refused("getrs_gpu", 3, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        op = letter(trans, "N")
        call finish("getrs_gpu", c_getrs_gpu(op, a%rows, b%cols, a%address, a%ld, ipiv, b%address, b%ld, &
                                             stream_or_default(stream)), [4, 1, 3, 1, 1, 2, 3, 3, 6], info)
    end subroutine

    subroutine getrs_vector(a, ipiv, b, trans, info)
        SCALAR, intent(in) :: a(:, :)
        integer(c_int32_t), intent(in) :: ipiv(:)
        SCALAR, intent(inout) :: b(:)
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call getrs(a, ipiv, column, trans, info)
        b = column(:, 1)
    end subroutine

    subroutine gesv(a, b, ipiv, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        integer(c_int32_t), intent(inout), optional :: ipiv(:)
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, x
        integer(c_int32_t), allocatable :: pivots(:)
        integer(c_int) :: code
        if (refused("gesv", 1, size(a, 1) /= size(a, 2), "a is not square", info)) return
        if (refused("gesv", 2, size(b, 1) /= size(a, 1), "b and a differ in their number of rows", info)) return
        if (present(ipiv)) then
            if (refused("gesv", 3, size(ipiv) < size(a, 1), "ipiv is shorter than n", info)) return
        end if
        call describe(a, h)
        call describe(b, x)
        allocate (pivots(h%rows))
        code = c_gesv(col_major, h%rows, x%cols, h%address, h%ld, pivots, x%address, x%ld)
        call finish("gesv", code, [1, 1, 2, 1, 1, 3, 2, 2], info, zero_pivot)
        call write_back(h, a)
        call write_back(x, b)
        if (present(ipiv) .and. code >= 0) ipiv(:h%rows) = pivots
    end subroutine

    subroutine gesv_gpu(a, b, ipiv, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        integer(c_int32_t), intent(inout), optional :: ipiv(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        integer(c_int32_t), allocatable :: pivots(:)
        integer(c_int) :: code
        if (refused("gesv_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused("gesv_gpu", 2, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        if (present(ipiv)) then
            if (refused("gesv_gpu", 3, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        end if
        allocate (pivots(a%rows))
        code = c_gesv_gpu(a%rows, b%cols, a%address, a%ld, pivots, b%address, b%ld, stream_or_default(stream))
        call finish("gesv_gpu", code, [1, 2, 1, 1, 3, 2, 2, 5], info, zero_pivot)
        if (present(ipiv) .and. code >= 0) ipiv(:a%rows) = pivots
    end subroutine

    subroutine gesv_vector(a, b, ipiv, info)
        SCALAR, intent(inout) :: a(:, :), b(:)
        integer(c_int32_t), intent(inout), optional :: ipiv(:)
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call gesv(a, column, ipiv, info)
        b = column(:, 1)
    end subroutine

    subroutine getri(a, ipiv, info)
        SCALAR, intent(inout), target :: a(:, :)
        integer(c_int32_t), intent(in) :: ipiv(:)
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha
        call describe(a, ha)
        if (refused("getri", 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused("getri", 2, size(ipiv) < ha%rows, "ipiv is shorter than n", info)) return
        call finish("getri", c_getri(col_major, ha%rows, ha%address, ha%ld, ipiv), [1, 1, 1, 1, 2], info, zero_pivot)
        call write_back(ha, a)
    end subroutine

    subroutine getri_gpu(a, ipiv, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(in) :: ipiv(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("getri_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused("getri_gpu", 2, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        call finish("getri_gpu", c_getri_gpu(a%rows, a%address, a%ld, ipiv, stream_or_default(stream)), &
            [1, 1, 1, 2, 4], info, zero_pivot)
    end subroutine
