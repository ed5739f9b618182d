    ! ---- Host arrays ----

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

    subroutine geqrf(a, tau, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(inout) :: tau(:)
        integer, intent(out), optional :: info
        type(host_matrix), target :: h
        if (refused("geqrf", 2, size(tau) < minval(shape(a)), "tau is shorter than min(m, n)", info)) return
        call describe(a, h)
        call finish("geqrf", c_geqrf(col_major, h%rows, h%cols, h%address, h%ld, tau), [1, 1, 1, 1, 1, 2], info)
        call write_back(h, a)
    end subroutine

    subroutine geqrs(a, tau, b, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(in) :: tau(:)
        SCALAR, intent(inout), target :: b(:, :)
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, x
        if (refused("geqrs", 1, size(a, 1) < size(a, 2), "a has fewer rows than columns", info)) return
        if (refused("geqrs", 2, size(tau) < size(a, 2), "tau is shorter than n", info)) return
        if (refused("geqrs", 3, size(b, 1) /= size(a, 1), "b and a differ in their number of rows", info)) return
        call describe(a, h)
        call describe(b, x)
        call finish("geqrs", c_geqrs(col_major, h%rows, h%cols, x%cols, h%address, h%ld, tau, x%address, x%ld), &
                    [1, 1, 1, 3, 1, 1, 2, 3, 3], info, zero_in_r)
        call write_back(x, b)
    end subroutine

    subroutine heevd(a, w, jobz, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // "evd"
        type(host_matrix), target :: h
        character(kind=c_char) :: job, half
        if (refused(routine, 1, size(a, 1) /= size(a, 2), "a is not square", info)) return
        if (refused(routine, 2, size(w) < size(a, 1), "w is shorter than n", info)) return
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        call describe(a, h)
        call finish(routine, c_heevd(col_major, job, half, h%rows, h%address, h%ld, w), [1, 3, 4, 1, 1, 1, 2], info, &
                    no_eigenvalues)
        call write_back(h, a)
    end subroutine

    ! ---- One right-hand side, as a matrix of one column ----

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

    subroutine gesv_vector(a, b, ipiv, info)
        SCALAR, intent(inout) :: a(:, :), b(:)
        integer(c_int32_t), intent(inout), optional :: ipiv(:)
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call gesv(a, column, ipiv, info)
        b = column(:, 1)
    end subroutine

    subroutine geqrs_vector(a, tau, b, info)
        SCALAR, intent(in) :: a(:, :), tau(:)
        SCALAR, intent(inout) :: b(:)
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call geqrs(a, tau, column, info)
        b = column(:, 1)
    end subroutine
