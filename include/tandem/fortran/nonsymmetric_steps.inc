    ! ---- The steps of a nonsymmetric eigenproblem. scale, tau and w are always host arrays. ----

    integer(long) function index_or(given, default)
        integer, intent(in), optional :: given
        integer(long), intent(in) :: default
        index_or = default
        if (present(given)) index_or = given
    end function

    subroutine gebal(a, ilo, ihi, scale, job, info)
        SCALAR, intent(inout), target :: a(:, :)
        integer(c_int32_t), intent(inout) :: ilo, ihi
        real(REAL_KIND), intent(inout) :: scale(:)
        character(*), intent(in), optional :: job
        integer, intent(out), optional :: info
        type(host_matrix), target :: h
        character(kind=c_char) :: how
        how = letter(job, "B")
        call describe(a, h)
        if (refused("gebal", 1, h%rows /= h%cols, "a is not square", info)) return
        if (refused("gebal", 4, size(scale) < h%rows, "scale is shorter than n", info)) return
        call finish("gebal", c_gebal(col_major, how, h%rows, h%address, h%ld, ilo, ihi, scale), &
            [1, 5, 1, 1, 1, 2, 3, 4], info, not_finite)
        call write_back(h, a)
    end subroutine

    subroutine gebal_gpu(a, ilo, ihi, scale, job, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(inout) :: ilo, ihi
        real(REAL_KIND), intent(inout) :: scale(:)
        character(*), intent(in), optional :: job
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: how
        how = letter(job, "B")
        if (refused("gebal_gpu", 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused("gebal_gpu", 4, size(scale) < a%rows, "scale is shorter than n", info)) return
        call finish("gebal_gpu", c_gebal_gpu(how, a%rows, a%address, a%ld, ilo, ihi, scale, &
            stream_or_default(stream)), [5, 1, 1, 1, 2, 3, 4, 7], info, not_finite)
    end subroutine

    subroutine gehrd(a, tau, ilo, ihi, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(inout) :: tau(:)
        integer, intent(in), optional :: ilo, ihi
        integer, intent(out), optional :: info
        character(*), parameter :: routine = "gehrd"
        type(host_matrix), target :: h
        call describe(a, h)
        if (refused(routine, 1, h%rows /= h%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < h%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_gehrd(col_major, h%rows, index_or(ilo, 1_long), index_or(ihi, h%rows), h%address, &
            h%ld, tau), [1, 1, 3, 4, 1, 1, 2], info)
        call write_back(h, a)
    end subroutine

    subroutine gehrd_gpu(a, tau, ilo, ihi, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        SCALAR, intent(inout) :: tau(:)
        integer, intent(in), optional :: ilo, ihi
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = "gehrd_gpu"
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < a%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_gehrd_gpu(a%rows, index_or(ilo, 1_long), index_or(ihi, a%rows), a%address, a%ld, tau, &
            stream_or_default(stream)), [1, 3, 4, 1, 1, 2, 6], info)
    end subroutine

    subroutine orghr(a, tau, ilo, ihi, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(in) :: tau(:)
        integer, intent(in), optional :: ilo, ihi
        integer, intent(out), optional :: info
        character(*), parameter :: routine = ORTHOGONAL // "ghr"
        type(host_matrix), target :: h
        call describe(a, h)
        if (refused(routine, 1, h%rows /= h%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < h%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_orghr(col_major, h%rows, index_or(ilo, 1_long), index_or(ihi, h%rows), h%address, &
            h%ld, tau), [1, 1, 3, 4, 1, 1, 2], info)
        call write_back(h, a)
    end subroutine

    subroutine orghr_gpu(a, tau, ilo, ihi, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        SCALAR, intent(in) :: tau(:)
        integer, intent(in), optional :: ilo, ihi
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = ORTHOGONAL // "ghr_gpu"
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(tau) < a%rows - 1, "tau is shorter than n - 1", info)) return
        call finish(routine, c_orghr_gpu(a%rows, index_or(ilo, 1_long), index_or(ihi, a%rows), a%address, a%ld, tau, &
            stream_or_default(stream)), [1, 3, 4, 1, 1, 2, 6], info)
    end subroutine

    subroutine hseqr(h, w, z, job, compz, ilo, ihi, info)
        SCALAR, intent(inout), target :: h(:, :)
        complex(REAL_KIND), intent(inout) :: w(:)
        SCALAR, intent(inout), target, optional :: z(:, :)
        character(*), intent(in), optional :: job, compz
        integer, intent(in), optional :: ilo, ihi
        integer, intent(out), optional :: info
        type(host_matrix), target :: hh, hz
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: form, vectors
        form = letter(job, "S")
        vectors = letter(compz, merge("I", "N", present(z)))
        call describe(h, hh)
        if (present(z)) call describe(z, hz)
        if (refused_spectrum("hseqr", "h", hh%rows, hh%cols, w, parts, info)) return
        if (refused_vectors("hseqr", 3, "z", scan(vectors, "IiVv") > 0, hz%rows, hz%cols, hh%rows, info)) return
        call finish("hseqr", c_hseqr(col_major, form, vectors, hh%rows, index_or(ilo, 1_long), index_or(ihi, hh%rows), &
            hh%address, hh%ld, EIGENVALUES, hz%address, hz%ld), [1, 4, 5, 1, 6, 7, 1, 1, w_origins, 3, 3], &
            info, no_convergence)
        if (has_failed(info)) return
        call join_parts(parts, w)
        call write_back(hh, h)
        if (present(z)) call write_back(hz, z)
    end subroutine

    subroutine hseqr_gpu(h, w, z, job, compz, ilo, ihi, info, stream)
        type(DEVICE_MATRIX), intent(in) :: h
        complex(REAL_KIND), intent(inout) :: w(:)
        type(DEVICE_MATRIX), intent(in), optional :: z
        character(*), intent(in), optional :: job, compz
        integer, intent(in), optional :: ilo, ihi
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: dz
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: form, vectors
        form = letter(job, "S")
        vectors = letter(compz, merge("I", "N", present(z)))
        dz = given_or_empty(z)
        if (refused_spectrum("hseqr_gpu", "h", h%rows, h%cols, w, parts, info)) return
        if (refused_vectors("hseqr_gpu", 3, "z", scan(vectors, "IiVv") > 0, dz%rows, dz%cols, h%rows, info)) return
        call finish("hseqr_gpu", c_hseqr_gpu(form, vectors, h%rows, index_or(ilo, 1_long), index_or(ihi, h%rows), &
            h%address, h%ld, EIGENVALUES, dz%address, dz%ld, stream_or_default(stream)), &
            [4, 5, 1, 6, 7, 1, 1, w_origins, 3, 3, 9], info, no_convergence)
        if (has_failed(info)) return
        call join_parts(parts, w)
    end subroutine

    ! Checks t, vl and vr, which are arguments 1 to 3, and finds trevc's side and mm.
    logical function refused_sides(routine, t_shape, is_given, rows, cols, side, mm, info) result(wrong)
        character(*), intent(in) :: routine
        integer(long), intent(in) :: t_shape(2), rows(2), cols(2)
        logical, intent(in) :: is_given(2)
        character(kind=c_char), intent(out) :: side
        integer(long), intent(out) :: mm
        integer, intent(out), optional :: info
        side = merge(merge("B", "L", is_given(2)), "R", is_given(1))
        mm = minval(cols, is_given)
        wrong = .true.
        if (refused(routine, 1, t_shape(1) /= t_shape(2), "t is not square", info)) return
        if (refused(routine, 3, .not. any(is_given), "neither vl nor vr is given", info)) return
        if (refused(routine, 2, is_given(1) .and. rows(1) /= t_shape(1), "vl does not have n rows", info)) return
        wrong = refused(routine, 3, is_given(2) .and. rows(2) /= t_shape(1), "vr does not have n rows", info)
    end function

    subroutine trevc(t, vl, vr, select, m, howmny, info)
        SCALAR, intent(in), target :: t(:, :)
        SCALAR, intent(inout), target, optional :: vl(:, :), vr(:, :)
        logical, intent(in), optional :: select(:)
        integer, intent(out), optional :: m, info
        character(*), intent(in), optional :: howmny
        type(host_matrix), target :: h, l, r
        character(kind=c_char) :: side, which
        integer(c_int32_t), allocatable :: flags(:)
        integer(c_int32_t) :: found
        integer(long) :: mm
        found = 0
        which = letter(howmny, merge("S", "A", present(select)))
        call describe(t, h)
        if (present(vl)) call describe(vl, l)
        if (present(vr)) call describe(vr, r)
        if (refused_sides("trevc", [h%rows, h%cols], [present(vl), present(vr)], [l%rows, r%rows], [l%cols, r%cols], &
            side, mm, info)) return
        allocate (flags(h%rows), source=0_c_int32_t)
        if (present(select)) then
            if (refused("trevc", 4, size(select) < h%rows, "select is shorter than n", info)) return
            where (select(:h%rows)) flags = 1
        else
            if (refused("trevc", 4, scan(which, "Ss") > 0, "select is not given", info)) return
        end if
        call finish("trevc", c_trevc(col_major, side, which, flags, h%rows, h%address, h%ld, l%address, l%ld, &
            r%address, r%ld, mm, found), &
            [1, 2, 6, 4, 1, 1, 1, 2, 2, 3, 3, merge(2, 3, present(vl) .and. l%cols == mm)], info, not_finite)
        if (present(vl)) call write_back(l, vl)
        if (present(vr)) call write_back(r, vr)
        if (present(m)) m = found
    end subroutine

    subroutine trevc_gpu(t, vl, vr, howmny, info, stream)
        type(DEVICE_MATRIX), intent(in) :: t
        type(DEVICE_MATRIX), intent(in), optional :: vl, vr
        character(*), intent(in), optional :: howmny
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: l, r
        character(kind=c_char) :: side, which
        integer(c_int32_t) :: no_flags(1), found
        integer(long) :: mm
        which = letter(howmny, "A")
        l = given_or_empty(vl)
        r = given_or_empty(vr)
        if (refused_sides("trevc_gpu", [t%rows, t%cols], [present(vl), present(vr)], [l%rows, r%rows], &
            [l%cols, r%cols], side, mm, info)) return
        call finish("trevc_gpu", c_trevc_gpu(side, which, no_flags, t%rows, t%address, t%ld, l%address, l%ld, &
            r%address, r%ld, mm, found, stream_or_default(stream)), &
            [2, 4, 4, 1, 1, 1, 2, 2, 3, 3, merge(2, 3, present(vl) .and. l%cols == mm), 1, 6], info, not_finite)
    end subroutine
