    ! ---- Device matrices. ipiv, tau and w are host arrays. ----

    subroutine getrf_gpu(a, ipiv, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(inout) :: ipiv(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("getrf_gpu", 2, size(ipiv) < min(a%rows, a%cols), "ipiv is shorter than min(m, n)", info)) return
        call finish("getrf_gpu", c_getrf_gpu(a%rows, a%cols, a%address, a%ld, ipiv, stream_or_default(stream)), &
                    [1, 1, 1, 1, 2, 4], info, zero_pivot)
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

    subroutine geqrf_gpu(a, tau, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        SCALAR, intent(inout) :: tau(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("geqrf_gpu", 2, size(tau) < min(a%rows, a%cols), "tau is shorter than min(m, n)", info)) return
        call finish("geqrf_gpu", c_geqrf_gpu(a%rows, a%cols, a%address, a%ld, tau, stream_or_default(stream)), &
                    [1, 1, 1, 1, 2, 4], info)
    end subroutine

    subroutine geqrs_gpu(a, tau, b, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        SCALAR, intent(in) :: tau(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("geqrs_gpu", 1, a%rows < a%cols, "a has fewer rows than columns", info)) return
        if (refused("geqrs_gpu", 2, size(tau) < a%cols, "tau is shorter than n", info)) return
        if (refused("geqrs_gpu", 3, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        call finish("geqrs_gpu", c_geqrs_gpu(a%rows, a%cols, b%cols, a%address, a%ld, tau, b%address, b%ld, &
                                             stream_or_default(stream)), [1, 1, 3, 1, 1, 2, 3, 3, 5], info, zero_in_r)
    end subroutine

    subroutine heevd_gpu(a, w, jobz, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(inout) :: w(:)
        character(*), intent(in), optional :: jobz, uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "evd_gpu"
        character(kind=c_char) :: job, half
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(w) < a%rows, "w is shorter than n", info)) return
        job = letter(jobz, "N")
        half = letter(uplo, "U")
        call finish(routine, c_heevd_gpu(job, half, a%rows, a%address, a%ld, w, stream_or_default(stream)), &
                    [3, 4, 1, 1, 1, 2, 6], info, no_eigenvalues)
    end subroutine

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
