/* MAGMA's first interface, in which copies and kernels name no queue and magma_queue_create names no device. Each
 * macro here supplies the argument that was left out, so calls in the style of magma_v2.h compile as well. */
#ifndef TANDEM_MAGMA_H
#define TANDEM_MAGMA_H

#include "magma_v2.h"

/* Calls f with the first so many arguments. */
#define TANDEM_MAGMA_TAKE2(f, a, b, ...) f(a, b)
#define TANDEM_MAGMA_TAKE4(f, a, b, c, d, ...) f(a, b, c, d)
#define TANDEM_MAGMA_TAKE6(f, a, b, c, d, e, g, ...) f(a, b, c, d, e, g)
#define TANDEM_MAGMA_TAKE7(f, a, b, c, d, e, g, h, ...) f(a, b, c, d, e, g, h)
#define TANDEM_MAGMA_TAKE8(f, a, b, c, d, e, g, h, i, ...) f(a, b, c, d, e, g, h, i)
#define TANDEM_MAGMA_TAKE11(f, a, b, c, d, e, g, h, i, j, k, l, ...) f(a, b, c, d, e, g, h, i, j, k, l)
#define TANDEM_MAGMA_TAKE12(f, a, b, c, d, e, g, h, i, j, k, l, m, ...) f(a, b, c, d, e, g, h, i, j, k, l, m)
#define TANDEM_MAGMA_QUEUED(count, ...) TANDEM_MAGMA_TAKE##count(__VA_ARGS__, magmablasGetQueue(), 0)

#define TANDEM_MAGMA_THIRD(a, b, c, ...) c
#define magma_queue_create(...) \
    TANDEM_MAGMA_THIRD(__VA_ARGS__, magma_queue_create, magma_queue_create_v1, 0)(__VA_ARGS__)

#define magma_get_sgetrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_sgetrf_nb, __VA_ARGS__, 0, 0)
#define magma_get_dgetrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_dgetrf_nb, __VA_ARGS__, 0, 0)
#define magma_get_cgetrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_cgetrf_nb, __VA_ARGS__, 0, 0)
#define magma_get_zgetrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_zgetrf_nb, __VA_ARGS__, 0, 0)
#define magma_get_sgeqrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_sgeqrf_nb, __VA_ARGS__, 0, 0)
#define magma_get_dgeqrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_dgeqrf_nb, __VA_ARGS__, 0, 0)
#define magma_get_cgeqrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_cgeqrf_nb, __VA_ARGS__, 0, 0)
#define magma_get_zgeqrf_nb(...) TANDEM_MAGMA_TAKE2(magma_get_zgeqrf_nb, __VA_ARGS__, 0, 0)

#define magma_setvector(...) TANDEM_MAGMA_QUEUED(7, magma_setvector, __VA_ARGS__)
#define magma_getvector(...) TANDEM_MAGMA_QUEUED(7, magma_getvector, __VA_ARGS__)
#define magma_copyvector(...) TANDEM_MAGMA_QUEUED(7, magma_copyvector, __VA_ARGS__)
#define magma_setmatrix(...) TANDEM_MAGMA_QUEUED(8, magma_setmatrix, __VA_ARGS__)
#define magma_getmatrix(...) TANDEM_MAGMA_QUEUED(8, magma_getmatrix, __VA_ARGS__)
#define magma_copymatrix(...) TANDEM_MAGMA_QUEUED(8, magma_copymatrix, __VA_ARGS__)

#define magma_isetvector(...) TANDEM_MAGMA_QUEUED(6, magma_isetvector, __VA_ARGS__)
#define magma_igetvector(...) TANDEM_MAGMA_QUEUED(6, magma_igetvector, __VA_ARGS__)
#define magma_icopyvector(...) TANDEM_MAGMA_QUEUED(6, magma_icopyvector, __VA_ARGS__)
#define magma_isetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_isetmatrix, __VA_ARGS__)
#define magma_igetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_igetmatrix, __VA_ARGS__)
#define magma_icopymatrix(...) TANDEM_MAGMA_QUEUED(7, magma_icopymatrix, __VA_ARGS__)

#define magma_ssetvector(...) TANDEM_MAGMA_QUEUED(6, magma_ssetvector, __VA_ARGS__)
#define magma_sgetvector(...) TANDEM_MAGMA_QUEUED(6, magma_sgetvector, __VA_ARGS__)
#define magma_scopyvector(...) TANDEM_MAGMA_QUEUED(6, magma_scopyvector, __VA_ARGS__)
#define magma_ssetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_ssetmatrix, __VA_ARGS__)
#define magma_sgetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_sgetmatrix, __VA_ARGS__)
#define magma_scopymatrix(...) TANDEM_MAGMA_QUEUED(7, magma_scopymatrix, __VA_ARGS__)
#define magma_sgemv(...) TANDEM_MAGMA_QUEUED(12, magma_sgemv, __VA_ARGS__)
#define magma_ssymv(...) TANDEM_MAGMA_QUEUED(11, magma_ssymv, __VA_ARGS__)
#define magmablas_sgemv(...) TANDEM_MAGMA_QUEUED(12, magmablas_sgemv, __VA_ARGS__)
#define magmablas_ssymv(...) TANDEM_MAGMA_QUEUED(11, magmablas_ssymv, __VA_ARGS__)
#define magmablas_stranspose(...) TANDEM_MAGMA_QUEUED(7, magmablas_stranspose, __VA_ARGS__)
#define magmablas_stranspose_inplace(...) TANDEM_MAGMA_QUEUED(4, magmablas_stranspose_inplace, __VA_ARGS__)

#define magma_dsetvector(...) TANDEM_MAGMA_QUEUED(6, magma_dsetvector, __VA_ARGS__)
#define magma_dgetvector(...) TANDEM_MAGMA_QUEUED(6, magma_dgetvector, __VA_ARGS__)
#define magma_dcopyvector(...) TANDEM_MAGMA_QUEUED(6, magma_dcopyvector, __VA_ARGS__)
#define magma_dsetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_dsetmatrix, __VA_ARGS__)
#define magma_dgetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_dgetmatrix, __VA_ARGS__)
#define magma_dcopymatrix(...) TANDEM_MAGMA_QUEUED(7, magma_dcopymatrix, __VA_ARGS__)
#define magma_dgemv(...) TANDEM_MAGMA_QUEUED(12, magma_dgemv, __VA_ARGS__)
#define magma_dsymv(...) TANDEM_MAGMA_QUEUED(11, magma_dsymv, __VA_ARGS__)
#define magmablas_dgemv(...) TANDEM_MAGMA_QUEUED(12, magmablas_dgemv, __VA_ARGS__)
#define magmablas_dsymv(...) TANDEM_MAGMA_QUEUED(11, magmablas_dsymv, __VA_ARGS__)
#define magmablas_dtranspose(...) TANDEM_MAGMA_QUEUED(7, magmablas_dtranspose, __VA_ARGS__)
#define magmablas_dtranspose_inplace(...) TANDEM_MAGMA_QUEUED(4, magmablas_dtranspose_inplace, __VA_ARGS__)

#define magma_csetvector(...) TANDEM_MAGMA_QUEUED(6, magma_csetvector, __VA_ARGS__)
#define magma_cgetvector(...) TANDEM_MAGMA_QUEUED(6, magma_cgetvector, __VA_ARGS__)
#define magma_ccopyvector(...) TANDEM_MAGMA_QUEUED(6, magma_ccopyvector, __VA_ARGS__)
#define magma_csetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_csetmatrix, __VA_ARGS__)
#define magma_cgetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_cgetmatrix, __VA_ARGS__)
#define magma_ccopymatrix(...) TANDEM_MAGMA_QUEUED(7, magma_ccopymatrix, __VA_ARGS__)
#define magma_cgemv(...) TANDEM_MAGMA_QUEUED(12, magma_cgemv, __VA_ARGS__)
#define magma_chemv(...) TANDEM_MAGMA_QUEUED(11, magma_chemv, __VA_ARGS__)
#define magmablas_cgemv(...) TANDEM_MAGMA_QUEUED(12, magmablas_cgemv, __VA_ARGS__)
#define magmablas_chemv(...) TANDEM_MAGMA_QUEUED(11, magmablas_chemv, __VA_ARGS__)
#define magmablas_ctranspose(...) TANDEM_MAGMA_QUEUED(7, magmablas_ctranspose, __VA_ARGS__)
#define magmablas_ctranspose_inplace(...) TANDEM_MAGMA_QUEUED(4, magmablas_ctranspose_inplace, __VA_ARGS__)

#define magma_zsetvector(...) TANDEM_MAGMA_QUEUED(6, magma_zsetvector, __VA_ARGS__)
#define magma_zgetvector(...) TANDEM_MAGMA_QUEUED(6, magma_zgetvector, __VA_ARGS__)
#define magma_zcopyvector(...) TANDEM_MAGMA_QUEUED(6, magma_zcopyvector, __VA_ARGS__)
#define magma_zsetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_zsetmatrix, __VA_ARGS__)
#define magma_zgetmatrix(...) TANDEM_MAGMA_QUEUED(7, magma_zgetmatrix, __VA_ARGS__)
#define magma_zcopymatrix(...) TANDEM_MAGMA_QUEUED(7, magma_zcopymatrix, __VA_ARGS__)
#define magma_zgemv(...) TANDEM_MAGMA_QUEUED(12, magma_zgemv, __VA_ARGS__)
#define magma_zhemv(...) TANDEM_MAGMA_QUEUED(11, magma_zhemv, __VA_ARGS__)
#define magmablas_zgemv(...) TANDEM_MAGMA_QUEUED(12, magmablas_zgemv, __VA_ARGS__)
#define magmablas_zhemv(...) TANDEM_MAGMA_QUEUED(11, magmablas_zhemv, __VA_ARGS__)
#define magmablas_ztranspose(...) TANDEM_MAGMA_QUEUED(7, magmablas_ztranspose, __VA_ARGS__)
#define magmablas_ztranspose_inplace(...) TANDEM_MAGMA_QUEUED(4, magmablas_ztranspose_inplace, __VA_ARGS__)

#define MagmaUpperLower MagmaFull
#define MAGMA_S_CNJG MAGMA_S_CONJ
#define MAGMA_D_CNJG MAGMA_D_CONJ
#define MAGMA_C_CNJG MAGMA_C_CONJ
#define MAGMA_Z_CNJG MAGMA_Z_CONJ

#endif
