! Tandem for Fortran 2008: `use tandem`. docs/reference/fortran.md is the manual.
!
! A .mod file is tied to one compiler, so this file can be compiled with your program: gfortran -c tandem.F90
! One template serves the four kinds.

#include "fortran/common.inc"

#define GENERIC(name, specific) public :: name; interface name; procedure specific; end interface
#define GENERIC2(name, first, second) public :: name; interface name; procedure first, second; end interface

#define SCALAR real(c_float)
#define REAL_KIND c_float
#define DEVICE_MATRIX tandem_smatrix_gpu
#define C_NAME(real_stem, complex_stem) bind(c, name="tandem_s" // real_stem)
module tandem_single
#include "fortran/kind.inc"
end module

#define SCALAR real(c_double)
#define REAL_KIND c_double
#define DEVICE_MATRIX tandem_dmatrix_gpu
#define C_NAME(real_stem, complex_stem) bind(c, name="tandem_d" // real_stem)
module tandem_double
#include "fortran/kind.inc"
end module

#define IS_COMPLEX

#define SCALAR complex(c_float_complex)
#define REAL_KIND c_float
#define DEVICE_MATRIX tandem_cmatrix_gpu
#define C_NAME(real_stem, complex_stem) bind(c, name="tandem_c" // complex_stem)
module tandem_single_complex
#include "fortran/kind.inc"
end module

#define SCALAR complex(c_double_complex)
#define REAL_KIND c_double
#define DEVICE_MATRIX tandem_zmatrix_gpu
#define C_NAME(real_stem, complex_stem) bind(c, name="tandem_z" // complex_stem)
module tandem_double_complex
#include "fortran/kind.inc"
end module

! Generic interfaces of the same name merge here.
module tandem
    use tandem_common, only: tandem_set, tandem_query, tandem_strerror, tandem_last_path, tandem_release_memory, &
                             tandem_error_no_device, tandem_error_device_memory, tandem_error_host_memory, &
                             tandem_error_device_failed, tandem_error_no_host_lapack, tandem_error_too_large, &
                             tandem_error_internal, tandem_set_progress, tandem_progress_callback
    use tandem_single
    use tandem_double
    use tandem_single_complex
    use tandem_double_complex
    implicit none
end module
