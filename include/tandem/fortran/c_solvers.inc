    ! The C functions behind cholesky.inc, q.inc and eigen.inc.
    interface
        integer(c_int) function c_getri(layout, n, a, lda, ipiv) C_NAME("getri")
            import
            integer(c_int), value :: layout
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_getri_gpu(n, a, lda, ipiv, stream) C_NAME("getri_gpu")
            import
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_potrf(layout, uplo, n, a, lda) C_NAME("potrf")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
        end function
        integer(c_int) function c_potrf_gpu(uplo, n, a, lda, stream) C_NAME("potrf_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
        end function
        integer(c_int) function c_potrs(layout, uplo, n, nrhs, a, lda, b, ldb) C_NAME("potrs")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_potrs_gpu(uplo, n, nrhs, a, lda, b, ldb, stream) C_NAME("potrs_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_posv(layout, uplo, n, nrhs, a, lda, b, ldb) C_NAME("posv")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_posv_gpu(uplo, n, nrhs, a, lda, b, ldb, stream) C_NAME("posv_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_potri(layout, uplo, n, a, lda) C_NAME("potri")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
        end function
        integer(c_int) function c_potri_gpu(uplo, n, a, lda, stream) C_NAME("potri_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
        end function
        integer(c_int) function c_orgqr(layout, m, n, k, a, lda, tau) C_NAME(ORTHOGONAL // "gqr")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, k, lda
            type(c_ptr), value :: a
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_orgqr_gpu(m, n, k, a, lda, tau, stream) C_NAME(ORTHOGONAL // "gqr_gpu")
            import
            integer(long), value :: m, n, k, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormqr(layout, side, trans, m, n, k, a, lda, tau, c, ldc) C_NAME(ORTHOGONAL // "mqr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: trans, side
            integer(long), value :: m, n, k, lda, ldc
            type(c_ptr), value :: a, c
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormqr_gpu(side, trans, m, n, k, a, lda, tau, c, ldc, stream) &
            C_NAME(ORTHOGONAL // "mqr_gpu")
            import
            character(kind=c_char), value :: trans, side
            integer(long), value :: m, n, k, lda, ldc
            type(c_ptr), value :: a, c, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_gels(layout, trans, m, n, nrhs, a, lda, b, ldb) C_NAME("gels")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: trans
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_gels_gpu(trans, m, n, nrhs, a, lda, b, ldb, stream) C_NAME("gels_gpu")
            import
            character(kind=c_char), value :: trans
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_heevr(layout, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, found, w, z, &
            ldz, indices) C_NAME(SELF_ADJOINT // "evr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo, jobz, range
            integer(long), value :: n, lda, ldz, il, iu
            real(REAL_KIND), value :: vl, vu, abstol
            type(c_ptr), value :: a, z
            real(REAL_KIND), intent(inout) :: w(*)
            integer(c_int32_t), intent(inout) :: found, indices(*)
        end function
        integer(c_int) function c_heevr_gpu(jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, found, w, z, ldz, &
            indices, stream) C_NAME(SELF_ADJOINT // "evr_gpu")
            import
            character(kind=c_char), value :: uplo, jobz, range
            integer(long), value :: n, lda, ldz, il, iu
            real(REAL_KIND), value :: vl, vu, abstol
            type(c_ptr), value :: a, z, stream
            real(REAL_KIND), intent(inout) :: w(*)
            integer(c_int32_t), intent(inout) :: found, indices(*)
        end function
        integer(c_int) function c_hegvd(layout, itype, jobz, uplo, n, a, lda, b, ldb, w) C_NAME(SELF_ADJOINT // "gvd")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo, jobz
            integer(long), value :: itype, n, lda, ldb
            type(c_ptr), value :: a, b
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegvd_gpu(itype, jobz, uplo, n, a, lda, b, ldb, w, stream) &
            C_NAME(SELF_ADJOINT // "gvd_gpu")
            import
            character(kind=c_char), value :: uplo, jobz
            integer(long), value :: itype, n, lda, ldb
            type(c_ptr), value :: a, b, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegvx(layout, itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, abstol, &
            found, w, z, ldz, indices) C_NAME(SELF_ADJOINT // "gvx")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo, jobz, range
            integer(long), value :: itype, n, lda, ldb, ldz, il, iu
            real(REAL_KIND), value :: vl, vu, abstol
            type(c_ptr), value :: a, b, z
            real(REAL_KIND), intent(inout) :: w(*)
            integer(c_int32_t), intent(inout) :: found, indices(*)
        end function
        integer(c_int) function c_hegvx_gpu(itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, abstol, &
            found, w, z, ldz, indices, stream) C_NAME(SELF_ADJOINT // "gvx_gpu")
            import
            character(kind=c_char), value :: uplo, jobz, range
            integer(long), value :: itype, n, lda, ldb, ldz, il, iu
            real(REAL_KIND), value :: vl, vu, abstol
            type(c_ptr), value :: a, b, z, stream
            real(REAL_KIND), intent(inout) :: w(*)
            integer(c_int32_t), intent(inout) :: found, indices(*)
        end function
    end interface
