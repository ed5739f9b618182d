    ! ---- Host arrays as the C API takes them ----

    subroutine describe(a, h)
        SCALAR, intent(in), target :: a(:, :)
        type(host_matrix), intent(out), target :: h
        integer(long), parameter :: bytes = storage_size(zero) / 8
        integer(long) :: down, across
        h%rows = size(a, 1, long)
        h%cols = size(a, 2, long)
        h%ld = max(h%rows, 1_long)
        if (h%rows == 0 .or. h%cols == 0) return
        h%address = c_loc(a(1, 1))
        down = bytes
        across = bytes * h%ld
        if (h%rows > 1) down = transfer(c_loc(a(2, 1)), 0_c_intptr_t) - transfer(h%address, 0_c_intptr_t)
        if (h%cols > 1) across = transfer(c_loc(a(1, 2)), 0_c_intptr_t) - transfer(h%address, 0_c_intptr_t)
        if (down == bytes .and. across >= bytes * h%ld .and. mod(across, bytes) == 0) then
            h%ld = across / bytes
        else
            allocate (h%copy(h%rows, h%cols))
            h%copy(:, :) = a
            h%address = c_loc(h%copy)
        end if
    end subroutine

    subroutine write_back(h, a)
        type(host_matrix), intent(in) :: h
        SCALAR, intent(inout) :: a(:, :)
        if (allocated(h%copy)) a = h%copy
    end subroutine
