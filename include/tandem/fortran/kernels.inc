    ! ---- Kernels, asynchronous on the stream. alpha is 1 and beta is 0 unless given. ----

    SCALAR function given(factor, default)
        SCALAR, intent(in), optional :: factor
        SCALAR, intent(in) :: default
        given = default
        if (present(factor)) given = factor
    end function

    logical function differs(a, rows, cols)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(long), intent(in) :: rows, cols
        differs = a%rows /= rows .or. a%cols /= cols
    end function

    subroutine gemv_gpu(a, x, y, alpha, beta, trans, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, x, y
        SCALAR, intent(in), optional :: alpha, beta
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: op
        logical :: plain
        op = letter(trans, "N")
        plain = scan(op, "Nn") > 0
        if (refused("gemv_gpu", 6, scan(op, "NnTtCc") == 0, "trans is none of N, T and C", info)) return
        if (refused("gemv_gpu", 2, differs(x, merge(a%cols, a%rows, plain), 1_long), "x does not fit a", info)) return
        if (refused("gemv_gpu", 3, differs(y, merge(a%rows, a%cols, plain), 1_long), "y does not fit a", info)) return
        call finish("gemv_gpu", c_gemv_gpu(op, a%rows, a%cols, given(alpha, one), a%address, a%ld, x%address, 1_long, &
                                           given(beta, zero), y%address, 1_long, stream_or_default(stream)), &
                    [6, 1, 1, 4, 1, 1, 2, 2, 5, 3, 3, 8], info)
    end subroutine

    subroutine gemvt_gpu(a, x, y, alpha, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, x, y
        SCALAR, intent(in), optional :: alpha
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("gemvt_gpu", 2, differs(x, a%rows, 1_long), "x does not fit a", info)) return
        if (refused("gemvt_gpu", 3, differs(y, a%cols, 1_long), "y does not fit a", info)) return
        call finish("gemvt_gpu", c_gemvt_gpu(a%rows, a%cols, given(alpha, one), a%address, a%ld, x%address, y%address, &
                                             stream_or_default(stream)), [1, 1, 4, 1, 1, 2, 3, 6], info)
    end subroutine

    subroutine hemv_gpu(a, x, y, alpha, beta, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, x, y
        SCALAR, intent(in), optional :: alpha, beta
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "mv_gpu"
        character(kind=c_char) :: half
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, differs(x, a%rows, 1_long), "x does not fit a", info)) return
        if (refused(routine, 3, differs(y, a%rows, 1_long), "y does not fit a", info)) return
        half = letter(uplo, "U")
        call finish(routine, c_hemv_gpu(half, a%rows, given(alpha, one), a%address, a%ld, x%address, 1_long, &
                                        given(beta, zero), y%address, 1_long, stream_or_default(stream)), &
                    [6, 1, 4, 1, 1, 2, 2, 5, 3, 3, 8], info)
    end subroutine

    ! dipiv is the address of 32-bit pivots in device memory.
    subroutine laswp_gpu(a, k1, k2, dipiv, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer, intent(in) :: k1, k2
        type(c_ptr), intent(in) :: dipiv
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("laswp_gpu", 3, k2 > a%rows, "k2 lies beyond the last row", info)) return
        call finish("laswp_gpu", c_laswp_gpu(a%cols, a%address, a%ld, int(k1, long), int(k2, long), dipiv, 1_long, &
                                             stream_or_default(stream)), [1, 1, 1, 2, 3, 4, 4, 6], info)
    end subroutine

    subroutine transpose_gpu(a, b, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("transpose_gpu", 2, differs(b, a%cols, a%rows), "b lacks the shape of a's transpose", info)) return
        call finish("transpose_gpu", c_transpose_gpu(a%rows, a%cols, a%address, a%ld, b%address, b%ld, &
                                                     stream_or_default(stream)), [1, 1, 1, 1, 2, 2, 4], info)
    end subroutine
