    ! ---- Condition numbers ----

    subroutine gecon(a, anorm, rcond, norm, info)
        SCALAR, intent(in), target :: a(:, :)
        real(REAL_KIND), intent(in) :: anorm
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: norm
        integer, intent(out), optional :: info
        type(host_matrix), target :: h
        character(kind=c_char) :: which
        which = letter(norm, "1")
        rcond = 0
        call describe(a, h)
        if (refused("gecon", 1, h%rows /= h%cols, "a is not square", info)) return
        call finish("gecon", c_gecon(col_major, which, h%rows, h%address, h%ld, anorm, rcond), [1, 4, 1, 1, 1, 2, 3], &
            info)
    end subroutine

    subroutine gecon_gpu(a, anorm, rcond, norm, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(in) :: anorm
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: norm
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: which
        which = letter(norm, "1")
        rcond = 0
        if (refused("gecon_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        call finish("gecon_gpu", c_gecon_gpu(which, a%rows, a%address, a%ld, anorm, rcond, stream_or_default(stream)), &
            [4, 1, 1, 1, 2, 3, 6], info)
    end subroutine

    subroutine pocon(a, anorm, rcond, uplo, info)
        SCALAR, intent(in), target :: a(:, :)
        real(REAL_KIND), intent(in) :: anorm
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(host_matrix), target :: h
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        rcond = 0
        call describe(a, h)
        if (refused("pocon", 1, h%rows /= h%cols, "a is not square", info)) return
        call finish("pocon", c_pocon(col_major, half, h%rows, h%address, h%ld, anorm, rcond), [1, 4, 1, 1, 1, 2, 3], &
            info)
    end subroutine

    subroutine pocon_gpu(a, anorm, rcond, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(in) :: anorm
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        rcond = 0
        if (refused("pocon_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        call finish("pocon_gpu", c_pocon_gpu(half, a%rows, a%address, a%ld, anorm, rcond, stream_or_default(stream)), &
            [4, 1, 1, 1, 2, 3, 6], info)
    end subroutine

    subroutine trcon(a, rcond, norm, uplo, diag, info)
        SCALAR, intent(in), target :: a(:, :)
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: norm, uplo, diag
        integer, intent(out), optional :: info
        type(host_matrix), target :: h
        character(kind=c_char) :: which, half, ones
        which = letter(norm, "1")
        half = letter(uplo, "U")
        ones = letter(diag, "N")
        rcond = 0
        call describe(a, h)
        if (refused("trcon", 1, h%rows /= h%cols, "a is not square", info)) return
        call finish("trcon", c_trcon(col_major, which, half, ones, h%rows, h%address, h%ld, rcond), &
            [1, 3, 4, 5, 1, 1, 1, 2], info)
    end subroutine

    subroutine trcon_gpu(a, rcond, norm, uplo, diag, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: norm, uplo, diag
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: which, half, ones
        which = letter(norm, "1")
        half = letter(uplo, "U")
        ones = letter(diag, "N")
        rcond = 0
        if (refused("trcon_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        call finish("trcon_gpu", c_trcon_gpu(which, half, ones, a%rows, a%address, a%ld, rcond, &
            stream_or_default(stream)), [3, 4, 5, 1, 1, 1, 2, 7], info)
    end subroutine
