    ! ---- Eigenproblems. w is always a host array. ----

    ! A bound that is left out is the end of the spectrum.
    subroutine choose(n, vl, vu, il, iu, s)
        integer(long), intent(in) :: n
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        type(selection), intent(out) :: s
        s%iu = n
        if (present(vl)) s%vl = vl
        if (present(vu)) s%vu = vu
        if (present(il)) s%il = il
        if (present(iu)) s%iu = iu
        if (present(il) .or. present(iu)) s%range = "I"
        if (present(vl) .or. present(vu)) s%range = merge("V", "?", s%range == "A")
        s%most = s%iu - s%il + 1
        allocate (s%indices(2 * n))
    end subroutine

    integer(long) function pencil(itype)
        integer, intent(in), optional :: itype
        pencil = 1
        if (present(itype)) pencil = itype
    end function

#define STEM "evd"
#define ON_HOST heevd
#define ON_GPU heevd_gpu
#define C_ON_HOST c_heevd
#define C_ON_GPU c_heevd_gpu
#include "eigen_all.inc"

#define STEM "ev"
#define ON_HOST heev
#define ON_GPU heev_gpu
#define C_ON_HOST c_heev
#define C_ON_GPU c_heev_gpu
#include "eigen_all.inc"

#define STEM "evr"
#define ON_HOST heevr
#define ON_GPU heevr_gpu
#define C_ON_HOST c_heevr
#define C_ON_GPU c_heevr_gpu
#include "eigen_selected.inc"

#define STEM "evx"
#define ON_HOST heevx
#define ON_GPU heevx_gpu
#define C_ON_HOST c_heevx
#define C_ON_GPU c_heevx_gpu
#include "eigen_selected.inc"

#define STEM "gvd"
#define ON_HOST hegvd
#define ON_GPU hegvd_gpu
#define C_ON_HOST c_hegvd
#define C_ON_GPU c_hegvd_gpu
#include "eigen_pencil.inc"

#define STEM "gv"
#define ON_HOST hegv
#define ON_GPU hegv_gpu
#define C_ON_HOST c_hegv
#define C_ON_GPU c_hegv_gpu
#include "eigen_pencil.inc"

    subroutine hegvx(a, b, w, m, z, itype, uplo, vl, vu, il, iu, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        SCALAR, intent(inout), target, optional :: z(:, :)
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        integer, intent(in), optional :: itype
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SELF_ADJOINT // "gvx"
        type(host_matrix), target :: ha, hb, hz
        type(selection) :: s
        character(kind=c_char) :: half, job, range
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        m = 0
        if (present(z)) call describe(z, hz)
        call choose(ha%rows, vl, vu, il, iu, s)
        job = merge("V", "N", present(z))
        range = s%range
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, hb%rows /= ha%rows .or. hb%cols /= ha%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < ha%rows, "w is shorter than n", info)) return
        if (refused(routine, 10, s%range == "?", "values and indices cannot both select", info)) return
        if (refused(routine, 5, present(z) .and. (hz%rows /= ha%rows .or. hz%cols < s%most), "z is too small", info)) &
            return
        call finish_pencil(routine, c_hegvx(col_major, pencil(itype), job, range, half, ha%rows, ha%address, ha%ld, &
            hb%address, hb%ld, s%vl, s%vu, s%il, s%iu, real(0, REAL_KIND), s%found, w, hz%address, hz%ld, s%indices), &
            [1, 6, 5, 8, 7, 1, 1, 1, 2, 2, 8, 9, 10, 11, 1, 4, 3, 5, 5, 4], info, ha%rows)
        call write_back(ha, a)
        call write_back(hb, b)
        if (present(z)) call write_back(hz, z)
        m = s%found
    end subroutine

    ! Above n, a generalized eigenproblem's result is about b.
    subroutine finish_pencil(routine, code, origins, info, n)
        character(*), intent(in) :: routine
        integer(c_int), intent(in) :: code
        integer, intent(in) :: origins(:)
        integer, intent(out), optional :: info
        integer(long), intent(in) :: n
        character(*), parameter :: indefinite_b = "the leading block of order # of b is not positive definite"
        if (code > n .and. .not. present(info)) then
            call deliver(routine, int(code), with_number(indefinite_b, int(code - n)))
        else
            call finish(routine, code, origins, info, no_convergence)
        end if
    end subroutine

    subroutine hegvx_gpu(a, b, w, m, z, itype, uplo, vl, vu, il, iu, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        type(DEVICE_MATRIX), intent(in), optional :: z
        real(REAL_KIND), intent(inout) :: w(:)
        integer, intent(out) :: m
        integer, intent(in), optional :: itype
        real(REAL_KIND), intent(in), optional :: vl, vu
        integer, intent(in), optional :: il, iu
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SELF_ADJOINT // "gvx_gpu"
        type(DEVICE_MATRIX) :: vectors
        type(selection) :: s
        character(kind=c_char) :: half, job, range
        half = letter(uplo, "U")
        m = 0
        if (present(z)) vectors = z
        call choose(a%rows, vl, vu, il, iu, s)
        job = merge("V", "N", present(z))
        range = s%range
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, b%rows /= a%rows .or. b%cols /= a%rows, "b and a differ in shape", info)) return
        if (refused(routine, 3, size(w) < a%rows, "w is shorter than n", info)) return
        if (refused(routine, 10, s%range == "?", "values and indices cannot both select", info)) return
        if (refused(routine, 5, present(z) .and. (vectors%rows /= a%rows .or. vectors%cols < s%most), &
            "z is too small", info)) return
        call finish_pencil(routine, c_hegvx_gpu(pencil(itype), job, range, half, a%rows, a%address, a%ld, b%address, &
            b%ld, s%vl, s%vu, s%il, s%iu, real(0, REAL_KIND), s%found, w, vectors%address, vectors%ld, s%indices, &
            stream_or_default(stream)), [6, 5, 8, 7, 1, 1, 1, 2, 2, 8, 9, 10, 11, 1, 4, 3, 5, 5, 4, 13], info, &
            a%rows)
        m = s%found
    end subroutine
