    ! The steps of an eigenproblem, and packed storage.

    subroutine eigen_steps()
        SCALAR :: a(n, n), q(n, n), z(n, n), factor(n, n), tau(n - 1), none(0, 0)
        real(wp) :: d(n), e(n - 1), w(n), rest(n - 1)
        type(DEVICE_MATRIX) :: da, dz
        integer :: j, info
        factor = 0
        do j = 1, n
            factor(j, j) = 2
        end do
        a = lower(4 * hermitian)
        call put(a, da)
        call put(factor, dz)
        call tandem_sygst(a, factor, uplo="L")
        call tandem_hegst_gpu(da, dz, 1, "L")
        call tandem_sytrd(a, d, e, tau, "L")
        w = d
        rest = e
        call tandem_stedc(w, rest, z)
        call tandem_ormtr(a, tau, z, uplo="L")
        call expect(diagonalises(z, w), "sygst, sytrd, stedc and ormtr")
        q = a
        call tandem_orgtr(q, tau, "L")
        call tandem_stedc(d, e, q, "V")
        call expect(diagonalises(q, d), "orgtr and stedc")

        call tandem_hetrd_gpu(da, d, e, tau, "L")
        w = d
        rest = e
        call tandem_stedc_gpu(w, rest, dz)
        call tandem_unmtr_gpu(da, tau, dz, "L", "L", "N")
        call expect(diagonalises(fetched(dz), w), "hegst, hetrd, stedc and unmtr on the device")
        call tandem_ungtr_gpu(da, tau, "L")
        call tandem_stedc_gpu(d, e, da, compz="V")
        call expect(diagonalises(fetched(da), d), "ungtr and stedc on the device")

        call tandem_stedc(d, e, none, "N", info)
        call expect(info == 0, "stedc needs no z for values")
        call tandem_stedc(d, e, none, info=info)
        call expect(info == -3, "a small z is argument 3")
        call tandem_ormtr(a, tau, z, uplo="X", info=info)
        call expect(info == -5, "a bad uplo is argument 5")
        call tandem_free_device(da)
        call tandem_free_device(dz)
    end subroutine

    ! B is 4 I, so the pencil's values are a quarter of A's, and its vectors half as long.
    subroutine packed_storage()
        integer, parameter :: length = n * (n + 1) / 2
        SCALAR :: a(length), b(length), ap(length), bp(2, length), z(n, n)
        real(wp) :: w(n), every(n)
        type(DEVICE_MATRIX) :: da, db, dz
        integer :: i, j, found, info, step
        a = [((hermitian(i, j), i=1, j), j=1, n)]
        b = [((merge(4, 0, i == j) * one, i=1, j), j=1, n)]
        ap = a
        call tandem_spev(ap, every)
        call tandem_malloc_device(dz, n, n)
        do step = 1, 6
            ap = a
            bp(1, :) = b
            found = n
            call put(reshape(a, [length, 1]), da)
            call put(reshape(b, [length, 1]), db)
            select case (step)
            case (1)
                call tandem_spev(ap, w, z)
                call tandem_hpev_gpu(da, w, dz)
            case (2)
                call tandem_hpevd(ap, w, z, "U")
                call tandem_spevd_gpu(da, w, dz)
            case (3)
                call tandem_spevx(ap, w, found, z, il=1)
                call tandem_hpevx_gpu(da, w, found, dz)
            case (4)
                call tandem_spgv(ap, bp(1, :), w, z)
                call tandem_hpgv_gpu(da, db, w, dz)
            case (5)
                call tandem_hpgvd(ap, bp(1, :), w, z, 1)
                call tandem_spgvd_gpu(da, db, w, dz)
            case (6)
                call tandem_spgvx(ap, bp(1, :), w, found, z, vl=-1e6_wp)
                call tandem_hpgvx_gpu(da, db, w, found, dz, iu=n)
            end select
            call expect(found == n .and. diagonalises(z * merge(2, 1, step > 3), w * merge(4, 1, step > 3)), "packed")
            call expect(diagonalises(fetched(dz) * merge(2, 1, step > 3), every), "packed, on the device")
        end do
        call expect(near(bp(1:1, :), reshape(b / 2, [1, length])), "the factor is packed")
        call tandem_spev(ap(2:), w, info=info)
        call expect(info == -1, "an ap that is no triangle is argument 1")
        call tandem_spgvx(ap, b, w, found, il=n + 1, info=info)
        call expect(info == -10, "a bad il is argument 10")
        call tandem_free_device(da)
        call tandem_free_device(db)
        call tandem_free_device(dz)
    end subroutine
