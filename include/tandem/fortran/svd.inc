    ! ---- Singular values. s is always a host array. ----

    ! Without an option, the room for the vectors says which are wanted.
    character(kind=c_char) function vector_job(option, is_given, is_square)
        character(*), intent(in), optional :: option
        logical, intent(in) :: is_given, is_square
        vector_job = letter(option, merge(merge("A", "S", is_square), "N", is_given))
    end function

    ! gesdd's job as gesvd's two. With "O" the longer vectors replace a.
    function split_job(job, m, n) result(jobs)
        character(kind=c_char), intent(in) :: job
        integer(long), intent(in) :: m, n
        character(kind=c_char) :: jobs(2)
        jobs = job
        if (scan(job, "Oo") > 0) jobs(merge(2, 1, m >= n)) = "S"
    end function

    ! Checks s, u and vt, which are arguments 2 to 4. Only the matrices' sizes count, so they may be the host's.
    logical function refused_outputs(routine, jobs, m, n, s, u_shape, vt_shape, info) result(wrong)
        character(*), intent(in) :: routine
        character(kind=c_char), intent(in) :: jobs(2)
        integer(long), intent(in) :: m, n, u_shape(2), vt_shape(2)
        real(REAL_KIND), intent(in) :: s(:)
        integer, intent(out), optional :: info
        logical :: wanted(2)
        integer(long) :: counts(2)
        wanted = scan(jobs, "AaSs") > 0
        counts = merge([m, n], min(m, n), scan(jobs, "Aa") > 0)
        wrong = .true.
        if (refused(routine, 2, size(s) < min(m, n), "s is shorter than min(m, n)", info)) return
        if (refused(routine, 3, wanted(1) .and. any(u_shape /= [m, counts(1)]), "u does not fit a", info)) return
        wrong = refused(routine, 4, wanted(2) .and. any(vt_shape /= [counts(2), n]), "vt does not fit a", info)
    end function

    subroutine gesdd(a, s, u, vt, jobz, info)
        SCALAR, intent(inout), target :: a(:, :)
        real(REAL_KIND), intent(inout) :: s(:)
        SCALAR, intent(inout), target, optional :: u(:, :), vt(:, :)
        character(*), intent(in), optional :: jobz
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, hu, hv
        character(kind=c_char) :: job
        call describe(a, h)
        if (present(u)) call describe(u, hu)
        if (present(vt)) call describe(vt, hv)
        job = vector_job(jobz, present(u) .or. present(vt), hu%rows == hu%cols .and. hv%rows == hv%cols)
        if (refused_outputs("gesdd", split_job(job, h%rows, h%cols), h%rows, h%cols, s, [hu%rows, hu%cols], &
            [hv%rows, hv%cols], info)) return
        call finish("gesdd", c_gesdd(col_major, job, h%rows, h%cols, h%address, h%ld, s, hu%address, hu%ld, &
            hv%address, hv%ld), [1, 5, 1, 1, 1, 1, 2, 3, 3, 4, 4], info, no_convergence)
        call write_back(h, a)
        if (present(u)) call write_back(hu, u)
        if (present(vt)) call write_back(hv, vt)
    end subroutine

    subroutine gesdd_gpu(a, s, u, vt, jobz, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(inout) :: s(:)
        type(DEVICE_MATRIX), intent(in), optional :: u, vt
        character(*), intent(in), optional :: jobz
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: du, dv
        character(kind=c_char) :: job
        if (present(u)) du = u
        if (present(vt)) dv = vt
        job = vector_job(jobz, present(u) .or. present(vt), du%rows == du%cols .and. dv%rows == dv%cols)
        if (refused_outputs("gesdd_gpu", split_job(job, a%rows, a%cols), a%rows, a%cols, s, [du%rows, du%cols], &
            [dv%rows, dv%cols], info)) return
        call finish("gesdd_gpu", c_gesdd_gpu(job, a%rows, a%cols, a%address, a%ld, s, du%address, du%ld, dv%address, &
            dv%ld, stream_or_default(stream)), [5, 1, 1, 1, 1, 2, 3, 3, 4, 4, 7], info, no_convergence)
    end subroutine

    subroutine gesvd(a, s, u, vt, jobu, jobvt, info)
        SCALAR, intent(inout), target :: a(:, :)
        real(REAL_KIND), intent(inout) :: s(:)
        SCALAR, intent(inout), target, optional :: u(:, :), vt(:, :)
        character(*), intent(in), optional :: jobu, jobvt
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, hu, hv
        character(kind=c_char) :: jobs(2)
        real(REAL_KIND), allocatable :: superb(:)
        call describe(a, h)
        if (present(u)) call describe(u, hu)
        if (present(vt)) call describe(vt, hv)
        jobs = [vector_job(jobu, present(u), hu%rows == hu%cols), vector_job(jobvt, present(vt), hv%rows == hv%cols)]
        if (refused_outputs("gesvd", jobs, h%rows, h%cols, s, [hu%rows, hu%cols], [hv%rows, hv%cols], info)) return
        allocate (superb(size(s)))
        call finish("gesvd", c_gesvd(col_major, jobs(1), jobs(2), h%rows, h%cols, h%address, h%ld, s, hu%address, &
            hu%ld, hv%address, hv%ld, superb), [1, 5, 6, 1, 1, 1, 1, 2, 3, 3, 4, 4], info, no_convergence)
        call write_back(h, a)
        if (present(u)) call write_back(hu, u)
        if (present(vt)) call write_back(hv, vt)
    end subroutine

    subroutine gesvd_gpu(a, s, u, vt, jobu, jobvt, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        real(REAL_KIND), intent(inout) :: s(:)
        type(DEVICE_MATRIX), intent(in), optional :: u, vt
        character(*), intent(in), optional :: jobu, jobvt
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        type(DEVICE_MATRIX) :: du, dv
        character(kind=c_char) :: jobs(2)
        real(REAL_KIND), allocatable :: superb(:)
        if (present(u)) du = u
        if (present(vt)) dv = vt
        jobs = [vector_job(jobu, present(u), du%rows == du%cols), vector_job(jobvt, present(vt), dv%rows == dv%cols)]
        if (refused_outputs("gesvd_gpu", jobs, a%rows, a%cols, s, [du%rows, du%cols], [dv%rows, dv%cols], info)) return
        allocate (superb(size(s)))
        call finish("gesvd_gpu", c_gesvd_gpu(jobs(1), jobs(2), a%rows, a%cols, a%address, a%ld, s, du%address, du%ld, &
            dv%address, dv%ld, superb, stream_or_default(stream)), [5, 6, 1, 1, 1, 1, 2, 3, 3, 4, 4, 2, 8], info, &
            no_convergence)
    end subroutine

    ! A negative one stands for the machine's precision.
    real(REAL_KIND) function threshold(rcond)
        real(REAL_KIND), intent(in), optional :: rcond
        threshold = -1
        if (present(rcond)) threshold = rcond
    end function

#define STEM "gelsd"
#define ON_HOST gelsd
#define ON_GPU gelsd_gpu
#define ON_VECTOR gelsd_vector
#define C_ON_HOST c_gelsd
#define C_ON_GPU c_gelsd_gpu
#include "svd_fit.inc"

#define STEM "gelss"
#define ON_HOST gelss
#define ON_GPU gelss_gpu
#define ON_VECTOR gelss_vector
#define C_ON_HOST c_gelss
#define C_ON_GPU c_gelss_gpu
#include "svd_fit.inc"
