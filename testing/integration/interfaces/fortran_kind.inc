    ! The tests of one kind, from its kind wp and the macros SCALAR, DEVICE_MATRIX and CONJUGATE.
    use checks
    implicit none
    private
    public :: run

    integer, parameter :: m = 23, n = 17, nrhs = 3
    SCALAR :: square(n, n), tall(m, n), hermitian(n, n), x(n, nrhs)
    SCALAR, parameter :: guard = 77, one = 1

contains

    subroutine run()
        call fill(square)
        call fill(tall)
        call fill(x)
        hermitian = square + adjoint(square)
        call sections(1, 1)
        call sections(2, 3)
        call sections(-1, 1)
        call sections(1, -1)
        call vectors_and_pinned_arrays()
        call device_routines()
        call host_solvers()
        call device_solvers()
        call indefinite_matrices()
        call lq()
        call singular_values()
        call condition_numbers()
        call pivoted_qr()
        call eigen_steps()
        call packed_storage()
        call nonsymmetric()
        call nonsymmetric_steps()
        call kernels()
        call errors()
    end subroutine

#include "fortran_indefinite.inc"
#include "fortran_solvers.inc"
#include "fortran_svd.inc"
#include "fortran_rank.inc"
#include "fortran_eigen_steps.inc"
#include "fortran_nonsymmetric.inc"

    ! Well-conditioned, and the heavy antidiagonal makes LU swap rows.
    subroutine fill(a)
        SCALAR, intent(out) :: a(:, :)
        real(wp) :: parts(2 * size(a))
        integer :: j
        call random_number(parts)
        a = reshape(transfer(parts - 0.5, [one], size(a)), shape(a))
        do j = 1, size(a, 2)
            a(size(a, 2) + 1 - j, j) = a(size(a, 2) + 1 - j, j) + size(a, 2)
        end do
    end subroutine

    function adjoint(a)
        SCALAR, intent(in) :: a(:, :)
        SCALAR :: adjoint(size(a, 2), size(a, 1))
        adjoint = transpose(CONJUGATE(a))
    end function

    ! The other triangle spoils the result of a routine that reads it.
    function lower(a)
        SCALAR, intent(in) :: a(n, n)
        SCALAR :: lower(n, n)
        integer :: j
        lower = a
        do j = 2, n
            lower(:j - 1, j) = guard
        end do
    end function

    logical function near(actual, expected)
        SCALAR, intent(in) :: actual(:, :), expected(:, :)
        near = sum(abs(actual - expected)) < 30 * n * epsilon(1.0_wp) * sum(abs(expected))
    end function

    logical function diagonalises(v, w)
        SCALAR, intent(in) :: v(:, :)
        real(wp), intent(in) :: w(:)
        SCALAR :: scaled(n, n), vh(n, n)
        scaled = v * spread(w, 1, n)
        vh = adjoint(v)
        diagonalises = near(matmul(scaled, vh), hermitian)
    end function

    ! Every argument is a section with these strides, and the elements around it must stay as they are.
    subroutine sections(down, across)
        integer, intent(in) :: down, across
        SCALAR, target, save :: a_store(-2 * m:2 * m, -3 * n:3 * n), b_store(-2 * m:2 * m, -3 * n:3 * n)
        SCALAR, pointer :: a(:, :), b(:, :)
        SCALAR :: tau(2 * n), ah(n, n)
        real(wp) :: w(n)
        integer :: ipiv(2, n), info
        a_store = guard
        b_store = guard
        a => a_store(down:m * down:down, across:n * across:across)
        b => b_store(down:m * down:down, across:nrhs * across:across)

        a(:n, :) = square
        b(:n, :) = matmul(square, x)
        call tandem_gesv(a(:n, :), b(:n, :), ipiv(1, :), info)
        call expect(info == 0 .and. near(b(:n, :), x) .and. ipiv(1, 1) == n, "gesv")

        a(:n, :) = square
        ah = adjoint(square)
        b(:n, :) = matmul(ah, x)
        call tandem_getrf(a(:n, :), ipiv(2, :))
        call tandem_getrs(a(:n, :), ipiv(2, :), b(:n, :), trans="conjugate")
        call expect(near(b(:n, :), x), "getrf and getrs")

        a(:n, :) = lower(hermitian)
        call tandem_syevd(a(:n, :), w(n:1:-1), "V", "L")
        call expect(diagonalises(a(:n, :), w(n:1:-1)), "syevd")

        a = tall
        b = matmul(tall, x)
        call tandem_geqrf(a, tau(::2))
        call tandem_geqrs(a, tau(::2), b)
        call expect(near(b(:n, :), x), "geqrf and geqrs")

        a = guard
        b = guard
        call expect(sum(abs(a_store - guard)) + sum(abs(b_store - guard)) <= 0, "nothing outside a section is written")
    end subroutine

    subroutine vectors_and_pinned_arrays()
        SCALAR, pointer :: a(:, :), tau(:)
        SCALAR :: rows(nrhs, m)
        integer :: ipiv(n)
        call tandem_malloc_pinned(a, m, n)
        call tandem_malloc_pinned(tau, n)
        call expect(all(shape(a) == [m, n]) .and. size(tau) == n, "the shapes of pinned arrays")
        rows(1:2, :n) = transpose(matmul(square, x(:, 1:2)))
        rows(3, :) = matmul(tall, x(:, 3))
        a(:n, :) = square
        call tandem_gesv(a(:n, :), rows(1, :n), ipiv)
        call tandem_getrs(a(:n, :), ipiv, rows(2, :n))
        a = tall
        call tandem_geqrf(a, tau)
        call tandem_geqrs(a, tau, rows(3, :))
        call expect(near(transpose(rows(:, :n)), x), "one right-hand side")
        call tandem_free_pinned(a)
        call tandem_free_pinned(tau)
        call expect(.not. (associated(a) .or. associated(tau)), "free_pinned nullifies")
        call tandem_malloc_pinned(a, 0, n)
        call tandem_getrf(a, ipiv)
        call tandem_free_pinned(a)
    end subroutine

    subroutine upload(a, da)
        SCALAR, intent(in) :: a(:, :)
        type(DEVICE_MATRIX), intent(inout) :: da
        call tandem_free_device(da)
        call tandem_malloc_device(da, size(a, 1), size(a, 2))
        call tandem_setmatrix(a, da)
    end subroutine

    subroutine device_routines()
        type(DEVICE_MATRIX) :: da, db
        SCALAR :: tau(n), answer(n, n)
        real(wp) :: w(n)
        integer :: ipiv(n)
        call upload(square, da)
        call upload(matmul(square, x), db)
        call tandem_gesv_gpu(da, db)
        call tandem_getmatrix(db, answer(:, 1:2 * nrhs:2))
        call expect(near(answer(:, 1:2 * nrhs:2), x), "gesv_gpu")

        call upload(transpose(square), da)
        call upload(matmul(square, x), db)
        call tandem_getrf_gpu(da, ipiv)
        call tandem_getrs_gpu(da, ipiv, db, "T", stream=c_null_ptr)
        call tandem_getmatrix(db, answer(:, :nrhs))
        call expect(near(answer(:, :nrhs), x), "getrf_gpu and getrs_gpu")

        call upload(lower(hermitian), da)
        call tandem_heevd_gpu(da, w, jobz="V", uplo="L")
        call tandem_getmatrix(da, answer)
        call expect(diagonalises(answer, w), "heevd_gpu")

        call upload(tall, da)
        call upload(matmul(tall, x), db)
        call tandem_geqrf_gpu(da, tau)
        call tandem_geqrs_gpu(da, tau, db)
        call tandem_getmatrix(DEVICE_MATRIX(db%address, n, nrhs, db%ld), answer(:, :nrhs))
        call expect(near(answer(:, :nrhs), x), "geqrf_gpu and geqrs_gpu")
        call tandem_free_device(da)
        call tandem_free_device(db)
    end subroutine

    subroutine kernels()
        type(DEVICE_MATRIX) :: da, dx, dy
        type(tandem_smatrix_gpu) :: dipiv
        SCALAR :: y(n, 1), at(n, m), alpha
        alpha = x(1, 1)
        call upload(lower(hermitian), da)
        call upload(x(:, 1:1), dx)
        call upload(x(:, 2:2), dy)
        call tandem_hemv_gpu(da, dx, dy, alpha, one, "L")
        call tandem_getmatrix(dy, y(:, 1))
        call expect(near(y, alpha * matmul(hermitian, x(:, 1:1)) + x(:, 2:2)), "hemv_gpu")

        call tandem_setmatrix(square, da)
        call tandem_setmatrix(x(:, 2), dx)
        call tandem_gemv_gpu(da, dx, dy)
        call tandem_getmatrix(dy, y)
        call expect(near(y, matmul(square, x(:, 2:2))), "gemv_gpu")

        call upload(tall, da)
        call upload(tall(:, 1:1), dx)
        call tandem_gemvt_gpu(da, dx, dy, alpha)
        call tandem_getmatrix(dy, y)
        call expect(near(y, alpha * matmul(transpose(tall), tall(:, 1:1))), "gemvt_gpu")

        call upload(x(:, 1:1), dy)
        call tandem_malloc_device(dipiv, 1, 1)
        call tandem_setmatrix([transfer(n, 0.0_c_float)], dipiv)
        call tandem_laswp_gpu(dy, 1, 1, dipiv%address)
        call tandem_getmatrix(dy, y)
        call expect(near(y([1, n], :), x([n, 1], 1:1)), "laswp_gpu")

        call tandem_free_device(dx)
        call tandem_malloc_device(dx, n, m)
        call tandem_transpose_gpu(da, dx)
        call tandem_getmatrix(dx, at)
        call expect(near(at, transpose(tall)), "transpose_gpu")
        call tandem_free_device(da)
        call tandem_free_device(dx)
        call tandem_free_device(dy)
        call tandem_free_device(dipiv)
    end subroutine

    subroutine errors()
        type(DEVICE_MATRIX) :: da
        SCALAR :: a(n, n), b(n, nrhs)
        real(wp) :: w(n)
        integer :: ipiv(n), info
        a = one
        b = x
        call tandem_getrf(a, ipiv(2:), info)
        call expect(info == -2, "a short ipiv is argument 2")
        call tandem_gesv(a, b(2:, :), info=info)
        call expect(info == -2, "a short b is argument 2")
        call tandem_geqrs(a(2:, :), b(:, 1), b(2:, 2), info)
        call expect(info == -1, "a wide a is argument 1")
        call tandem_heevd(a, w, uplo="X", info=info)
        call expect(info == -4, "a bad uplo is argument 4")
        call tandem_getrf(a, ipiv, info)
        call expect(info == 2, "a zero pivot")
        call tandem_malloc_device(da, huge(0), huge(0), info)
        call expect(info <= tandem_error_no_device .and. .not. c_associated(da%address), "too much device memory")
    end subroutine

#undef SCALAR
#undef DEVICE_MATRIX
