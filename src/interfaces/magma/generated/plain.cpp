// Generated from src/routines/signatures.toml. Do not edit.
#include "../workspace.hpp"

using namespace tandem::magma;

magma_int_t magma_sgetrf(magma_int_t m, magma_int_t n, float* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(sgetrf, m, n, a, lda, ipiv), info);
}
magma_int_t magma_dgetrf(magma_int_t m, magma_int_t n, double* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(dgetrf, m, n, a, lda, ipiv), info);
}
magma_int_t magma_cgetrf(magma_int_t m, magma_int_t n, magmaFloatComplex* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(cgetrf, m, n, a, lda, ipiv), info);
}
magma_int_t magma_zgetrf(magma_int_t m, magma_int_t n, magmaDoubleComplex* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(zgetrf, m, n, a, lda, ipiv), info);
}
magma_int_t magma_sgetrf_gpu(magma_int_t m, magma_int_t n, float* da, magma_int_t ldda, magma_int_t* ipiv,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(sgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_dgetrf_gpu(magma_int_t m, magma_int_t n, double* da, magma_int_t ldda, magma_int_t* ipiv,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(dgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_cgetrf_gpu(magma_int_t m, magma_int_t n, magmaFloatComplex* da, magma_int_t ldda, magma_int_t* ipiv,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(cgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_zgetrf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex* da, magma_int_t ldda, magma_int_t* ipiv,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(zgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_sgetrf_native(magma_int_t m, magma_int_t n, float* da, magma_int_t ldda, magma_int_t* ipiv,
                                magma_int_t* info) {
    return report(__func__, ON_DEVICE(sgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_dgetrf_native(magma_int_t m, magma_int_t n, double* da, magma_int_t ldda, magma_int_t* ipiv,
                                magma_int_t* info) {
    return report(__func__, ON_DEVICE(dgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_cgetrf_native(magma_int_t m, magma_int_t n, magmaFloatComplex* da, magma_int_t ldda,
                                magma_int_t* ipiv, magma_int_t* info) {
    return report(__func__, ON_DEVICE(cgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_zgetrf_native(magma_int_t m, magma_int_t n, magmaDoubleComplex* da, magma_int_t ldda,
                                magma_int_t* ipiv, magma_int_t* info) {
    return report(__func__, ON_DEVICE(zgetrf, m, n, da, ldda, ipiv), info);
}
magma_int_t magma_sgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const float* da, magma_int_t ldda,
                             const magma_int_t* ipiv, float* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(sgetrs, trans, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_dgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const double* da, magma_int_t ldda,
                             const magma_int_t* ipiv, double* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dgetrs, trans, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_cgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const magmaFloatComplex* da,
                             magma_int_t ldda, const magma_int_t* ipiv, magmaFloatComplex* db, magma_int_t lddb,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(cgetrs, trans, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_zgetrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const magmaDoubleComplex* da,
                             magma_int_t ldda, const magma_int_t* ipiv, magmaDoubleComplex* db, magma_int_t lddb,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(zgetrs, trans, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_sgesv(magma_int_t n, magma_int_t nrhs, float* a, magma_int_t lda, magma_int_t* ipiv, float* b,
                        magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(sgesv, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_dgesv(magma_int_t n, magma_int_t nrhs, double* a, magma_int_t lda, magma_int_t* ipiv, double* b,
                        magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(dgesv, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_cgesv(magma_int_t n, magma_int_t nrhs, magmaFloatComplex* a, magma_int_t lda, magma_int_t* ipiv,
                        magmaFloatComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(cgesv, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_zgesv(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* a, magma_int_t lda, magma_int_t* ipiv,
                        magmaDoubleComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(zgesv, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_sgesv_gpu(magma_int_t n, magma_int_t nrhs, float* da, magma_int_t ldda, magma_int_t* ipiv, float* db,
                            magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(sgesv, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_dgesv_gpu(magma_int_t n, magma_int_t nrhs, double* da, magma_int_t ldda, magma_int_t* ipiv,
                            double* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dgesv, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_cgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaFloatComplex* da, magma_int_t ldda, magma_int_t* ipiv,
                            magmaFloatComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(cgesv, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_zgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* da, magma_int_t ldda,
                            magma_int_t* ipiv, magmaDoubleComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(zgesv, n, nrhs, da, ldda, ipiv, db, lddb), info);
}
magma_int_t magma_spotrf(magma_uplo_t uplo, magma_int_t n, float* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(spotrf, uplo, n, a, lda), info);
}
magma_int_t magma_dpotrf(magma_uplo_t uplo, magma_int_t n, double* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(dpotrf, uplo, n, a, lda), info);
}
magma_int_t magma_cpotrf(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(cpotrf, uplo, n, a, lda), info);
}
magma_int_t magma_zpotrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(zpotrf, uplo, n, a, lda), info);
}
magma_int_t magma_spotrf_gpu(magma_uplo_t uplo, magma_int_t n, float* da, magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(spotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_dpotrf_gpu(magma_uplo_t uplo, magma_int_t n, double* da, magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dpotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_cpotrf_gpu(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* da, magma_int_t ldda,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(cpotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_zpotrf_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* da, magma_int_t ldda,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(zpotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_spotrf_native(magma_uplo_t uplo, magma_int_t n, float* da, magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(spotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_dpotrf_native(magma_uplo_t uplo, magma_int_t n, double* da, magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dpotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_cpotrf_native(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* da, magma_int_t ldda,
                                magma_int_t* info) {
    return report(__func__, ON_DEVICE(cpotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_zpotrf_native(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* da, magma_int_t ldda,
                                magma_int_t* info) {
    return report(__func__, ON_DEVICE(zpotrf, uplo, n, da, ldda), info);
}
magma_int_t magma_spotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const float* da, magma_int_t ldda,
                             float* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(spotrs, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_dpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const double* da, magma_int_t ldda,
                             double* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dpotrs, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_cpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const magmaFloatComplex* da,
                             magma_int_t ldda, magmaFloatComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(cpotrs, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_zpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const magmaDoubleComplex* da,
                             magma_int_t ldda, magmaDoubleComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(zpotrs, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_sposv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float* a, magma_int_t lda, float* b,
                        magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(sposv, uplo, n, nrhs, a, lda, b, ldb), info);
}
magma_int_t magma_dposv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double* a, magma_int_t lda, double* b,
                        magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(dposv, uplo, n, nrhs, a, lda, b, ldb), info);
}
magma_int_t magma_cposv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaFloatComplex* a, magma_int_t lda,
                        magmaFloatComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(cposv, uplo, n, nrhs, a, lda, b, ldb), info);
}
magma_int_t magma_zposv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* a, magma_int_t lda,
                        magmaDoubleComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(zposv, uplo, n, nrhs, a, lda, b, ldb), info);
}
magma_int_t magma_sposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float* da, magma_int_t ldda, float* db,
                            magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(sposv, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_dposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double* da, magma_int_t ldda,
                            double* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dposv, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_cposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaFloatComplex* da, magma_int_t ldda,
                            magmaFloatComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(cposv, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_zposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* da,
                            magma_int_t ldda, magmaDoubleComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(zposv, uplo, n, nrhs, da, ldda, db, lddb), info);
}
magma_int_t magma_spotri(magma_uplo_t uplo, magma_int_t n, float* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(spotri, uplo, n, a, lda), info);
}
magma_int_t magma_dpotri(magma_uplo_t uplo, magma_int_t n, double* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(dpotri, uplo, n, a, lda), info);
}
magma_int_t magma_cpotri(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(cpotri, uplo, n, a, lda), info);
}
magma_int_t magma_zpotri(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* a, magma_int_t lda, magma_int_t* info) {
    return report(__func__, ON_HOST(zpotri, uplo, n, a, lda), info);
}
magma_int_t magma_spotri_gpu(magma_uplo_t uplo, magma_int_t n, float* da, magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(spotri, uplo, n, da, ldda), info);
}
magma_int_t magma_dpotri_gpu(magma_uplo_t uplo, magma_int_t n, double* da, magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dpotri, uplo, n, da, ldda), info);
}
magma_int_t magma_cpotri_gpu(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* da, magma_int_t ldda,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(cpotri, uplo, n, da, ldda), info);
}
magma_int_t magma_zpotri_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* da, magma_int_t ldda,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(zpotri, uplo, n, da, ldda), info);
}
magma_int_t magma_ssytrf(magma_uplo_t uplo, magma_int_t n, float* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(ssytrf, uplo, n, a, lda, ipiv), info);
}
magma_int_t magma_dsytrf(magma_uplo_t uplo, magma_int_t n, double* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(dsytrf, uplo, n, a, lda, ipiv), info);
}
magma_int_t magma_chetrf(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(chetrf, uplo, n, a, lda, ipiv), info);
}
magma_int_t magma_zhetrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* a, magma_int_t lda, magma_int_t* ipiv,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(zhetrf, uplo, n, a, lda, ipiv), info);
}
magma_int_t magma_ssytrf_gpu(magma_uplo_t uplo, magma_int_t n, float* da, magma_int_t ldda, magma_int_t* ipiv,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(ssytrf, uplo, n, da, ldda, ipiv), info);
}
magma_int_t magma_dsytrf_gpu(magma_uplo_t uplo, magma_int_t n, double* da, magma_int_t ldda, magma_int_t* ipiv,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(dsytrf, uplo, n, da, ldda, ipiv), info);
}
magma_int_t magma_chetrf_gpu(magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* da, magma_int_t ldda,
                             magma_int_t* ipiv, magma_int_t* info) {
    return report(__func__, ON_DEVICE(chetrf, uplo, n, da, ldda, ipiv), info);
}
magma_int_t magma_zhetrf_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* da, magma_int_t ldda,
                             magma_int_t* ipiv, magma_int_t* info) {
    return report(__func__, ON_DEVICE(zhetrf, uplo, n, da, ldda, ipiv), info);
}
magma_int_t magma_ssysv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float* a, magma_int_t lda,
                        magma_int_t* ipiv, float* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(ssysv, uplo, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_dsysv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double* a, magma_int_t lda,
                        magma_int_t* ipiv, double* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(dsysv, uplo, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_chesv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaFloatComplex* a, magma_int_t lda,
                        magma_int_t* ipiv, magmaFloatComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(chesv, uplo, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_zhesv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* a, magma_int_t lda,
                        magma_int_t* ipiv, magmaDoubleComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(zhesv, uplo, n, nrhs, a, lda, ipiv, b, ldb), info);
}
magma_int_t magma_strtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, float* a, magma_int_t lda,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(strtri, uplo, diag, n, a, lda), info);
}
magma_int_t magma_dtrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, double* a, magma_int_t lda,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(dtrtri, uplo, diag, n, a, lda), info);
}
magma_int_t magma_ctrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaFloatComplex* a, magma_int_t lda,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(ctrtri, uplo, diag, n, a, lda), info);
}
magma_int_t magma_ztrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaDoubleComplex* a, magma_int_t lda,
                         magma_int_t* info) {
    return report(__func__, ON_HOST(ztrtri, uplo, diag, n, a, lda), info);
}
magma_int_t magma_strtri_gpu(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, float* da, magma_int_t ldda,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(strtri, uplo, diag, n, da, ldda), info);
}
magma_int_t magma_dtrtri_gpu(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, double* da, magma_int_t ldda,
                             magma_int_t* info) {
    return report(__func__, ON_DEVICE(dtrtri, uplo, diag, n, da, ldda), info);
}
magma_int_t magma_ctrtri_gpu(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaFloatComplex* da,
                             magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(ctrtri, uplo, diag, n, da, ldda), info);
}
magma_int_t magma_ztrtri_gpu(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaDoubleComplex* da,
                             magma_int_t ldda, magma_int_t* info) {
    return report(__func__, ON_DEVICE(ztrtri, uplo, diag, n, da, ldda), info);
}
magma_int_t magma_ssygst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, float* a, magma_int_t lda, const float* b,
                         magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(ssygst, itype, uplo, n, a, lda, b, ldb), info);
}
magma_int_t magma_dsygst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, double* a, magma_int_t lda,
                         const double* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(dsygst, itype, uplo, n, a, lda, b, ldb), info);
}
magma_int_t magma_chegst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* a, magma_int_t lda,
                         const magmaFloatComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(chegst, itype, uplo, n, a, lda, b, ldb), info);
}
magma_int_t magma_zhegst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* a, magma_int_t lda,
                         const magmaDoubleComplex* b, magma_int_t ldb, magma_int_t* info) {
    return report(__func__, ON_HOST(zhegst, itype, uplo, n, a, lda, b, ldb), info);
}
magma_int_t magma_ssygst_gpu(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, float* da, magma_int_t ldda,
                             const float* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(ssygst, itype, uplo, n, da, ldda, db, lddb), info);
}
magma_int_t magma_dsygst_gpu(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, double* da, magma_int_t ldda,
                             const double* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(dsygst, itype, uplo, n, da, ldda, db, lddb), info);
}
magma_int_t magma_chegst_gpu(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, magmaFloatComplex* da,
                             magma_int_t ldda, const magmaFloatComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(chegst, itype, uplo, n, da, ldda, db, lddb), info);
}
magma_int_t magma_zhegst_gpu(magma_int_t itype, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* da,
                             magma_int_t ldda, const magmaDoubleComplex* db, magma_int_t lddb, magma_int_t* info) {
    return report(__func__, ON_DEVICE(zhegst, itype, uplo, n, da, ldda, db, lddb), info);
}
