/* Part of <tandem/tandem.h>: types and constants. */
#ifndef TANDEM_C_TYPES_H
#define TANDEM_C_TYPES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <complex>
using tandem_complex_float = std::complex<float>;
using tandem_complex_double = std::complex<double>;
#define TANDEM_BEGIN_DECLARATIONS \
    extern "C" {                  \
    _Pragma("GCC visibility push(default)")
#define TANDEM_END_DECLARATIONS   \
    _Pragma("GCC visibility pop") \
    }
#else
typedef float _Complex tandem_complex_float;
typedef double _Complex tandem_complex_double;
#define TANDEM_BEGIN_DECLARATIONS _Pragma("GCC visibility push(default)")
#define TANDEM_END_DECLARATIONS _Pragma("GCC visibility pop")
#endif

/* cudaStream_t points to one of these. Null is the default stream. */
struct CUstream_st;

/* Says whether gees is to move an eigenvalue to the top. These are the types of LAPACK_D_SELECT2 and its kin. */
/* NOLINTBEGIN(modernize-use-using) */
typedef int32_t (*tandem_sselect)(const float* wr, const float* wi);
typedef int32_t (*tandem_dselect)(const double* wr, const double* wi);
typedef int32_t (*tandem_cselect)(const tandem_complex_float* w);
typedef int32_t (*tandem_zselect)(const tandem_complex_double* w);
/* NOLINTEND(modernize-use-using) */

/* The same values as LAPACK_ROW_MAJOR and LAPACK_COL_MAJOR. */
enum { TANDEM_ROW_MAJOR = 101, TANDEM_COL_MAJOR = 102 };

enum {
    TANDEM_ERROR_NO_DEVICE = -2000,      /* no GPU, driver, cuBLAS or device library */
    TANDEM_ERROR_DEVICE_MEMORY = -2001,  /* the GPU is full, or TANDEM_GPU_MEMORY is reached */
    TANDEM_ERROR_HOST_MEMORY = -2002,    /* host memory or threads ran out */
    TANDEM_ERROR_DEVICE_FAILED = -2003,  /* a copy, a kernel or cuBLAS failed */
    TANDEM_ERROR_NO_HOST_LAPACK = -2004, /* no host LAPACK could be loaded */
    TANDEM_ERROR_TOO_LARGE = -2005,      /* a size overflows the host LAPACK's integers, or a byte count */
    TANDEM_ERROR_INTERNAL = -2006        /* a fault in Tandem */
};

#endif
