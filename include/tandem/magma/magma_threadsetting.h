/* The number of threads in the program's own OpenMP and BLAS. Tandem's copy threads follow TANDEM_THREADS. */
#ifndef TANDEM_MAGMA_THREADSETTING_H
#define TANDEM_MAGMA_THREADSETTING_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* MAGMA_NUM_THREADS, or else OpenMP's number, or else the number of cores, which also limits it. */
magma_int_t magma_get_parallel_numthreads(void);

/* Those of MKL, OpenBLAS or OpenMP, whichever comes first in that list. Without any, the number stays 1. */
magma_int_t magma_get_lapack_numthreads(void);
void magma_set_lapack_numthreads(magma_int_t threads);

magma_int_t magma_get_omp_numthreads(void);
void magma_set_omp_numthreads(magma_int_t threads);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
