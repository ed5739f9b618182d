! The body of one kind's module, from the macros SCALAR, REAL_KIND, DEVICE_MATRIX, C_NAME and IS_COMPLEX.
#ifdef IS_COMPLEX
#define SELF_ADJOINT "he"
#define ORTHOGONAL "un"
#else
#define SELF_ADJOINT "sy"
#define ORTHOGONAL "or"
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
    character(*), parameter :: zero_pivot = "the matrix is singular: U(info, info) is zero", &
                               zero_in_r = "the matrix is rank-deficient: R(info, info) is zero", &
                               indefinite = "the leading block of order info is not positive definite", &
                               zero_in_factor = "the matrix is singular: entry (info, info) of the factor is zero", &
                               no_pencil_values = "b is not positive definite if info > n; else the iteration failed", &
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
    GENERIC(tandem_syev, heevd)
    GENERIC(tandem_heev, heevd)
    GENERIC(tandem_syev_gpu, heevd_gpu)
    GENERIC(tandem_heev_gpu, heevd_gpu)
    GENERIC(tandem_getri, getri)
    GENERIC(tandem_getri_gpu, getri_gpu)
    GENERIC(tandem_potrf, potrf)
    GENERIC(tandem_potrf_gpu, potrf_gpu)
    GENERIC2(tandem_potrs, potrs, potrs_vector)
    GENERIC(tandem_potrs_gpu, potrs_gpu)
    GENERIC2(tandem_posv, posv, posv_vector)
    GENERIC(tandem_posv_gpu, posv_gpu)
    GENERIC(tandem_potri, potri)
    GENERIC(tandem_potri_gpu, potri_gpu)
    GENERIC(tandem_orgqr, orgqr)
    GENERIC(tandem_ungqr, orgqr)
    GENERIC(tandem_orgqr_gpu, orgqr_gpu)
    GENERIC(tandem_ungqr_gpu, orgqr_gpu)
    GENERIC(tandem_ormqr, ormqr)
    GENERIC(tandem_unmqr, ormqr)
    GENERIC(tandem_ormqr_gpu, ormqr_gpu)
    GENERIC(tandem_unmqr_gpu, ormqr_gpu)
    GENERIC2(tandem_gels, gels, gels_vector)
    GENERIC(tandem_gels_gpu, gels_gpu)
    GENERIC(tandem_syevr, heevr)
    GENERIC(tandem_heevr, heevr)
    GENERIC(tandem_syevx, heevr)
    GENERIC(tandem_heevx, heevr)
    GENERIC(tandem_syevr_gpu, heevr_gpu)
    GENERIC(tandem_heevr_gpu, heevr_gpu)
    GENERIC(tandem_syevx_gpu, heevr_gpu)
    GENERIC(tandem_heevx_gpu, heevr_gpu)
    GENERIC(tandem_sygvd, hegvd)
    GENERIC(tandem_hegvd, hegvd)
    GENERIC(tandem_sygv, hegvd)
    GENERIC(tandem_hegv, hegvd)
    GENERIC(tandem_sygvd_gpu, hegvd_gpu)
    GENERIC(tandem_hegvd_gpu, hegvd_gpu)
    GENERIC(tandem_sygv_gpu, hegvd_gpu)
    GENERIC(tandem_hegv_gpu, hegvd_gpu)
    GENERIC(tandem_sygvx, hegvx)
    GENERIC(tandem_hegvx, hegvx)
    GENERIC(tandem_sygvx_gpu, hegvx_gpu)
    GENERIC(tandem_hegvx_gpu, hegvx_gpu)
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
#include "c_solvers.inc"

contains

#include "host.inc"
#include "device.inc"
#include "cholesky.inc"
#include "q.inc"
#include "eigen.inc"
#include "memory.inc"

#undef SCALAR
#undef REAL_KIND
#undef DEVICE_MATRIX
#undef C_NAME
#undef SELF_ADJOINT
#undef ORTHOGONAL
