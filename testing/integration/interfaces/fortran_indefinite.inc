    ! The symmetric indefinite routines and their Hermitian twins.

    ! The estimate of the inverse's norm is a lower bound, and seldom under a third of it.
    logical function estimates(rcond, a, inverse)
        real(wp), intent(in) :: rcond
        SCALAR, intent(in) :: a(n, n), inverse(n, n)
        real(wp) :: share
        share = 1 / (rcond * norm1(a) * norm1(inverse))
        estimates = share > 1.0_wp / 3 .and. share < 1 + 30 * n * epsilon(1.0_wp)
    end function

    real(wp) function norm1(a)
        SCALAR, intent(in) :: a(n, n)
        norm1 = maxval(sum(abs(a), 1))
    end function

    subroutine indefinite_matrices()
        SCALAR :: symmetric(n, n), inverse(n, n), a(n, n), b(n, nrhs), column(n)
        type(DEVICE_MATRIX) :: da, db
        real(wp) :: rcond
        integer :: ipiv(n), info
        symmetric = square + transpose(square)
        call prepare(a, inverse)
        a = lower(symmetric)
        call tandem_sysv(a, inverse, uplo="L")
        b = matmul(symmetric, x)
        column = b(:, 1)
        a = lower(symmetric)
        call tandem_sytrf(a, ipiv, uplo="L")
        call tandem_sytrs(a, ipiv, b, uplo="L")
        call tandem_sytrs(a, ipiv, column, uplo="L")
        call expect(near(b, x) .and. near(reshape(column, [n, 1]), x(:, :1)), "sytrs")
        call tandem_sycon(a, ipiv, norm1(symmetric), rcond, uplo="L")
        call expect(estimates(rcond, symmetric, inverse), "sycon")
        call tandem_sycon(a, ipiv, -1.0_wp, rcond, "L", info)
        call expect(info == -3, "sycon's anorm")
        call put(a, da)
        call tandem_sytri(a, ipiv, uplo="L")
        call tandem_sytri_gpu(da, ipiv, uplo="L")
        call expect(near(a, lower(inverse)) .and. near(fetched(da), a), "sytri")

        call prepare(a, inverse)
        call put(hermitian, da)
        call put(inverse, db)
        call tandem_hesv_gpu(da, db, ipiv)
        inverse = fetched(db)
        call tandem_hecon_gpu(da, ipiv, norm1(hermitian), rcond)
        call expect(estimates(rcond, hermitian, inverse), "hecon_gpu")
        call put(lower(hermitian), da)
        call put(matmul(hermitian, x), db)
        call tandem_hetrf_gpu(da, ipiv, uplo="L")
        call tandem_hetrs_gpu(da, ipiv, db, uplo="L")
        call expect(near(fetched(db), x), "hetrs_gpu")
        a = fetched(da)
        call tandem_hetri(a, ipiv, uplo="L")
        call expect(near(a, lower(inverse)), "hetri")
        a = hermitian
        column = matmul(hermitian, x(:, 1))
        call tandem_hesv(a, column)
        call expect(near(reshape(column, [n, 1]), x(:, :1)), "hesv")
        a = 0
        call tandem_hetrf(a, ipiv, info=info)
        call expect(info == n, "hetrf's info")
        call tandem_free_device(da)
        call tandem_free_device(db)
    end subroutine
