/* Generated from src/routines/signatures.toml. Do not edit. */
/* QR factorization with column pivoting. docs/reference/pivoted_qr.md describes every argument. */
#ifndef TANDEM_C_PIVOTED_QR_H
#define TANDEM_C_PIVOTED_QR_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Factors A P = Q R, where each step takes the longest column that is left, so that R's diagonal reveals the rank. */
int tandem_sgeqp3(int layout, int64_t m, int64_t n, float* a, int64_t lda, int32_t* jpvt, float* tau);
int tandem_dgeqp3(int layout, int64_t m, int64_t n, double* a, int64_t lda, int32_t* jpvt, double* tau);
int tandem_cgeqp3(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* jpvt,
                  tandem_complex_float* tau);
int tandem_zgeqp3(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* jpvt,
                  tandem_complex_double* tau);
int tandem_sgeqp3_gpu(int64_t m, int64_t n, float* da, int64_t ldda, int32_t* jpvt, float* tau,
                      struct CUstream_st* stream);
int tandem_dgeqp3_gpu(int64_t m, int64_t n, double* da, int64_t ldda, int32_t* jpvt, double* tau,
                      struct CUstream_st* stream);
int tandem_cgeqp3_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* jpvt,
                      tandem_complex_float* tau, struct CUstream_st* stream);
int tandem_zgeqp3_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* jpvt,
                      tandem_complex_double* tau, struct CUstream_st* stream);

/* Finds the X of least norm among those that minimise the norm of A X - B, with the rank that geqp3 reveals. */
int tandem_sgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb,
                  int32_t* jpvt, float rcond, int32_t* rank);
int tandem_dgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                  int32_t* jpvt, double rcond, int32_t* rank);
int tandem_cgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, int32_t* jpvt, float rcond, int32_t* rank);
int tandem_zgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, int32_t* jpvt, double rcond, int32_t* rank);
int tandem_sgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb,
                      int32_t* jpvt, float rcond, int32_t* rank, struct CUstream_st* stream);
int tandem_dgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb,
                      int32_t* jpvt, double rcond, int32_t* rank, struct CUstream_st* stream);
int tandem_cgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, int32_t* jpvt, float rcond, int32_t* rank,
                      struct CUstream_st* stream);
int tandem_zgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, int32_t* jpvt, double rcond, int32_t* rank,
                      struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
