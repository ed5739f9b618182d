    ! ---- Triangular matrices ----

    subroutine trtri(a, uplo, diag, info)
        SCALAR, intent(inout), target :: a(:, :)
        character(*), intent(in), optional :: uplo, diag
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha
        character(kind=c_char) :: half, ones
        half = letter(uplo, "U")
        ones = letter(diag, "N")
        call describe(a, ha)
        if (refused("trtri", 1, ha%rows /= ha%cols, "a is not square", info)) return
        call finish("trtri", c_trtri(col_major, half, ones, ha%rows, ha%address, ha%ld), [1, 2, 3, 1, 1, 1], info, &
            zero_in_factor)
        call write_back(ha, a)
    end subroutine

    subroutine trtri_gpu(a, uplo, diag, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        character(*), intent(in), optional :: uplo, diag
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: half, ones
        half = letter(uplo, "U")
        ones = letter(diag, "N")
        if (refused("trtri_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        call finish("trtri_gpu", c_trtri_gpu(half, ones, a%rows, a%address, a%ld, stream_or_default(stream)), &
            [2, 3, 1, 1, 1, 5], info, zero_in_factor)
    end subroutine

    subroutine trtrs(a, b, uplo, trans, diag, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(inout), target :: b(:, :)
        character(*), intent(in), optional :: uplo, trans, diag
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: half, op, ones
        half = letter(uplo, "U")
        op = letter(trans, "N")
        ones = letter(diag, "N")
        call describe(a, ha)
        call describe(b, hb)
        if (refused("trtrs", 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused("trtrs", 2, hb%rows /= ha%rows, "b and a differ in their number of rows", info)) return
        call finish("trtrs", c_trtrs(col_major, half, op, ones, ha%rows, hb%cols, ha%address, ha%ld, hb%address, &
            hb%ld), [1, 3, 4, 5, 1, 2, 1, 1, 2, 2], info, zero_in_factor)
        call write_back(hb, b)
    end subroutine

    subroutine trtrs_gpu(a, b, uplo, trans, diag, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        character(*), intent(in), optional :: uplo, trans, diag
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: half, op, ones
        half = letter(uplo, "U")
        op = letter(trans, "N")
        ones = letter(diag, "N")
        if (refused("trtrs_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused("trtrs_gpu", 2, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        call finish("trtrs_gpu", c_trtrs_gpu(half, op, ones, a%rows, b%cols, a%address, a%ld, b%address, b%ld, &
            stream_or_default(stream)), [3, 4, 5, 1, 2, 1, 1, 2, 2, 7], info, zero_in_factor)
    end subroutine

    subroutine trtrs_vector(a, b, uplo, trans, diag, info)
        SCALAR, intent(in) :: a(:, :)
        SCALAR, intent(inout) :: b(:)
        character(*), intent(in), optional :: uplo, trans, diag
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call trtrs(a, column, uplo, trans, diag, info)
        b = column(:, 1)
    end subroutine
