    ! Nonsymmetric eigenproblems, and their steps.

#ifdef IS_COMPLEX
    integer(c_int32_t) function is_stable(w) bind(c, name="")
        SCALAR, intent(in) :: w
        is_stable = merge(1, 0, real(w) < 0)
    end function
#else
    integer(c_int32_t) function is_stable(wr, wi) bind(c, name="")
        SCALAR, intent(in) :: wr, wi
        is_stable = merge(1, 0, real(cmplx(wr, wi, wp)) < 0)
    end function
#endif

    ! The matrix W for which A V = V W and A^H U = U W^H. If it is real, it has a 2 x 2 block for each conjugate pair.
    function spectrum(w)
        complex(wp), intent(in) :: w(n)
        SCALAR :: spectrum(n, n)
        integer :: j
        spectrum = 0
        do j = 1, n
#ifdef IS_COMPLEX
            spectrum(j, j) = w(j)
#else
            spectrum(j, j) = real(w(j))
            if (abs(aimag(w(j))) > 0) spectrum(j, j + merge(1, -1, aimag(w(j)) > 0)) = aimag(w(j))
#endif
        end do
    end function

    logical function is_similar(z, t, a)
        SCALAR, intent(in) :: z(n, n), t(n, n), a(n, n)
        is_similar = near(matmul(z, t), matmul(a, z))
    end function

    subroutine nonsymmetric()
        SCALAR :: a(n, n), vl(n, n), v(n, 2 * n)
        complex(wp) :: w(n)
        real(wp) :: scale(n), norm, rconde(n), rcondv(n)
        type(DEVICE_MATRIX) :: da, dv
        integer :: ilo, ihi, sdim, info
        a = square
        call tandem_geev(a, w, vl, v(n:1:-1, ::2))
        call expect(is_similar(v(n:1:-1, ::2), spectrum(w), square), "geev's right vectors")
        call expect(is_similar(vl, adjoint(spectrum(w)), adjoint(square)), "geev's left vectors")
        a = square
        call tandem_geevx(a, w, ilo, ihi, scale, norm, vl, v(:, :n), rconde, rcondv, "N")
        call expect(is_similar(v(:, :n), spectrum(w), square) .and. ilo == 1 .and. ihi == n, "geevx")
        call expect(abs(norm / maxval(sum(abs(square), 1)) - 1) < n * epsilon(norm), "geevx's norm")
        call expect(all(rconde > 0 .and. rconde < 2 .and. rcondv > 0), "geevx's condition numbers")
        a = square
        call tandem_gees(a, w, vl, is_stable, sdim)
        call expect(is_similar(vl, a, square) .and. sdim == 8 .and. all(real(w(:8)) < 0), "gees")
        a = square
        call tandem_geesx(a, w, select=is_stable, sdim=sdim, rcondv=norm)
        call expect(sdim == 8 .and. norm > 1, "geesx")

        call put(square, da)
        call put(square, dv)
        call tandem_geev_gpu(da, w, vr=dv)
        call expect(is_similar(fetched(dv), spectrum(w), square), "geev on the device")
        call put(square, da)
        rcondv = 0
        call tandem_geevx_gpu(da, w, ilo, ihi, scale, norm, vr=dv, rcondv=rcondv)
        call expect(is_similar(fetched(dv), spectrum(w), square) .and. all(rcondv > 0), "geevx on the device")
        call put(square, da)
        call tandem_gees_gpu(da, w, dv)
        call expect(is_similar(fetched(dv), fetched(da), square), "gees on the device")
        call tandem_geesx_gpu(da, w, select=is_stable, sdim=sdim, rconde=norm)
        call expect(sdim == 8 .and. all(real(w(:8)) < 0) .and. norm > 0 .and. norm <= 1, "geesx on the device")

        call tandem_geev(a, w, vr=v, info=info)
        call expect(info == -4, "a wide vr is argument 4")
        call tandem_geevx(a, w, ilo, ihi, scale, norm, balanc="X", info=info)
        call expect(info == -11, "a bad balanc is argument 11")
        call tandem_free_device(da)
        call tandem_free_device(dv)
    end subroutine

    subroutine nonsymmetric_steps()
        SCALAR :: a(n, n), balanced(n, n), z(n, n), tau(n - 1)
        complex(wp) :: w(n)
        real(wp) :: scale(n)
        type(DEVICE_MATRIX) :: da, dz
        integer :: ilo, ihi, columns, j, info
        a = square
        call tandem_gebal(a, ilo, ihi, scale)
        balanced = a
        call tandem_gehrd(a, tau, ilo, ihi)
        z = a
        call tandem_orghr(z, tau)
        call tandem_hseqr(a, w, z, compz="V")
        call tandem_trevc(a, vr=z, howmny="B")
        call expect(is_similar(z, spectrum(w), balanced), "gebal, gehrd, orghr, hseqr and trevc")
        call tandem_trevc(a, z(:, :2), select=[(j == 1, j=1, n)], m=columns)
        call expect(columns == merge(2, 1, abs(a(2, 1)) > 0), "trevc's selection")

        call put(square, da)
        call tandem_gebal_gpu(da, ilo, ihi, scale)
        call tandem_gehrd_gpu(da, tau)
        call put(fetched(da), dz)
        call tandem_unghr_gpu(dz, tau, ilo, ihi)
        call tandem_hseqr_gpu(da, w, dz, "S", "V")
        call tandem_trevc_gpu(da, vr=dz, howmny="B")
        call expect(is_similar(fetched(dz), spectrum(w), balanced), "the same steps on the device")

        w = 1
        call tandem_hseqr(a, w, ihi=n + 1, info=info)
        call expect(info == -7 .and. all(real(w) > 0), "a bad ihi is argument 7, and leaves w alone")
        call tandem_trevc(a, z(:, :2), info=info)
        call expect(info == -2, "a narrow vl is argument 2")
        call tandem_free_device(da)
        call tandem_free_device(dz)
    end subroutine
