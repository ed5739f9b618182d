    ! ---- Nonsymmetric eigenproblems. w is always complex, a host array, and argument 2. ----

    ! Takes room for the eigenvalues as the C API has them, and says whether the matrix or w is refused.
    logical function refused_spectrum(routine, name, rows, cols, w, parts, info) result(wrong)
        character(*), intent(in) :: routine, name
        integer(long), intent(in) :: rows, cols
        complex(REAL_KIND), intent(in) :: w(:)
        SCALAR, allocatable, intent(out) :: parts(:, :)
        integer, intent(out), optional :: info
        allocate (parts(max(min(rows, size(w, kind=long)), 0_long), size(w_origins)), source=zero)
        wrong = refused(routine, 1, rows /= cols, name // " is not square", info)
        if (.not. wrong) wrong = refused(routine, 2, size(w) < rows, "w is shorter than n", info)
    end function

    ! The outputs must then stay as they were. Without info, such an error has stopped the program.
    logical function has_failed(info)
        integer, intent(in), optional :: info
        has_failed = .false.
        if (present(info)) has_failed = info < 0
    end function

    subroutine join_parts(parts, w)
        SCALAR, intent(in) :: parts(:, :)
        complex(REAL_KIND), intent(inout) :: w(:)
#ifdef IS_COMPLEX
        w(:size(parts, 1)) = parts(:, 1)
#else
        w(:size(parts, 1)) = cmplx(parts(:, 1), parts(:, 2), REAL_KIND)
#endif
    end subroutine

    ! Only the sizes of an optional matrix count, so they may be the host's.
    logical function refused_vectors(routine, position, name, is_given, rows, cols, n, info)
        character(*), intent(in) :: routine, name
        integer, intent(in) :: position
        logical, intent(in) :: is_given
        integer(long), intent(in) :: rows, cols, n
        integer, intent(out), optional :: info
        refused_vectors = refused(routine, position, is_given .and. any([rows, cols] /= n), &
            name // " is not n x n", info)
    end function

    character(kind=c_char) function job_for(is_given)
        logical, intent(in) :: is_given
        job_for = merge("V", "N", is_given)
    end function

    character(kind=c_char) function sense_for(values, vectors)
        logical, intent(in) :: values, vectors
        sense_for = merge(merge("B", "E", vectors), job_for(vectors), values)
    end function

    type(DEVICE_MATRIX) function given_or_empty(a)
        type(DEVICE_MATRIX), intent(in), optional :: a
        given_or_empty = DEVICE_MATRIX()
        if (present(a)) given_or_empty = a
    end function

    subroutine geev(a, w, vl, vr, info)
        SCALAR, intent(inout), target :: a(:, :)
        complex(REAL_KIND), intent(inout) :: w(:)
        SCALAR, intent(inout), target, optional :: vl(:, :), vr(:, :)
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, l, r
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: jobvl, jobvr
        jobvl = job_for(present(vl))
        jobvr = job_for(present(vr))
        call describe(a, h)
        if (present(vl)) call describe(vl, l)
        if (present(vr)) call describe(vr, r)
        if (refused_spectrum("geev", "a", h%rows, h%cols, w, parts, info)) return
        if (refused_vectors("geev", 3, "vl", present(vl), l%rows, l%cols, h%rows, info)) return
        if (refused_vectors("geev", 4, "vr", present(vr), r%rows, r%cols, h%rows, info)) return
        call finish("geev", c_geev(col_major, jobvl, jobvr, h%rows, h%address, h%ld, EIGENVALUES, l%address, &
            l%ld, r%address, r%ld), [1, 3, 4, 1, 1, 1, w_origins, 3, 3, 4, 4], info, no_convergence)
        if (has_failed(info)) return
        call join_parts(parts, w)
        if (present(vl)) call write_back(l, vl)
        if (present(vr)) call write_back(r, vr)
    end subroutine

    subroutine geev_gpu(a, w, vl, vr, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        complex(REAL_KIND), intent(inout) :: w(:)
        type(DEVICE_MATRIX), intent(in), optional :: vl, vr
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: l, r
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: jobvl, jobvr
        jobvl = job_for(present(vl))
        jobvr = job_for(present(vr))
        l = given_or_empty(vl)
        r = given_or_empty(vr)
        if (refused_spectrum("geev_gpu", "a", a%rows, a%cols, w, parts, info)) return
        if (refused_vectors("geev_gpu", 3, "vl", present(vl), l%rows, l%cols, a%rows, info)) return
        if (refused_vectors("geev_gpu", 4, "vr", present(vr), r%rows, r%cols, a%rows, info)) return
        call finish("geev_gpu", c_geev_gpu(jobvl, jobvr, a%rows, a%address, a%ld, EIGENVALUES, l%address, l%ld, &
            r%address, r%ld, stream_or_default(stream)), &
            [3, 4, 1, 1, 1, w_origins, 3, 3, 4, 4, 6], info, no_convergence)
        if (has_failed(info)) return
        call join_parts(parts, w)
    end subroutine

    ! Takes room for geevx's condition numbers, and says whether its argument 9 or 10 is refused.
    logical function refused_conditions(routine, n, both_sides, rconde, rcondv, conditions, info) result(wrong)
        character(*), intent(in) :: routine
        integer(long), intent(in) :: n
        logical, intent(in) :: both_sides
        real(REAL_KIND), intent(in), optional :: rconde(:), rcondv(:)
        real(REAL_KIND), allocatable, intent(out) :: conditions(:, :)
        integer, intent(out), optional :: info
        allocate (conditions(n, 2), source=real(zero, REAL_KIND))
        wrong = .true.
        if (present(rconde)) then
            if (refused(routine, 9, size(rconde) < n, "rconde is shorter than n", info)) return
            if (refused(routine, 9, .not. both_sides, "rconde needs vl and vr", info)) return
        end if
        if (present(rcondv)) then
            if (refused(routine, 10, size(rcondv) < n, "rcondv is shorter than n", info)) return
        end if
        wrong = .false.
    end function

    subroutine geevx(a, w, ilo, ihi, scale, abnrm, vl, vr, rconde, rcondv, balanc, info)
        SCALAR, intent(inout), target :: a(:, :)
        complex(REAL_KIND), intent(inout) :: w(:)
        integer(c_int32_t), intent(inout) :: ilo, ihi
        real(REAL_KIND), intent(inout) :: scale(:), abnrm
        SCALAR, intent(inout), target, optional :: vl(:, :), vr(:, :)
        real(REAL_KIND), intent(inout), optional :: rconde(:), rcondv(:)
        character(*), intent(in), optional :: balanc
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, l, r
        SCALAR, allocatable :: parts(:, :)
        real(REAL_KIND), allocatable :: conditions(:, :)
        character(kind=c_char) :: job, jobvl, jobvr, sense
        job = letter(balanc, "B")
        jobvl = job_for(present(vl))
        jobvr = job_for(present(vr))
        sense = sense_for(present(rconde), present(rcondv))
        call describe(a, h)
        if (present(vl)) call describe(vl, l)
        if (present(vr)) call describe(vr, r)
        if (refused_spectrum("geevx", "a", h%rows, h%cols, w, parts, info)) return
        if (refused("geevx", 5, size(scale) < h%rows, "scale is shorter than n", info)) return
        if (refused_vectors("geevx", 7, "vl", present(vl), l%rows, l%cols, h%rows, info)) return
        if (refused_vectors("geevx", 8, "vr", present(vr), r%rows, r%cols, h%rows, info)) return
        if (refused_conditions("geevx", h%rows, present(vl) .and. present(vr), rconde, rcondv, conditions, info)) return
        call finish("geevx", c_geevx(col_major, job, jobvl, jobvr, sense, h%rows, h%address, h%ld, EIGENVALUES, &
            l%address, l%ld, r%address, r%ld, ilo, ihi, scale, abnrm, conditions(:, 1), conditions(:, 2)), &
            [1, 11, 7, 8, 9, 1, 1, 1, w_origins, 7, 7, 8, 8, 3, 4, 5, 6, 9, 10], info, no_convergence)
        if (has_failed(info)) return
        call join_parts(parts, w)
        call write_back(h, a)
        if (present(vl)) call write_back(l, vl)
        if (present(vr)) call write_back(r, vr)
        if (present(rconde)) rconde(:h%rows) = conditions(:, 1)
        if (present(rcondv)) rcondv(:h%rows) = conditions(:, 2)
    end subroutine

    subroutine geevx_gpu(a, w, ilo, ihi, scale, abnrm, vl, vr, rconde, rcondv, balanc, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        complex(REAL_KIND), intent(inout) :: w(:)
        integer(c_int32_t), intent(inout) :: ilo, ihi
        real(REAL_KIND), intent(inout) :: scale(:), abnrm
        type(DEVICE_MATRIX), intent(in), optional :: vl, vr
        real(REAL_KIND), intent(inout), optional :: rconde(:), rcondv(:)
        character(*), intent(in), optional :: balanc
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: l, r
        SCALAR, allocatable :: parts(:, :)
        real(REAL_KIND), allocatable :: conditions(:, :)
        character(kind=c_char) :: job, jobvl, jobvr, sense
        job = letter(balanc, "B")
        jobvl = job_for(present(vl))
        jobvr = job_for(present(vr))
        sense = sense_for(present(rconde), present(rcondv))
        l = given_or_empty(vl)
        r = given_or_empty(vr)
        if (refused_spectrum("geevx_gpu", "a", a%rows, a%cols, w, parts, info)) return
        if (refused("geevx_gpu", 5, size(scale) < a%rows, "scale is shorter than n", info)) return
        if (refused_vectors("geevx_gpu", 7, "vl", present(vl), l%rows, l%cols, a%rows, info)) return
        if (refused_vectors("geevx_gpu", 8, "vr", present(vr), r%rows, r%cols, a%rows, info)) return
        if (refused_conditions("geevx_gpu", a%rows, present(vl) .and. present(vr), rconde, rcondv, conditions, info)) &
            return
        call finish("geevx_gpu", c_geevx_gpu(job, jobvl, jobvr, sense, a%rows, a%address, a%ld, EIGENVALUES, &
            l%address, l%ld, r%address, r%ld, ilo, ihi, scale, abnrm, conditions(:, 1), conditions(:, 2), &
            stream_or_default(stream)), &
            [11, 7, 8, 9, 1, 1, 1, w_origins, 7, 7, 8, 8, 3, 4, 5, 6, 9, 10, 13], info, no_convergence)
        if (has_failed(info)) return
        call join_parts(parts, w)
        if (present(rconde)) rconde(:a%rows) = conditions(:, 1)
        if (present(rcondv)) rcondv(:a%rows) = conditions(:, 2)
    end subroutine

    ! gees's arguments sort and select.
    subroutine prepare_sorting(select, sort, callback)
        procedure(selector), optional :: select
        character(kind=c_char), intent(out) :: sort
        type(c_funptr), intent(out) :: callback
        sort = merge("S", "N", present(select))
        callback = c_null_funptr
        if (present(select)) callback = c_funloc(select)
    end subroutine

    subroutine gees(a, w, vs, select, sdim, info)
        SCALAR, intent(inout), target :: a(:, :)
        complex(REAL_KIND), intent(inout) :: w(:)
        SCALAR, intent(inout), target, optional :: vs(:, :)
        procedure(selector), optional :: select
        integer, intent(out), optional :: sdim, info
        type(host_matrix), target :: h, z
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: sort, jobvs
        type(c_funptr) :: callback
        integer(c_int32_t) :: selected
        selected = 0
        call prepare_sorting(select, sort, callback)
        jobvs = job_for(present(vs))
        call describe(a, h)
        if (present(vs)) call describe(vs, z)
        if (refused_spectrum("gees", "a", h%rows, h%cols, w, parts, info)) return
        if (refused_vectors("gees", 3, "vs", present(vs), z%rows, z%cols, h%rows, info)) return
        call finish("gees", c_gees(col_major, jobvs, sort, callback, h%rows, h%address, h%ld, selected, &
            EIGENVALUES, z%address, z%ld), [1, 3, 4, 4, 1, 1, 1, 5, w_origins, 3, 3], info, no_schur_form)
        if (has_failed(info)) return
        call join_parts(parts, w)
        call write_back(h, a)
        if (present(vs)) call write_back(z, vs)
        if (present(sdim)) sdim = selected
    end subroutine

    subroutine gees_gpu(a, w, vs, select, sdim, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        complex(REAL_KIND), intent(inout) :: w(:)
        type(DEVICE_MATRIX), intent(in), optional :: vs
        procedure(selector), optional :: select
        integer, intent(out), optional :: sdim, info
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: z
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: sort, jobvs
        type(c_funptr) :: callback
        integer(c_int32_t) :: selected
        selected = 0
        call prepare_sorting(select, sort, callback)
        jobvs = job_for(present(vs))
        z = given_or_empty(vs)
        if (refused_spectrum("gees_gpu", "a", a%rows, a%cols, w, parts, info)) return
        if (refused_vectors("gees_gpu", 3, "vs", present(vs), z%rows, z%cols, a%rows, info)) return
        call finish("gees_gpu", c_gees_gpu(jobvs, sort, callback, a%rows, a%address, a%ld, selected, &
            EIGENVALUES, z%address, z%ld, stream_or_default(stream)), &
            [3, 4, 4, 1, 1, 1, 5, w_origins, 3, 3, 7], info, no_schur_form)
        if (has_failed(info)) return
        call join_parts(parts, w)
        if (present(sdim)) sdim = selected
    end subroutine

    subroutine geesx(a, w, vs, select, sdim, rconde, rcondv, info)
        SCALAR, intent(inout), target :: a(:, :)
        complex(REAL_KIND), intent(inout) :: w(:)
        SCALAR, intent(inout), target, optional :: vs(:, :)
        procedure(selector), optional :: select
        integer, intent(out), optional :: sdim, info
        real(REAL_KIND), intent(out), optional :: rconde, rcondv
        type(host_matrix), target :: h, z
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: sort, sense, jobvs
        type(c_funptr) :: callback
        integer(c_int32_t) :: selected
        real(REAL_KIND) :: conditions(2)
        selected = 0
        conditions = 0
        sense = sense_for(present(rconde), present(rcondv))
        call prepare_sorting(select, sort, callback)
        jobvs = job_for(present(vs))
        call describe(a, h)
        if (present(vs)) call describe(vs, z)
        if (refused_spectrum("geesx", "a", h%rows, h%cols, w, parts, info)) return
        if (refused_vectors("geesx", 3, "vs", present(vs), z%rows, z%cols, h%rows, info)) return
        if (refused("geesx", 4, sense /= "N" .and. sort == "N", "rconde and rcondv need select", info)) return
        call finish("geesx", c_geesx(col_major, jobvs, sort, callback, sense, h%rows, h%address, h%ld, selected, &
            EIGENVALUES, z%address, z%ld, conditions(1), conditions(2)), &
            [1, 3, 4, 4, 6, 1, 1, 1, 5, w_origins, 3, 3, 6, 7], info, no_schur_form)
        if (has_failed(info)) return
        call join_parts(parts, w)
        call write_back(h, a)
        if (present(vs)) call write_back(z, vs)
        if (present(sdim)) sdim = selected
        if (present(rconde)) rconde = conditions(1)
        if (present(rcondv)) rcondv = conditions(2)
    end subroutine

    subroutine geesx_gpu(a, w, vs, select, sdim, rconde, rcondv, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        complex(REAL_KIND), intent(inout) :: w(:)
        type(DEVICE_MATRIX), intent(in), optional :: vs
        procedure(selector), optional :: select
        integer, intent(out), optional :: sdim, info
        real(REAL_KIND), intent(out), optional :: rconde, rcondv
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: z
        SCALAR, allocatable :: parts(:, :)
        character(kind=c_char) :: sort, sense, jobvs
        type(c_funptr) :: callback
        integer(c_int32_t) :: selected
        real(REAL_KIND) :: conditions(2)
        selected = 0
        conditions = 0
        sense = sense_for(present(rconde), present(rcondv))
        call prepare_sorting(select, sort, callback)
        jobvs = job_for(present(vs))
        z = given_or_empty(vs)
        if (refused_spectrum("geesx_gpu", "a", a%rows, a%cols, w, parts, info)) return
        if (refused_vectors("geesx_gpu", 3, "vs", present(vs), z%rows, z%cols, a%rows, info)) return
        if (refused("geesx_gpu", 4, sense /= "N" .and. sort == "N", "rconde and rcondv need select", info)) return
        call finish("geesx_gpu", c_geesx_gpu(jobvs, sort, callback, sense, a%rows, a%address, a%ld, selected, &
            EIGENVALUES, z%address, z%ld, conditions(1), conditions(2), stream_or_default(stream)), &
            [3, 4, 4, 6, 1, 1, 1, 5, w_origins, 3, 3, 6, 7, 9], info, no_schur_form)
        if (has_failed(info)) return
        call join_parts(parts, w)
        if (present(sdim)) sdim = selected
        if (present(rconde)) rconde = conditions(1)
        if (present(rcondv)) rcondv = conditions(2)
    end subroutine
