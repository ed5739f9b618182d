    ! The C functions of this kind.
    interface
        integer(c_int) function c_getrf(layout, m, n, a, lda, ipiv) C_NAME("getrf")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_getrs(layout, trans, n, nrhs, a, lda, ipiv, b, ldb) C_NAME("getrs")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: trans
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_gesv(layout, n, nrhs, a, lda, ipiv, b, ldb) C_NAME("gesv")
            import
            integer(c_int), value :: layout
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_geqrf(layout, m, n, a, lda, tau) C_NAME("geqrf")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_geqrs(layout, m, n, nrhs, a, lda, tau, b, ldb) C_NAME("geqrs")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_heevd(layout, jobz, uplo, n, a, lda, w) C_NAME(SELF_ADJOINT // "evd")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_getrf_gpu(m, n, a, lda, ipiv, stream) C_NAME("getrf_gpu")
            import
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_getrs_gpu(trans, n, nrhs, a, lda, ipiv, b, ldb, stream) &
            C_NAME("getrs_gpu")
            import
            character(kind=c_char), value :: trans
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_gesv_gpu(n, nrhs, a, lda, ipiv, b, ldb, stream) C_NAME("gesv_gpu")
            import
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_geqrf_gpu(m, n, a, lda, tau, stream) C_NAME("geqrf_gpu")
            import
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_geqrs_gpu(m, n, nrhs, a, lda, tau, b, ldb, stream) C_NAME("geqrs_gpu")
            import
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_heevd_gpu(jobz, uplo, n, a, lda, w, stream) &
            C_NAME(SELF_ADJOINT // "evd_gpu")
            import
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_gemv_gpu(trans, m, n, alpha, a, lda, x, incx, beta, y, incy, stream) &
            C_NAME("gemv_gpu")
            import
            character(kind=c_char), value :: trans
            integer(long), value :: m, n, lda, incx, incy
            SCALAR, value :: alpha, beta
            type(c_ptr), value :: a, x, y, stream
        end function
        integer(c_int) function c_gemvt_gpu(m, n, alpha, a, lda, x, y, stream) C_NAME("gemvt_gpu")
            import
            integer(long), value :: m, n, lda
            SCALAR, value :: alpha
            type(c_ptr), value :: a, x, y, stream
        end function
        integer(c_int) function c_hemv_gpu(uplo, n, alpha, a, lda, x, incx, beta, y, incy, stream) &
            C_NAME(SELF_ADJOINT // "mv_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda, incx, incy
            SCALAR, value :: alpha, beta
            type(c_ptr), value :: a, x, y, stream
        end function
        integer(c_int) function c_laswp_gpu(n, a, lda, k1, k2, dipiv, incx, stream) C_NAME("laswp_gpu")
            import
            integer(long), value :: n, lda, k1, k2, incx
            type(c_ptr), value :: a, dipiv, stream
        end function
        integer(c_int) function c_transpose_gpu(m, n, a, lda, b, ldb, stream) C_NAME("transpose_gpu")
            import
            integer(long), value :: m, n, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_setmatrix(layout, m, n, a, lda, b, ldb, stream) C_NAME("setmatrix")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_getmatrix(layout, m, n, a, lda, b, ldb, stream) C_NAME("getmatrix")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
    end interface
