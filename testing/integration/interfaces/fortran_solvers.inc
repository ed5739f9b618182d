    ! Inverses, Cholesky's factorization, Q, gels, and selected and generalized eigenproblems.

    subroutine prepare(spd, unit)
        SCALAR, intent(out) :: spd(n, n), unit(n, n)
        SCALAR :: wide(n, m)
        integer :: j
        wide = adjoint(tall)
        spd = matmul(wide, tall)
        unit = 0
        do j = 1, n
            unit(j, j) = 1
        end do
    end subroutine

    function triangular(a)
        SCALAR, intent(in) :: a(n, n)
        SCALAR :: triangular(n, n)
        triangular = lower(a) - lower(0 * a)
    end function

    logical function has_pairs(b, z, w)
        SCALAR, intent(in) :: b(:, :), z(:, :)
        real(wp), intent(in) :: w(:)
        has_pairs = near(matmul(hermitian, z), matmul(b, z) * spread(w(:size(z, 2)), 1, n))
    end function

    subroutine put(a, da)
        SCALAR, intent(in) :: a(:, :)
        type(DEVICE_MATRIX), intent(inout) :: da
        if (c_associated(da%address)) call tandem_free_device(da)
        call tandem_malloc_device(da, size(a, 1), size(a, 2))
        call tandem_setmatrix(a, da)
    end subroutine

    function fetched(da)
        type(DEVICE_MATRIX), intent(in) :: da
        SCALAR :: fetched(da%rows, da%cols)
        call tandem_getmatrix(da, fetched)
    end function

    subroutine host_solvers()
        SCALAR, allocatable :: a(:, :), b(:, :), z(:, :)
        SCALAR :: spd(n, n), unit(n, n), tau(n)
        real(wp) :: w(n), middle
        integer :: ipiv(n), found, info
        call prepare(spd, unit)
        a = square
        call tandem_getrf(a, ipiv)
        call tandem_getri(a, ipiv)
        call expect(near(matmul(a, square), unit), "getri")
        a = lower(spd)
        b = matmul(spd, x)
        call tandem_potrf(a, uplo="L")
        call tandem_potrs(a, b, uplo="L")
        call expect(near(b, x), "potrs")
        b = matmul(triangular(a), x)
        call tandem_trtrs(a, b, uplo="L")
        call expect(near(b, x), "trtrs")
        b = a
        call tandem_trtri(b, uplo="L")
        call expect(near(matmul(triangular(b), triangular(a)), unit), "trtri")
        call tandem_potri(a, uplo="L")
        call expect(near(matmul(spd, a(:, 1:1)), unit(:, 1:1)), "potri")
        a = spd
        b = matmul(spd, x)
        call tandem_posv(a, b)
        call expect(near(b, x), "posv")
        a = square
        b = unit
        call tandem_geqrf(a, tau)
        call tandem_ormqr(a, tau, b, side="R")
        call tandem_ungqr(a, tau)
        call expect(near(a, b) .and. .not. near(a, unit), "orgqr and ormqr")
        a = tall
        b = matmul(tall, x)
        call tandem_gels(a, b)
        call expect(near(b(:n, :), x), "gels")
        a = lower(hermitian)
        z = unit
        call tandem_syevr(a, w, found, z, uplo="L", il=2, iu=4)
        call expect(found == 3 .and. has_pairs(unit, z(:, :3), w), "syevr")
        a = hermitian
        middle = (w(2) + w(3)) / 2
        call tandem_heevx(a, w, found, vu=middle)
        call expect(found == 3, "syevx")
        call tandem_syevr(a, w, found, vl=middle, iu=3, info=info)
        call expect(info == -8, "two selections")
        a = hermitian
        b = spd
        call tandem_sygvd(a, b, w, jobz="V")
        call expect(has_pairs(spd, a, w), "sygvd")
        a = hermitian
        b = spd
        call tandem_hegvx(a, b, w, found, z, iu=2)
        call expect(found == 2 .and. has_pairs(spd, z(:, :2), w), "sygvx")
        a = spd
        tau = matmul(spd, x(:, 1))
        call tandem_posv(a, tau)
        call expect(near(reshape(tau, [n, 1]), x(:, 1:1)), "posv with a vector")
    end subroutine

    subroutine device_solvers()
        SCALAR, allocatable :: a(:, :), b(:, :), z(:, :)
        SCALAR :: spd(n, n), unit(n, n), tau(n)
        real(wp) :: w(n), middle
        integer :: ipiv(n), found, info
        type(DEVICE_MATRIX) :: da, db, dz
        call prepare(spd, unit)
        call put(square, da)
        call tandem_getrf_gpu(da, ipiv)
        call tandem_getri_gpu(da, ipiv)
        a = fetched(da)
        call expect(near(matmul(a, square), unit), "getri_gpu")
        call put(lower(spd), da)
        call put(matmul(spd, x), db)
        call tandem_potrf_gpu(da, uplo="L")
        call tandem_potrs_gpu(da, db, uplo="L")
        b = fetched(db)
        call expect(near(b, x), "potrs_gpu")
        call tandem_potri_gpu(da, uplo="L")
        a = fetched(da)
        call expect(near(matmul(spd, a(:, 1:1)), unit(:, 1:1)), "potri_gpu")
        call put(spd, da)
        call put(matmul(spd, x), db)
        call tandem_posv_gpu(da, db)
        b = fetched(db)
        call expect(near(b, x), "posv_gpu")
        call put(lower(spd), da)
        call put(matmul(triangular(spd), x), db)
        call tandem_trtrs_gpu(da, db, uplo="L")
        b = fetched(db)
        call expect(near(b, x), "trtrs_gpu")
        call tandem_trtri_gpu(da, uplo="L")
        b = fetched(da)
        call expect(near(matmul(triangular(b), triangular(spd)), unit), "trtri_gpu")
        call put(square, da)
        call put(unit, db)
        call tandem_geqrf_gpu(da, tau)
        call tandem_ormqr_gpu(da, tau, db, side="R")
        b = fetched(db)
        call tandem_ungqr_gpu(da, tau)
        a = fetched(da)
        call expect(near(a, b) .and. .not. near(a, unit), "orgqr and ormqr_gpu")
        call put(tall, da)
        call put(matmul(tall, x), db)
        call tandem_gels_gpu(da, db)
        b = fetched(db)
        call expect(near(b(:n, :), x), "gels_gpu")
        call put(lower(hermitian), da)
        call put(unit, dz)
        call tandem_syevr_gpu(da, w, found, dz, uplo="L", il=2, iu=4)
        z = fetched(dz)
        call expect(found == 3 .and. has_pairs(unit, z(:, :3), w), "syevr_gpu")
        call put(hermitian, da)
        middle = (w(2) + w(3)) / 2
        call tandem_heevx_gpu(da, w, found, vu=middle)
        call expect(found == 3, "syevx_gpu")
        call tandem_syevr_gpu(da, w, found, vl=middle, iu=3, info=info)
        call expect(info == -8, "two selections_gpu")
        call put(hermitian, da)
        call put(spd, db)
        call tandem_sygvd_gpu(da, db, w, jobz="V")
        a = fetched(da)
        call expect(has_pairs(spd, a, w), "sygvd_gpu")
        call put(hermitian, da)
        call put(spd, db)
        call tandem_hegvx_gpu(da, db, w, found, dz, iu=2)
        z = fetched(dz)
        call expect(found == 2 .and. has_pairs(spd, z(:, :2), w), "sygvx_gpu")
        call tandem_free_device(da)
        call tandem_free_device(db)
        call tandem_free_device(dz)
    end subroutine
