    ! ---- Copies ----

    subroutine setmatrix(a, da, info, stream)
        SCALAR, intent(in), target :: a(:, :)
        type(DEVICE_MATRIX), intent(in) :: da
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(host_matrix), target :: h
        call describe(a, h)
        if (refused("setmatrix", 2, differs(da, h%rows, h%cols), "da and a differ in shape", info)) return
        call finish("setmatrix", c_setmatrix(col_major, h%rows, h%cols, h%address, h%ld, da%address, da%ld, &
                                             stream_or_default(stream)), [1, 1, 1, 1, 1, 2, 2, 4], info)
    end subroutine

    subroutine getmatrix(da, a, info, stream)
        type(DEVICE_MATRIX), intent(in) :: da
        SCALAR, intent(inout), target :: a(:, :)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(host_matrix), target :: h
        call describe(a, h)
        if (refused("getmatrix", 2, differs(da, h%rows, h%cols), "da and a differ in shape", info)) return
        call finish("getmatrix", c_getmatrix(col_major, h%rows, h%cols, da%address, da%ld, h%address, h%ld, &
                                             stream_or_default(stream)), [2, 2, 2, 1, 1, 2, 2, 4], info)
        call write_back(h, a)
    end subroutine

    subroutine setvector(a, da, info, stream)
        SCALAR, intent(in) :: a(:)
        type(DEVICE_MATRIX), intent(in) :: da
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        call setmatrix(reshape(a, [size(a), 1]), da, info, stream)
    end subroutine

    subroutine getvector(da, a, info, stream)
        type(DEVICE_MATRIX), intent(in) :: da
        SCALAR, intent(inout) :: a(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        SCALAR, allocatable :: column(:, :)
        column = reshape(a, [size(a), 1])
        call getmatrix(da, column, info, stream)
        a = column(:, 1)
    end subroutine

    ! ---- Memory. As with allocate, a negative extent counts as zero. ----

    subroutine malloc_pinned(a, m, n, info)
        SCALAR, pointer, intent(out) :: a(:, :)
        integer, intent(in) :: m, n
        integer, intent(out), optional :: info
        type(c_ptr) :: address
        integer(c_int) :: code
        nullify (a)
        code = c_malloc_pinned(address, array_bytes(max(m, 0), max(n, 0), storage_size(zero)))
        if (code == 0) call c_f_pointer(address, a, max([m, n], 0))
        call finish("malloc_pinned", code, [1, 2], info)
    end subroutine

    subroutine malloc_vector(a, n, info)
        SCALAR, pointer, intent(out) :: a(:)
        integer, intent(in) :: n
        integer, intent(out), optional :: info
        SCALAR, pointer :: column(:, :)
        nullify (a)
        call malloc_pinned(column, n, 1, info)
        if (associated(column)) a => column(:, 1)
    end subroutine

    subroutine free_pinned(a, info)
        SCALAR, pointer, intent(inout) :: a(:, :)
        integer, intent(out), optional :: info
        integer(c_int) :: code
        code = 0
        if (associated(a)) code = c_free_pinned(c_loc(a))
        if (code == 0) nullify (a)
        call finish("free_pinned", code, [1], info)
    end subroutine

    subroutine free_vector(a, info)
        SCALAR, pointer, intent(inout) :: a(:)
        integer, intent(out), optional :: info
        integer(c_int) :: code
        code = 0
        if (associated(a)) code = c_free_pinned(c_loc(a))
        if (code == 0) nullify (a)
        call finish("free_pinned", code, [1], info)
    end subroutine

    subroutine malloc_device(a, m, n, info)
        type(DEVICE_MATRIX), intent(out) :: a
        integer, intent(in) :: m, n
        integer, intent(out), optional :: info
        type(c_ptr) :: address
        integer(c_int) :: code
        code = c_malloc_device(address, array_bytes(max(m, 0), max(n, 0), storage_size(zero)))
        if (code == 0) a = DEVICE_MATRIX(address, max(m, 0), max(n, 0), max(m, 1))
        call finish("malloc_device", code, [1, 2], info)
    end subroutine

    subroutine free_device(a, info)
        type(DEVICE_MATRIX), intent(inout) :: a
        integer, intent(out), optional :: info
        integer(c_int) :: code
        code = 0
        if (c_associated(a%address)) code = c_free_device(a%address)
        if (code == 0) a = DEVICE_MATRIX()
        call finish("free_device", code, [1], info)
    end subroutine
