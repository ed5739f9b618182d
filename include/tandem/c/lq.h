/* Generated from src/routines/signatures.toml. Do not edit. */
/* LQ factorization. docs/reference/lq.md describes every argument. */
#ifndef TANDEM_C_LQ_H
#define TANDEM_C_LQ_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Factors A = L Q, where Q is a product of min(m, n) Householder reflectors. */
int tandem_sgelqf(int layout, int64_t m, int64_t n, float* a, int64_t lda, float* tau);
int tandem_dgelqf(int layout, int64_t m, int64_t n, double* a, int64_t lda, double* tau);
int tandem_cgelqf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, tandem_complex_float* tau);
int tandem_zgelqf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, tandem_complex_double* tau);
int tandem_sgelqf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, float* tau, struct CUstream_st* stream);
int tandem_dgelqf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, double* tau, struct CUstream_st* stream);
int tandem_cgelqf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, tandem_complex_float* tau,
                      struct CUstream_st* stream);
int tandem_zgelqf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, tandem_complex_double* tau,
                      struct CUstream_st* stream);

/* Forms the first m rows of the Q from gelqf. */
int tandem_sorglq(int layout, int64_t m, int64_t n, int64_t k, float* a, int64_t lda, const float* tau);
int tandem_dorglq(int layout, int64_t m, int64_t n, int64_t k, double* a, int64_t lda, const double* tau);
int tandem_cunglq(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau);
int tandem_zunglq(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau);
int tandem_sorglq_gpu(int64_t m, int64_t n, int64_t k, float* da, int64_t ldda, const float* tau,
                      struct CUstream_st* stream);
int tandem_dorglq_gpu(int64_t m, int64_t n, int64_t k, double* da, int64_t ldda, const double* tau,
                      struct CUstream_st* stream);
int tandem_cunglq_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, struct CUstream_st* stream);
int tandem_zunglq_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, struct CUstream_st* stream);

/* Multiplies C by the Q from gelqf, or by its adjoint. */
int tandem_sormlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const float* a, int64_t lda,
                  const float* tau, float* c, int64_t ldc);
int tandem_dormlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const double* a, int64_t lda,
                  const double* tau, double* c, int64_t ldc);
int tandem_cunmlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* a,
                  int64_t lda, const tandem_complex_float* tau, tandem_complex_float* c, int64_t ldc);
int tandem_zunmlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* a,
                  int64_t lda, const tandem_complex_double* tau, tandem_complex_double* c, int64_t ldc);
int tandem_sormlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const float* da, int64_t ldda,
                      const float* tau, float* dc, int64_t lddc, struct CUstream_st* stream);
int tandem_dormlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const double* da, int64_t ldda,
                      const double* tau, double* dc, int64_t lddc, struct CUstream_st* stream);
int tandem_cunmlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* da,
                      int64_t ldda, const tandem_complex_float* tau, tandem_complex_float* dc, int64_t lddc,
                      struct CUstream_st* stream);
int tandem_zunmlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* da,
                      int64_t ldda, const tandem_complex_double* tau, tandem_complex_double* dc, int64_t lddc,
                      struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
