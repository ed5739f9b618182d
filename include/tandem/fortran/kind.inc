! The body of one kind's module, from the macros SCALAR, REAL_KIND, DEVICE_MATRIX, C_NAME and IS_COMPLEX.
#ifdef IS_COMPLEX
#define SELF_ADJOINT "he"
#else
#define SELF_ADJOINT "sy"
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
        integer(long) :: rows, cols, ld
        SCALAR, allocatable :: copy(:, :)
    end type

    SCALAR, parameter :: zero = 0, one = 1
    character(*), parameter :: zero_pivot = "the matrix is singular: U(info, info) is zero", &
                               zero_in_r = "the matrix is rank-deficient: R(info, info) is zero", &
                               no_eigenvalues = "the matrix holds a NaN or Inf, or the iteration did not converge"

    GENERIC(tandem_getrf, getrf)
    GENERIC2(tandem_getrs, getrs, getrs_vector)
    GENERIC2(tandem_gesv, gesv, gesv_vector)
    GENERIC(tandem_geqrf, geqrf)
    GENERIC2(tandem_geqrs, geqrs, geqrs_vector)
    GENERIC(tandem_syevd, heevd)
    GENERIC(tandem_heevd, heevd)
    GENERIC(tandem_getrf_gpu, getrf_gpu)
    GENERIC(tandem_getrs_gpu, getrs_gpu)
    GENERIC(tandem_gesv_gpu, gesv_gpu)
    GENERIC(tandem_geqrf_gpu, geqrf_gpu)
    GENERIC(tandem_geqrs_gpu, geqrs_gpu)
    GENERIC(tandem_syevd_gpu, heevd_gpu)
    GENERIC(tandem_heevd_gpu, heevd_gpu)
    GENERIC(tandem_gemv_gpu, gemv_gpu)
    GENERIC(tandem_gemvt_gpu, gemvt_gpu)
    GENERIC(tandem_hemv_gpu, hemv_gpu)
#ifndef IS_COMPLEX
    GENERIC(tandem_symv_gpu, hemv_gpu)
#endif
    GENERIC(tandem_laswp_gpu, laswp_gpu)
    GENERIC(tandem_transpose_gpu, transpose_gpu)
    GENERIC2(tandem_setmatrix, setmatrix, setvector)
    GENERIC2(tandem_getmatrix, getmatrix, getvector)
    GENERIC2(tandem_malloc_pinned, malloc_pinned, malloc_vector)
    GENERIC2(tandem_free_pinned, free_pinned, free_vector)
    GENERIC(tandem_malloc_device, malloc_device)
    GENERIC(tandem_free_device, free_device)

#include "c_api.inc"

contains

#include "host.inc"
#include "device.inc"
#include "memory.inc"

#undef SCALAR
#undef REAL_KIND
#undef DEVICE_MATRIX
#undef C_NAME
#undef SELF_ADJOINT
