! The body of one kind's module, from the macros SCALAR, REAL_KIND, DEVICE_MATRIX, C_NAME and IS_COMPLEX.
#ifdef IS_COMPLEX
#define SELF_ADJOINT "he"
#define PACKED_SELF_ADJOINT "hp"
#define ORTHOGONAL "un"
#define EIGENVALUES parts(:, 1)
#else
#define SELF_ADJOINT "sy"
#define PACKED_SELF_ADJOINT "sp"
#define ORTHOGONAL "or"
#define EIGENVALUES parts(:, 1), parts(:, 2)
#endif

    use tandem_common
    implicit none
    private

    ! A column-major matrix in device memory. A vector is one column.
    type, public :: DEVICE_MATRIX
        type(c_ptr) :: address = c_null_ptr
        integer(long) :: rows = 0, cols = 0, ld = 1
    end type

    ! An array as the C API takes it: where it lies if its columns are contiguous and ascending, else in a copy.
    type :: host_matrix
        type(c_ptr) :: address = c_null_ptr
        integer(long) :: rows = 0, cols = 0, ld = 1
        SCALAR, allocatable :: copy(:, :)
    end type

    ! The arguments that select eigenvalues, and the outputs that go with them.
    type :: selection
        character(kind=c_char) :: range = "A"
        real(REAL_KIND) :: vl = -huge(real(0, REAL_KIND)), vu = huge(real(0, REAL_KIND))
        integer(long) :: il = 1, iu = 0, most = 0
        integer(c_int32_t) :: found = 0
        integer(c_int32_t), allocatable :: indices(:)
    end type

    SCALAR, parameter :: zero = 0, one = 1
    character(*), parameter :: zero_pivot = "the matrix is singular: U(#, #) is zero", &
                               zero_in_r = "the matrix is rank-deficient: R(#, #) is zero", &
                               indefinite = "the leading block of order # is not positive definite", &
                               zero_in_factor = "the matrix is singular: entry (#, #) of the factor is zero", &
                               zero_in_d = "the matrix is singular: D(#, #) is zero or NaN", &
                               no_convergence = "the matrix holds a NaN or Inf, or the iteration did not converge", &
                               no_schur_form = no_convergence // ", or the eigenvalues could not be sorted", &
                               not_finite = "the matrix holds a NaN or Inf"

    ! The C API takes a real matrix's eigenvalues in two parts, and so does gees's callback.
#ifdef IS_COMPLEX
    integer, parameter :: w_origins(1) = 2
    abstract interface
        integer(c_int32_t) function selector(w) bind(c)
            import
            SCALAR, intent(in) :: w
        end function
    end interface
#else
    integer, parameter :: w_origins(2) = 2
    abstract interface
        integer(c_int32_t) function selector(wr, wi) bind(c)
            import
            SCALAR, intent(in) :: wr, wi
        end function
    end interface
#endif

    GENERIC2(tandem_setmatrix, setmatrix, setvector)
    GENERIC2(tandem_getmatrix, getmatrix, getvector)
    GENERIC2(tandem_malloc_pinned, malloc_pinned, malloc_vector)
    GENERIC2(tandem_free_pinned, free_pinned, free_vector)
    GENERIC(tandem_malloc_device, malloc_device)
    GENERIC(tandem_free_device, free_device)

    interface
        integer(c_int) function c_setmatrix(layout, m, n, a, lda, b, ldb, stream) &
            C_NAME("setmatrix", "setmatrix")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_getmatrix(layout, m, n, a, lda, b, ldb, stream) &
            C_NAME("getmatrix", "getmatrix")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
    end interface

#include "families.inc"
#include "host_arrays.inc"
#include "memory.inc"

#undef SCALAR
#undef REAL_KIND
#undef DEVICE_MATRIX
#undef C_NAME
#undef SELF_ADJOINT
#undef PACKED_SELF_ADJOINT
#undef ORTHOGONAL
#undef EIGENVALUES
