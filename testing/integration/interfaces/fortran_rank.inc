    ! Condition numbers, and QR with column pivoting.

    ! With ones on the diagonal and -1 below it, the inverse is all ones.
    subroutine condition_numbers()
        SCALAR :: a(n, n)
        real(wp) :: rcond(6)
        type(DEVICE_MATRIX) :: da
        integer :: j, info
        a = 0
        do j = 1, n
            a(j, j) = 1
            if (j > 1) a(j, j - 1) = -1
        end do
        call put(a, da)
        call tandem_gecon(a, 2.0_wp, rcond(1))
        call tandem_gecon_gpu(da, 2.0_wp, rcond(2), norm="I")
        call tandem_trcon(lower(a), rcond(3), uplo="L")
        call tandem_trcon_gpu(da, rcond(4), "I", "L", "U")
        call tandem_pocon(lower(a), 4.0_wp / (n + 1), rcond(5), uplo="L")
        call tandem_pocon_gpu(da, 4.0_wp / (n + 1), rcond(6), uplo="L")
        call expect(all(abs(2 * n * rcond - 1) < 1e-3), "condition numbers")
        call tandem_gecon(a, -1.0_wp, rcond(1), info=info)
        call expect(info == -2, "a negative anorm is argument 2")
        call tandem_free_device(da)
    end subroutine

    subroutine pivoted_qr()
        SCALAR :: a(m, n), b(m, nrhs), column(m), tau(n), r(n, n)
        integer :: jpvt(n), rank, info
        type(DEVICE_MATRIX) :: da, db
        a = tall
        jpvt = 0
        jpvt(5) = 1
        call tandem_geqp3(a, jpvt, tau)
        r = transpose(triangular(transpose(a(:n, :))))
        call put(tall, da)
        call tandem_orgqr(a, tau)
        call expect(jpvt(1) == 5 .and. near(matmul(a, r), tall(:, jpvt)), "geqp3")
        jpvt = 0
        jpvt(5) = 1
        call tandem_geqp3_gpu(da, jpvt, tau)
        call tandem_orgqr_gpu(da, tau)
        call expect(near(fetched(da), a), "geqp3_gpu")
        call tandem_geqp3(a, jpvt(2:), tau, info)
        call expect(info == -2, "a short jpvt is argument 2")

        a = tall
        a(:, 2) = a(:, 1)
        b = matmul(tall, x)
        column = b(:, 1)
        jpvt = 0
        call tandem_gelsy(a, column, jpvt, 1e-3_wp, rank)
        call expect(rank == n - 1 .and. abs(column(1) - column(2)) < 1e-3, "gelsy with a vector")
        call put(tall, da)
        call put(b, db)
        jpvt = 0
        call tandem_gelsy_gpu(da, db, jpvt, 1e-3_wp, rank)
        b = fetched(db)
        call expect(rank == n .and. near(b(:n, :), x), "gelsy_gpu")
        call tandem_free_device(da)
        call tandem_free_device(db)
    end subroutine
