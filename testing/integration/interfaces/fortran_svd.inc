    ! LQ, singular values, and least squares of any rank.

    subroutine lq()
        SCALAR :: wide(n, m), a(n, m), c(n, m), l(n, n), tau(n)
        type(DEVICE_MATRIX) :: da, dc
        integer :: info
        wide = adjoint(tall)
        a = wide
        call tandem_gelqf(a, tau)
        l = triangular(a(:, :n))
        c = 0
        c(:, :n) = l
        call put(c, dc)
        call tandem_ormlq(a, tau, c, side="R")
        call expect(near(c, wide), "ormlq")
        call tandem_unmlq(a, tau, c, info=info)
        call expect(info == -3, "a c that does not fit the rows of a is argument 3")
        call tandem_unglq(a, tau)
        call expect(near(matmul(l, a), wide), "orglq")

        call put(wide, da)
        call tandem_gelqf_gpu(da, tau)
        call tandem_ormlq_gpu(da, tau, dc, side="R")
        call expect(near(fetched(dc), wide), "ormlq_gpu")
        call tandem_orglq_gpu(da, tau)
        call expect(near(fetched(da), a), "orglq_gpu")
        call tandem_free_device(da)
        call tandem_free_device(dc)
    end subroutine

    logical function decomposes(u, s, vt)
        SCALAR, intent(in) :: u(:, :), vt(n, n)
        real(wp), intent(in) :: s(n)
        SCALAR :: scaled(m, n)
        scaled = u(:, :n) * spread(s, 1, m)
        decomposes = near(matmul(scaled, vt), tall)
    end function

    subroutine singular_values()
        SCALAR :: a(m, n), u(2 * m, m), vt(n, n), b(m, nrhs), column(m)
        real(wp) :: s(n), alone(n)
        type(DEVICE_MATRIX) :: da, du, dvt
        integer :: rank, info
        a = tall
        call tandem_gesdd(a, s, u(::2, :), vt)
        call expect(decomposes(u(::2, :), s, vt) .and. abs(sum(abs(u(::2, m))**2) - 1) < 1e-3, "gesdd with all vectors")
        a = tall
        call tandem_gesdd(a, s, vt=vt, jobz="o")
        call expect(decomposes(a, s, vt), "gesdd in place")
        a = tall
        call tandem_gesvd(a, s, u(:m, :n), vt)
        call expect(decomposes(u(:m, :n), s, vt), "gesvd with thin vectors")
        a = tall
        call tandem_gesvd(a, alone)
        call expect(maxval(abs(alone - s)) < 1e-3, "gesvd without vectors")
        call tandem_gesdd(a, s, u(:m, :n), info=info)
        call expect(info == -4, "a missing vt is argument 4")
        call tandem_gesvd(a, s, jobu="O", jobvt="O", info=info)
        call expect(info == -6, "a second O is argument 6")

        call put(tall, da)
        call put(tall, du)
        call put(square, dvt)
        call tandem_gesdd_gpu(da, s, du, dvt)
        call expect(decomposes(fetched(du), s, fetched(dvt)), "gesdd_gpu")
        call put(tall, da)
        call put(square, dvt)
        call tandem_gesvd_gpu(da, s, vt=dvt, jobu="O")
        call expect(decomposes(fetched(da), s, fetched(dvt)), "gesvd_gpu")

        a = tall
        b = matmul(tall, x)
        column = b(:, 1)
        call put(b, du)
        call tandem_gelsd(a, b, s, rank)
        call expect(rank == n .and. near(b(:n, :), x), "gelsd")
        a = tall
        a(:, 2) = a(:, 1)
        call tandem_gelss(a, column, s, rank, rcond=1e-3_wp)
        call expect(rank == n - 1 .and. abs(column(1) - column(2)) < 1e-3, "gelss with a vector")
        call put(tall, da)
        call tandem_gelsd_gpu(da, du, s)
        b = fetched(du)
        call expect(near(b(:n, :), x), "gelsd_gpu")
        call put(0 * tall, da)
        call tandem_gelss_gpu(da, du, s, rank)
        call expect(rank == 0, "gelss_gpu")
        call tandem_free_device(da)
        call tandem_free_device(du)
        call tandem_free_device(dvt)
    end subroutine
