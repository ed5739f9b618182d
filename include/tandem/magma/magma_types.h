/* MAGMA's types and constants, for libtandem_magma. docs/reference/magma.md says what is covered and what differs. */
#ifndef TANDEM_MAGMA_TYPES_H
#define TANDEM_MAGMA_TYPES_H

#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#if defined(MAGMA_ILP64) || defined(MKL_ILP64)
#error "libtandem_magma has a 32-bit magma_int_t. For 64-bit sizes use <tandem/tandem.h>."
#endif

/* Programs count on MAGMA's headers for CUDA's runtime, and give its complex numbers to cuBLAS. No cuBLAS header is
 * included, because cublas.h and cublas_v2.h exclude each other. */
#if !defined(TANDEM_MAGMA_WITHOUT_CUDA_HEADERS) && __has_include(<cuda_runtime.h>) && __has_include(<cuComplex.h>)
#include <cuComplex.h>
#include <cuda_runtime.h>
typedef cuFloatComplex magmaFloatComplex;
typedef cuDoubleComplex magmaDoubleComplex;
#else
/* The same size, alignment and members as CUDA's. */
typedef struct __attribute__((aligned(8))) {
    float x, y;
} magmaFloatComplex;
typedef struct __attribute__((aligned(16))) {
    double x, y;
} magmaDoubleComplex;
#endif

#ifdef __CUDACC__
#define TANDEM_MAGMA_INLINE __host__ __device__ static inline
#else
#define TANDEM_MAGMA_INLINE static inline
#endif

/* The release of MAGMA whose argument lists these headers follow. */
#define MAGMA_VERSION_MAJOR 2
#define MAGMA_VERSION_MINOR 9
#define MAGMA_VERSION_MICRO 0
#define MAGMA_VERSION_STAGE "tandem"

#define MagmaMaxGPUs 8

#define MAGMA_SUCCESS 0
#define MAGMA_ERR (-100)
#define MAGMA_ERR_NOT_INITIALIZED (-101)
#define MAGMA_ERR_NOT_SUPPORTED (-103)
#define MAGMA_ERR_ILLEGAL_VALUE (-104)
#define MAGMA_ERR_NOT_FOUND (-105)
#define MAGMA_ERR_HOST_ALLOC (-112)
#define MAGMA_ERR_DEVICE_ALLOC (-113)
#define MAGMA_ERR_INVALID_PTR (-115)
#define MAGMA_ERR_UNKNOWN (-116)
#define MAGMA_ERR_NOT_IMPLEMENTED (-117)
#define MAGMA_ERR_NAN (-118)

typedef int magma_int_t;
typedef int magma_index_t;
typedef int magma_device_t;
typedef double real_Double_t;
typedef struct magma_queue* magma_queue_t;

typedef void* magma_ptr;
typedef const void* magma_const_ptr;

#define TANDEM_MAGMA_POINTERS(Name, T) \
    typedef T* magma##Name##_ptr;      \
    typedef const T* magma##Name##_const_ptr;
TANDEM_MAGMA_POINTERS(Int, magma_int_t)
TANDEM_MAGMA_POINTERS(Index, magma_index_t)
TANDEM_MAGMA_POINTERS(Float, float)
TANDEM_MAGMA_POINTERS(Double, double)
TANDEM_MAGMA_POINTERS(FloatComplex, magmaFloatComplex)
TANDEM_MAGMA_POINTERS(DoubleComplex, magmaDoubleComplex)

/* Expands X(letter, type) for each precision. */
#define TANDEM_MAGMA_PRECISIONS(X) X(s, float) X(d, double) X(c, magmaFloatComplex) X(z, magmaDoubleComplex)

typedef enum { MagmaFalse, MagmaTrue } magma_bool_t;
typedef enum { MagmaRowMajor = 101, MagmaColMajor } magma_order_t;
typedef enum { MagmaNoTrans = 111, MagmaTrans, MagmaConjTrans, Magma_ConjTrans = MagmaConjTrans } magma_trans_t;
typedef enum { MagmaUpper = 121, MagmaLower, MagmaFull, MagmaHessenberg } magma_uplo_t;
typedef enum { MagmaNonUnit = 131, MagmaUnit } magma_diag_t;
typedef enum { MagmaLeft = 141, MagmaRight, MagmaBothSides } magma_side_t;
typedef enum { MagmaNoVec = 301, MagmaVec, MagmaIVec, MagmaAllVec, MagmaSomeVec, MagmaOverwriteVec } magma_vec_t;
typedef enum { MagmaRangeAll = 311, MagmaRangeV, MagmaRangeI } magma_range_t;

/* The options as LAPACK takes them. */
#define MagmaNoTransStr "N"
#define MagmaTransStr "T"
#define MagmaConjTransStr "C"
#define MagmaUpperStr "U"
#define MagmaLowerStr "L"
#define MagmaFullStr "F"
#define MagmaNonUnitStr "N"
#define MagmaUnitStr "U"
#define MagmaLeftStr "L"
#define MagmaRightStr "R"
#define MagmaNoVecStr "N"
#define MagmaVecStr "V"

/* The functions behind the macros below, so that each evaluates its arguments once. Division is Smith's. */
#define TANDEM_MAGMA_ARITHMETIC(p, T, R, f)                                                                        \
    TANDEM_MAGMA_INLINE T tandem_magma_##p##make(R x, R y) {                                                       \
        T z;                                                                                                       \
        z.x = x;                                                                                                   \
        z.y = y;                                                                                                   \
        return z;                                                                                                  \
    }                                                                                                              \
    TANDEM_MAGMA_INLINE T tandem_magma_##p##add(T a, T b) { return tandem_magma_##p##make(a.x + b.x, a.y + b.y); } \
    TANDEM_MAGMA_INLINE T tandem_magma_##p##sub(T a, T b) { return tandem_magma_##p##make(a.x - b.x, a.y - b.y); } \
    TANDEM_MAGMA_INLINE T tandem_magma_##p##mul(T a, T b) {                                                        \
        return tandem_magma_##p##make(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                               \
    }                                                                                                              \
    TANDEM_MAGMA_INLINE T tandem_magma_##p##div(T a, T b) {                                                        \
        const int by_real = fabs##f(b.x) >= fabs##f(b.y);                                                          \
        const R c = by_real ? 1 : b.x / b.y, s = by_real ? b.y / b.x : 1, scale = c * b.x + s * b.y;               \
        return tandem_magma_##p##make((c * a.x + s * a.y) / scale, (c * a.y - s * a.x) / scale);                   \
    }                                                                                                              \
    TANDEM_MAGMA_INLINE T tandem_magma_##p##conj(T a) { return tandem_magma_##p##make(a.x, -a.y); }                \
    TANDEM_MAGMA_INLINE T tandem_magma_##p##negate(T a) { return tandem_magma_##p##make(-a.x, -a.y); }             \
    TANDEM_MAGMA_INLINE int tandem_magma_##p##equal(T a, T b) { return a.x == b.x && a.y == b.y; }                 \
    TANDEM_MAGMA_INLINE R tandem_magma_##p##abs1(T a) { return fabs##f(a.x) + fabs##f(a.y); }                      \
    TANDEM_MAGMA_INLINE R magma_cabs##f(T a) { return hypot##f(a.x, a.y); }
TANDEM_MAGMA_ARITHMETIC(c, magmaFloatComplex, float, f)
TANDEM_MAGMA_ARITHMETIC(z, magmaDoubleComplex, double, )

#define MAGMA_S_MAKE(re, im) (re)
#define MAGMA_S_REAL(a) (a)
#define MAGMA_S_IMAG(a) 0.0f
#define MAGMA_S_ADD(a, b) ((a) + (b))
#define MAGMA_S_SUB(a, b) ((a) - (b))
#define MAGMA_S_MUL(a, b) ((a) * (b))
#define MAGMA_S_DIV(a, b) ((a) / (b))
#define MAGMA_S_CONJ(a) (a)
#define MAGMA_S_NEGATE(a) (-(a))
#define MAGMA_S_EQUAL(a, b) ((a) == (b))
#define MAGMA_S_ABS(a) fabsf(a)
#define MAGMA_S_ABS1(a) fabsf(a)
#define MAGMA_S_ZERO 0.0f
#define MAGMA_S_ONE 1.0f
#define MAGMA_S_HALF 0.5f
#define MAGMA_S_NEG_ONE (-1.0f)
#define MAGMA_S_NEG_HALF (-0.5f)

#define MAGMA_D_MAKE(re, im) (re)
#define MAGMA_D_REAL(a) (a)
#define MAGMA_D_IMAG(a) 0.0
#define MAGMA_D_ADD(a, b) ((a) + (b))
#define MAGMA_D_SUB(a, b) ((a) - (b))
#define MAGMA_D_MUL(a, b) ((a) * (b))
#define MAGMA_D_DIV(a, b) ((a) / (b))
#define MAGMA_D_CONJ(a) (a)
#define MAGMA_D_NEGATE(a) (-(a))
#define MAGMA_D_EQUAL(a, b) ((a) == (b))
#define MAGMA_D_ABS(a) fabs(a)
#define MAGMA_D_ABS1(a) fabs(a)
#define MAGMA_D_ZERO 0.0
#define MAGMA_D_ONE 1.0
#define MAGMA_D_HALF 0.5
#define MAGMA_D_NEG_ONE (-1.0)
#define MAGMA_D_NEG_HALF (-0.5)

#define MAGMA_C_MAKE(re, im) tandem_magma_cmake(re, im)
#define MAGMA_C_REAL(a) (a).x
#define MAGMA_C_IMAG(a) (a).y
#define MAGMA_C_ADD(a, b) tandem_magma_cadd(a, b)
#define MAGMA_C_SUB(a, b) tandem_magma_csub(a, b)
#define MAGMA_C_MUL(a, b) tandem_magma_cmul(a, b)
#define MAGMA_C_DIV(a, b) tandem_magma_cdiv(a, b)
#define MAGMA_C_CONJ(a) tandem_magma_cconj(a)
#define MAGMA_C_NEGATE(a) tandem_magma_cnegate(a)
#define MAGMA_C_EQUAL(a, b) tandem_magma_cequal(a, b)
#define MAGMA_C_ABS(a) magma_cabsf(a)
#define MAGMA_C_ABS1(a) tandem_magma_cabs1(a)
#define MAGMA_C_ZERO MAGMA_C_MAKE(0.0f, 0)
#define MAGMA_C_ONE MAGMA_C_MAKE(1.0f, 0)
#define MAGMA_C_HALF MAGMA_C_MAKE(0.5f, 0)
#define MAGMA_C_NEG_ONE MAGMA_C_MAKE(-1.0f, 0)
#define MAGMA_C_NEG_HALF MAGMA_C_MAKE(-0.5f, 0)

#define MAGMA_Z_MAKE(re, im) tandem_magma_zmake(re, im)
#define MAGMA_Z_REAL(a) (a).x
#define MAGMA_Z_IMAG(a) (a).y
#define MAGMA_Z_ADD(a, b) tandem_magma_zadd(a, b)
#define MAGMA_Z_SUB(a, b) tandem_magma_zsub(a, b)
#define MAGMA_Z_MUL(a, b) tandem_magma_zmul(a, b)
#define MAGMA_Z_DIV(a, b) tandem_magma_zdiv(a, b)
#define MAGMA_Z_CONJ(a) tandem_magma_zconj(a)
#define MAGMA_Z_NEGATE(a) tandem_magma_znegate(a)
#define MAGMA_Z_EQUAL(a, b) tandem_magma_zequal(a, b)
#define MAGMA_Z_ABS(a) magma_cabs(a)
#define MAGMA_Z_ABS1(a) tandem_magma_zabs1(a)
#define MAGMA_Z_ZERO MAGMA_Z_MAKE(0.0, 0)
#define MAGMA_Z_ONE MAGMA_Z_MAKE(1.0, 0)
#define MAGMA_Z_HALF MAGMA_Z_MAKE(0.5, 0)
#define MAGMA_Z_NEG_ONE MAGMA_Z_MAKE(-1.0, 0)
#define MAGMA_Z_NEG_HALF MAGMA_Z_MAKE(-0.5, 0)

#endif
