    ! ---- QR. Q has as many reflectors as tau has elements, and tau is always a host array. ----

#define STEM "qr"
#define LENGTH rows
#define COUNT cols
#define FACTOR geqrf
#define FACTOR_GPU geqrf_gpu
#define C_FACTOR c_geqrf
#define C_FACTOR_GPU c_geqrf_gpu
#define FORM_Q orgqr
#define FORM_Q_GPU orgqr_gpu
#define C_FORM_Q c_orgqr
#define C_FORM_Q_GPU c_orgqr_gpu
#define APPLY_Q ormqr
#define APPLY_Q_GPU ormqr_gpu
#define C_APPLY_Q c_ormqr
#define C_APPLY_Q_GPU c_ormqr_gpu
#include "reflectors.inc"

    subroutine geqrs(a, tau, b, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(in) :: tau(:)
        SCALAR, intent(inout), target :: b(:, :)
        integer, intent(out), optional :: info
        type(host_matrix), target :: h, x
        if (refused("geqrs", 1, size(a, 1) < size(a, 2), "a has fewer rows than columns", info)) return
        if (refused("geqrs", 2, size(tau) < size(a, 2), "tau is shorter than n", info)) return
        if (refused("geqrs", 3, size(b, 1) /= size(a, 1), "b and a differ in their number of rows", info)) return
        call describe(a, h)
        call describe(b, x)
        call finish("geqrs", c_geqrs(col_major, h%rows, h%cols, x%cols, h%address, h%ld, tau, x%address, x%ld), &
                    [1, 1, 1, 3, 1, 1, 2, 3, 3], info, zero_in_r)
        call write_back(x, b)
    end subroutine

    subroutine geqrs_gpu(a, tau, b, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        SCALAR, intent(in) :: tau(:)
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        if (refused("geqrs_gpu", 1, a%rows < a%cols, "a has fewer rows than columns", info)) return
        if (refused("geqrs_gpu", 2, size(tau) < a%cols, "tau is shorter than n", info)) return
        if (refused("geqrs_gpu", 3, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        call finish("geqrs_gpu", c_geqrs_gpu(a%rows, a%cols, b%cols, a%address, a%ld, tau, b%address, b%ld, &
                                             stream_or_default(stream)), [1, 1, 3, 1, 1, 2, 3, 3, 5], info, zero_in_r)
    end subroutine

    subroutine geqrs_vector(a, tau, b, info)
        SCALAR, intent(in) :: a(:, :), tau(:)
        SCALAR, intent(inout) :: b(:)
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call geqrs(a, tau, column, info)
        b = column(:, 1)
    end subroutine

    subroutine gels(a, b, trans, info)
        SCALAR, intent(inout), target :: a(:, :), b(:, :)
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: op
        op = letter(trans, "N")
        call describe(a, ha)
        call describe(b, hb)
        if (refused("gels", 2, hb%rows /= max(ha%rows, ha%cols), "b does not have max(m, n) rows", info)) return
        call finish("gels", c_gels(col_major, op, ha%rows, ha%cols, hb%cols, ha%address, ha%ld, hb%address, hb%ld), &
            [1, 3, 1, 1, 2, 1, 1, 2, 2], info, zero_in_r)
        call write_back(ha, a)
        call write_back(hb, b)
    end subroutine

    subroutine gels_gpu(a, b, trans, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(kind=c_char) :: op
        op = letter(trans, "N")
        if (refused("gels_gpu", 2, b%rows /= max(a%rows, a%cols), "b does not have max(m, n) rows", info)) return
        call finish("gels_gpu", c_gels_gpu(op, a%rows, a%cols, b%cols, a%address, a%ld, b%address, b%ld, &
            stream_or_default(stream)), [3, 1, 1, 2, 1, 1, 2, 2, 5], info, zero_in_r)
    end subroutine

    subroutine gels_vector(a, b, trans, info)
        SCALAR, intent(inout) :: a(:, :)
        SCALAR, intent(inout) :: b(:)
        character(*), intent(in), optional :: trans
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call gels(a, column, trans, info)
        b = column(:, 1)
    end subroutine
