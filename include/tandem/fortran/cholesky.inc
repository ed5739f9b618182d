    ! ---- Cholesky's factorization ----

    subroutine potrf(a, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        if (refused("potrf", 1, ha%rows /= ha%cols, "a is not square", info)) return
        call finish("potrf", c_potrf(col_major, half, ha%rows, ha%address, ha%ld), [1, 2, 1, 1, 1], info, indefinite)
        call write_back(ha, a)
    end subroutine

    subroutine potrf_gpu(a, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused("potrf_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        call finish("potrf_gpu", c_potrf_gpu(half, a%rows, a%address, a%ld, stream_or_default(stream)), &
            [2, 1, 1, 1, 4], info, indefinite)
    end subroutine

    subroutine potrs(a, b, uplo, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(inout), target :: b(:, :)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        if (refused("potrs", 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused("potrs", 2, hb%rows /= ha%rows, "b and a differ in their number of rows", info)) return
        call finish("potrs", c_potrs(col_major, half, ha%rows, hb%cols, ha%address, ha%ld, hb%address, hb%ld), &
            [1, 3, 1, 2, 1, 1, 2, 2], info)
        call write_back(hb, b)
    end subroutine

    subroutine potrs_gpu(a, b, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused("potrs_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused("potrs_gpu", 2, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        call finish("potrs_gpu", c_potrs_gpu(half, a%rows, b%cols, a%address, a%ld, b%address, b%ld, &
            stream_or_default(stream)), [3, 1, 2, 1, 1, 2, 2, 5], info)
    end subroutine

    subroutine potrs_vector(a, b, uplo, info)
        SCALAR, intent(in) :: a(:, :)
        SCALAR, intent(inout) :: b(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call potrs(a, column, uplo, info)
        b = column(:, 1)
    end subroutine

    subroutine posv(a, b, uplo, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        if (refused("posv", 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused("posv", 2, hb%rows /= ha%rows, "b and a differ in their number of rows", info)) return
        call finish("posv", c_posv(col_major, half, ha%rows, hb%cols, ha%address, ha%ld, hb%address, hb%ld), &
            [1, 3, 1, 2, 1, 1, 2, 2], info, indefinite)
        call write_back(ha, a)
        call write_back(hb, b)
    end subroutine

    subroutine posv_gpu(a, b, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused("posv_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused("posv_gpu", 2, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        call finish("posv_gpu", c_posv_gpu(half, a%rows, b%cols, a%address, a%ld, b%address, b%ld, &
            stream_or_default(stream)), [3, 1, 2, 1, 1, 2, 2, 5], info, indefinite)
    end subroutine

    subroutine posv_vector(a, b, uplo, info)
        SCALAR, intent(inout) :: a(:, :)
        SCALAR, intent(inout) :: b(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call posv(a, column, uplo, info)
        b = column(:, 1)
    end subroutine

    subroutine potri(a, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        if (refused("potri", 1, ha%rows /= ha%cols, "a is not square", info)) return
        call finish("potri", c_potri(col_major, half, ha%rows, ha%address, ha%ld), [1, 2, 1, 1, 1], info, &
            zero_in_factor)
        call write_back(ha, a)
    end subroutine

    subroutine potri_gpu(a, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused("potri_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        call finish("potri_gpu", c_potri_gpu(half, a%rows, a%address, a%ld, stream_or_default(stream)), &
            [2, 1, 1, 1, 4], info, zero_in_factor)
    end subroutine
