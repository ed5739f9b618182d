// Generated from src/routines/signatures.toml. Do not edit.
#include <tandem/tandem.h>

#include "dispatch/entries.hpp"
#include "dispatch/serve.hpp"
#include "interfaces/c/kernels.hpp"
#include "routines/cholesky.hpp"
#include "routines/condition.hpp"
#include "routines/eigen.hpp"
#include "routines/eigen_steps.hpp"
#include "routines/indefinite.hpp"
#include "routines/level3.hpp"
#include "routines/lq.hpp"
#include "routines/lu.hpp"
#include "routines/nonsymmetric.hpp"
#include "routines/nonsymmetric_steps.hpp"
#include "routines/packed.hpp"
#include "routines/pivoted_qr.hpp"
#include "routines/qr.hpp"
#include "routines/svd.hpp"
#include "routines/triangular.hpp"

using namespace tandem;
using namespace tandem::dispatch;
using namespace tandem::routines;

const RoutineTable dispatch::routine_table{{
    {serve_by_address<Getrf, float>, serve_by_address<Getrf, double>, serve_by_address<Getrf, tandem_complex_float>,
     serve_by_address<Getrf, tandem_complex_double>},
    {serve_by_address<Getrs, float>, serve_by_address<Getrs, double>, serve_by_address<Getrs, tandem_complex_float>,
     serve_by_address<Getrs, tandem_complex_double>},
    {serve_by_address<Gesv, float>, serve_by_address<Gesv, double>, serve_by_address<Gesv, tandem_complex_float>,
     serve_by_address<Gesv, tandem_complex_double>},
    {serve_by_address<Getri, float>, serve_by_address<Getri, double>, serve_by_address<Getri, tandem_complex_float>,
     serve_by_address<Getri, tandem_complex_double>},
    {serve_by_address<Potrf, float>, serve_by_address<Potrf, double>, serve_by_address<Potrf, tandem_complex_float>,
     serve_by_address<Potrf, tandem_complex_double>},
    {serve_by_address<Potrs, float>, serve_by_address<Potrs, double>, serve_by_address<Potrs, tandem_complex_float>,
     serve_by_address<Potrs, tandem_complex_double>},
    {serve_by_address<Posv, float>, serve_by_address<Posv, double>, serve_by_address<Posv, tandem_complex_float>,
     serve_by_address<Posv, tandem_complex_double>},
    {serve_by_address<Potri, float>, serve_by_address<Potri, double>, serve_by_address<Potri, tandem_complex_float>,
     serve_by_address<Potri, tandem_complex_double>},
    {serve_by_address<Sytrf, float>, serve_by_address<Sytrf, double>, serve_by_address<Sytrf, tandem_complex_float>,
     serve_by_address<Sytrf, tandem_complex_double>},
    {serve_by_address<Hetrf, float>, serve_by_address<Hetrf, double>, serve_by_address<Hetrf, tandem_complex_float>,
     serve_by_address<Hetrf, tandem_complex_double>},
    {serve_by_address<Sytrs, float>, serve_by_address<Sytrs, double>, serve_by_address<Sytrs, tandem_complex_float>,
     serve_by_address<Sytrs, tandem_complex_double>},
    {serve_by_address<Hetrs, float>, serve_by_address<Hetrs, double>, serve_by_address<Hetrs, tandem_complex_float>,
     serve_by_address<Hetrs, tandem_complex_double>},
    {serve_by_address<Sysv, float>, serve_by_address<Sysv, double>, serve_by_address<Sysv, tandem_complex_float>,
     serve_by_address<Sysv, tandem_complex_double>},
    {serve_by_address<Hesv, float>, serve_by_address<Hesv, double>, serve_by_address<Hesv, tandem_complex_float>,
     serve_by_address<Hesv, tandem_complex_double>},
    {serve_by_address<Sytri, float>, serve_by_address<Sytri, double>, serve_by_address<Sytri, tandem_complex_float>,
     serve_by_address<Sytri, tandem_complex_double>},
    {serve_by_address<Hetri, float>, serve_by_address<Hetri, double>, serve_by_address<Hetri, tandem_complex_float>,
     serve_by_address<Hetri, tandem_complex_double>},
    {serve_by_address<Sycon, float>, serve_by_address<Sycon, double>, serve_by_address<Sycon, tandem_complex_float>,
     serve_by_address<Sycon, tandem_complex_double>},
    {serve_by_address<Hecon, float>, serve_by_address<Hecon, double>, serve_by_address<Hecon, tandem_complex_float>,
     serve_by_address<Hecon, tandem_complex_double>},
    {serve_by_address<Trtri, float>, serve_by_address<Trtri, double>, serve_by_address<Trtri, tandem_complex_float>,
     serve_by_address<Trtri, tandem_complex_double>},
    {serve_by_address<Trtrs, float>, serve_by_address<Trtrs, double>, serve_by_address<Trtrs, tandem_complex_float>,
     serve_by_address<Trtrs, tandem_complex_double>},
    {serve_by_address<Gecon, float>, serve_by_address<Gecon, double>, serve_by_address<Gecon, tandem_complex_float>,
     serve_by_address<Gecon, tandem_complex_double>},
    {serve_by_address<Pocon, float>, serve_by_address<Pocon, double>, serve_by_address<Pocon, tandem_complex_float>,
     serve_by_address<Pocon, tandem_complex_double>},
    {serve_by_address<Trcon, float>, serve_by_address<Trcon, double>, serve_by_address<Trcon, tandem_complex_float>,
     serve_by_address<Trcon, tandem_complex_double>},
    {serve_by_address<Geqrf, float>, serve_by_address<Geqrf, double>, serve_by_address<Geqrf, tandem_complex_float>,
     serve_by_address<Geqrf, tandem_complex_double>},
    {serve_by_address<Geqrs, float>, serve_by_address<Geqrs, double>, serve_by_address<Geqrs, tandem_complex_float>,
     serve_by_address<Geqrs, tandem_complex_double>},
    {serve_by_address<Orgqr, float>, serve_by_address<Orgqr, double>, serve_by_address<Orgqr, tandem_complex_float>,
     serve_by_address<Orgqr, tandem_complex_double>},
    {serve_by_address<Ormqr, float>, serve_by_address<Ormqr, double>, serve_by_address<Ormqr, tandem_complex_float>,
     serve_by_address<Ormqr, tandem_complex_double>},
    {serve_by_address<Gels, float>, serve_by_address<Gels, double>, serve_by_address<Gels, tandem_complex_float>,
     serve_by_address<Gels, tandem_complex_double>},
    {serve_by_address<Geqp3, float>, serve_by_address<Geqp3, double>, serve_by_address<Geqp3, tandem_complex_float>,
     serve_by_address<Geqp3, tandem_complex_double>},
    {serve_by_address<Gelsy, float>, serve_by_address<Gelsy, double>, serve_by_address<Gelsy, tandem_complex_float>,
     serve_by_address<Gelsy, tandem_complex_double>},
    {serve_by_address<Gelqf, float>, serve_by_address<Gelqf, double>, serve_by_address<Gelqf, tandem_complex_float>,
     serve_by_address<Gelqf, tandem_complex_double>},
    {serve_by_address<Orglq, float>, serve_by_address<Orglq, double>, serve_by_address<Orglq, tandem_complex_float>,
     serve_by_address<Orglq, tandem_complex_double>},
    {serve_by_address<Ormlq, float>, serve_by_address<Ormlq, double>, serve_by_address<Ormlq, tandem_complex_float>,
     serve_by_address<Ormlq, tandem_complex_double>},
    {serve_by_address<Heevd, float>, serve_by_address<Heevd, double>, serve_by_address<Heevd, tandem_complex_float>,
     serve_by_address<Heevd, tandem_complex_double>},
    {serve_by_address<Heev, float>, serve_by_address<Heev, double>, serve_by_address<Heev, tandem_complex_float>,
     serve_by_address<Heev, tandem_complex_double>},
    {serve_by_address<Heevr, float>, serve_by_address<Heevr, double>, serve_by_address<Heevr, tandem_complex_float>,
     serve_by_address<Heevr, tandem_complex_double>},
    {serve_by_address<Heevx, float>, serve_by_address<Heevx, double>, serve_by_address<Heevx, tandem_complex_float>,
     serve_by_address<Heevx, tandem_complex_double>},
    {serve_by_address<Hegvd, float>, serve_by_address<Hegvd, double>, serve_by_address<Hegvd, tandem_complex_float>,
     serve_by_address<Hegvd, tandem_complex_double>},
    {serve_by_address<Hegv, float>, serve_by_address<Hegv, double>, serve_by_address<Hegv, tandem_complex_float>,
     serve_by_address<Hegv, tandem_complex_double>},
    {serve_by_address<Hegvx, float>, serve_by_address<Hegvx, double>, serve_by_address<Hegvx, tandem_complex_float>,
     serve_by_address<Hegvx, tandem_complex_double>},
    {serve_by_address<Hegst, float>, serve_by_address<Hegst, double>, serve_by_address<Hegst, tandem_complex_float>,
     serve_by_address<Hegst, tandem_complex_double>},
    {serve_by_address<Hetrd, float>, serve_by_address<Hetrd, double>, serve_by_address<Hetrd, tandem_complex_float>,
     serve_by_address<Hetrd, tandem_complex_double>},
    {serve_by_address<Stedc, float>, serve_by_address<Stedc, double>, serve_by_address<Stedc, tandem_complex_float>,
     serve_by_address<Stedc, tandem_complex_double>},
    {serve_by_address<Orgtr, float>, serve_by_address<Orgtr, double>, serve_by_address<Orgtr, tandem_complex_float>,
     serve_by_address<Orgtr, tandem_complex_double>},
    {serve_by_address<Ormtr, float>, serve_by_address<Ormtr, double>, serve_by_address<Ormtr, tandem_complex_float>,
     serve_by_address<Ormtr, tandem_complex_double>},
    {serve_by_address<Hpevd, float>, serve_by_address<Hpevd, double>, serve_by_address<Hpevd, tandem_complex_float>,
     serve_by_address<Hpevd, tandem_complex_double>},
    {serve_by_address<Hpev, float>, serve_by_address<Hpev, double>, serve_by_address<Hpev, tandem_complex_float>,
     serve_by_address<Hpev, tandem_complex_double>},
    {serve_by_address<Hpevx, float>, serve_by_address<Hpevx, double>, serve_by_address<Hpevx, tandem_complex_float>,
     serve_by_address<Hpevx, tandem_complex_double>},
    {serve_by_address<Hpgvd, float>, serve_by_address<Hpgvd, double>, serve_by_address<Hpgvd, tandem_complex_float>,
     serve_by_address<Hpgvd, tandem_complex_double>},
    {serve_by_address<Hpgv, float>, serve_by_address<Hpgv, double>, serve_by_address<Hpgv, tandem_complex_float>,
     serve_by_address<Hpgv, tandem_complex_double>},
    {serve_by_address<Hpgvx, float>, serve_by_address<Hpgvx, double>, serve_by_address<Hpgvx, tandem_complex_float>,
     serve_by_address<Hpgvx, tandem_complex_double>},
    {serve_by_address<Geev, float>, serve_by_address<Geev, double>, serve_by_address<Geev, tandem_complex_float>,
     serve_by_address<Geev, tandem_complex_double>},
    {serve_by_address<Geevx, float>, serve_by_address<Geevx, double>, serve_by_address<Geevx, tandem_complex_float>,
     serve_by_address<Geevx, tandem_complex_double>},
    {serve_by_address<Gees, float>, serve_by_address<Gees, double>, serve_by_address<Gees, tandem_complex_float>,
     serve_by_address<Gees, tandem_complex_double>},
    {serve_by_address<Geesx, float>, serve_by_address<Geesx, double>, serve_by_address<Geesx, tandem_complex_float>,
     serve_by_address<Geesx, tandem_complex_double>},
    {serve_by_address<Gebal, float>, serve_by_address<Gebal, double>, serve_by_address<Gebal, tandem_complex_float>,
     serve_by_address<Gebal, tandem_complex_double>},
    {serve_by_address<Gehrd, float>, serve_by_address<Gehrd, double>, serve_by_address<Gehrd, tandem_complex_float>,
     serve_by_address<Gehrd, tandem_complex_double>},
    {serve_by_address<Orghr, float>, serve_by_address<Orghr, double>, serve_by_address<Orghr, tandem_complex_float>,
     serve_by_address<Orghr, tandem_complex_double>},
    {serve_by_address<Hseqr, float>, serve_by_address<Hseqr, double>, serve_by_address<Hseqr, tandem_complex_float>,
     serve_by_address<Hseqr, tandem_complex_double>},
    {serve_by_address<Trevc, float>, serve_by_address<Trevc, double>, serve_by_address<Trevc, tandem_complex_float>,
     serve_by_address<Trevc, tandem_complex_double>},
    {serve_by_address<Gesdd, float>, serve_by_address<Gesdd, double>, serve_by_address<Gesdd, tandem_complex_float>,
     serve_by_address<Gesdd, tandem_complex_double>},
    {serve_by_address<Gesvd, float>, serve_by_address<Gesvd, double>, serve_by_address<Gesvd, tandem_complex_float>,
     serve_by_address<Gesvd, tandem_complex_double>},
    {serve_by_address<Gelsd, float>, serve_by_address<Gelsd, double>, serve_by_address<Gelsd, tandem_complex_float>,
     serve_by_address<Gelsd, tandem_complex_double>},
    {serve_by_address<Gelss, float>, serve_by_address<Gelss, double>, serve_by_address<Gelss, tandem_complex_float>,
     serve_by_address<Gelss, tandem_complex_double>},
    {serve_by_address<Gemm, float>, serve_by_address<Gemm, double>, serve_by_address<Gemm, tandem_complex_float>,
     serve_by_address<Gemm, tandem_complex_double>},
    {serve_by_address<Symm, float>, serve_by_address<Symm, double>, serve_by_address<Symm, tandem_complex_float>,
     serve_by_address<Symm, tandem_complex_double>},
    {serve_by_address<Hemm, float>, serve_by_address<Hemm, double>, serve_by_address<Hemm, tandem_complex_float>,
     serve_by_address<Hemm, tandem_complex_double>},
    {serve_by_address<Trsm, float>, serve_by_address<Trsm, double>, serve_by_address<Trsm, tandem_complex_float>,
     serve_by_address<Trsm, tandem_complex_double>},
    {serve_by_address<Trmm, float>, serve_by_address<Trmm, double>, serve_by_address<Trmm, tandem_complex_float>,
     serve_by_address<Trmm, tandem_complex_double>},
    {serve_by_address<Syrk, float>, serve_by_address<Syrk, double>, serve_by_address<Syrk, tandem_complex_float>,
     serve_by_address<Syrk, tandem_complex_double>},
    {serve_by_address<Herk, float>, serve_by_address<Herk, double>, serve_by_address<Herk, tandem_complex_float>,
     serve_by_address<Herk, tandem_complex_double>},
    {serve_by_address<Syr2k, float>, serve_by_address<Syr2k, double>, serve_by_address<Syr2k, tandem_complex_float>,
     serve_by_address<Syr2k, tandem_complex_double>},
    {serve_by_address<Her2k, float>, serve_by_address<Her2k, double>, serve_by_address<Her2k, tandem_complex_float>,
     serve_by_address<Her2k, tandem_complex_double>},
}};

int tandem_sgetrf(int layout, int64_t m, int64_t n, float* a, int64_t lda, int32_t* ipiv) {
    return serve<Getrf, float>(with_host_matrices(layout), m, n, a, lda, ipiv);
}
int tandem_dgetrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, int32_t* ipiv) {
    return serve<Getrf, double>(with_host_matrices(layout), m, n, a, lda, ipiv);
}
int tandem_cgetrf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ipiv) {
    return serve<Getrf, tandem_complex_float>(with_host_matrices(layout), m, n, a, lda, ipiv);
}
int tandem_zgetrf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ipiv) {
    return serve<Getrf, tandem_complex_double>(with_host_matrices(layout), m, n, a, lda, ipiv);
}
int tandem_sgetrf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Getrf, float>(with_device_matrices(stream), m, n, da, ldda, ipiv);
}
int tandem_dgetrf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Getrf, double>(with_device_matrices(stream), m, n, da, ldda, ipiv);
}
int tandem_cgetrf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Getrf, tandem_complex_float>(with_device_matrices(stream), m, n, da, ldda, ipiv);
}
int tandem_zgetrf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Getrf, tandem_complex_double>(with_device_matrices(stream), m, n, da, ldda, ipiv);
}

int tandem_sgetrs(int layout, char trans, int64_t n, int64_t nrhs, const float* a, int64_t lda, const int32_t* ipiv,
                  float* b, int64_t ldb) {
    return serve<Getrs, float>(with_host_matrices(layout), trans, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_dgetrs(int layout, char trans, int64_t n, int64_t nrhs, const double* a, int64_t lda, const int32_t* ipiv,
                  double* b, int64_t ldb) {
    return serve<Getrs, double>(with_host_matrices(layout), trans, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_cgetrs(int layout, char trans, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_float* b, int64_t ldb) {
    return serve<Getrs, tandem_complex_float>(with_host_matrices(layout), trans, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_zgetrs(int layout, char trans, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_double* b, int64_t ldb) {
    return serve<Getrs, tandem_complex_double>(with_host_matrices(layout), trans, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_sgetrs_gpu(char trans, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const int32_t* ipiv,
                      float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Getrs, float>(with_device_matrices(stream), trans, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_dgetrs_gpu(char trans, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const int32_t* ipiv,
                      double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Getrs, double>(with_device_matrices(stream), trans, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_cgetrs_gpu(char trans, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Getrs, tandem_complex_float>(with_device_matrices(stream), trans, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_zgetrs_gpu(char trans, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Getrs, tandem_complex_double>(with_device_matrices(stream), trans, n, nrhs, da, ldda, ipiv, db, lddb);
}

int tandem_sgesv(int layout, int64_t n, int64_t nrhs, float* a, int64_t lda, int32_t* ipiv, float* b, int64_t ldb) {
    return serve<Gesv, float>(with_host_matrices(layout), n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_dgesv(int layout, int64_t n, int64_t nrhs, double* a, int64_t lda, int32_t* ipiv, double* b, int64_t ldb) {
    return serve<Gesv, double>(with_host_matrices(layout), n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_cgesv(int layout, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_float* b, int64_t ldb) {
    return serve<Gesv, tandem_complex_float>(with_host_matrices(layout), n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_zgesv(int layout, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_double* b, int64_t ldb) {
    return serve<Gesv, tandem_complex_double>(with_host_matrices(layout), n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_sgesv_gpu(int64_t n, int64_t nrhs, float* da, int64_t ldda, int32_t* ipiv, float* db, int64_t lddb,
                     struct CUstream_st* stream) {
    return serve<Gesv, float>(with_device_matrices(stream), n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_dgesv_gpu(int64_t n, int64_t nrhs, double* da, int64_t ldda, int32_t* ipiv, double* db, int64_t lddb,
                     struct CUstream_st* stream) {
    return serve<Gesv, double>(with_device_matrices(stream), n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_cgesv_gpu(int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Gesv, tandem_complex_float>(with_device_matrices(stream), n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_zgesv_gpu(int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Gesv, tandem_complex_double>(with_device_matrices(stream), n, nrhs, da, ldda, ipiv, db, lddb);
}

int tandem_sgetri(int layout, int64_t n, float* a, int64_t lda, const int32_t* ipiv) {
    return serve<Getri, float>(with_host_matrices(layout), n, a, lda, ipiv);
}
int tandem_dgetri(int layout, int64_t n, double* a, int64_t lda, const int32_t* ipiv) {
    return serve<Getri, double>(with_host_matrices(layout), n, a, lda, ipiv);
}
int tandem_cgetri(int layout, int64_t n, tandem_complex_float* a, int64_t lda, const int32_t* ipiv) {
    return serve<Getri, tandem_complex_float>(with_host_matrices(layout), n, a, lda, ipiv);
}
int tandem_zgetri(int layout, int64_t n, tandem_complex_double* a, int64_t lda, const int32_t* ipiv) {
    return serve<Getri, tandem_complex_double>(with_host_matrices(layout), n, a, lda, ipiv);
}
int tandem_sgetri_gpu(int64_t n, float* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Getri, float>(with_device_matrices(stream), n, da, ldda, ipiv);
}
int tandem_dgetri_gpu(int64_t n, double* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Getri, double>(with_device_matrices(stream), n, da, ldda, ipiv);
}
int tandem_cgetri_gpu(int64_t n, tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Getri, tandem_complex_float>(with_device_matrices(stream), n, da, ldda, ipiv);
}
int tandem_zgetri_gpu(int64_t n, tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Getri, tandem_complex_double>(with_device_matrices(stream), n, da, ldda, ipiv);
}

int tandem_spotrf(int layout, char uplo, int64_t n, float* a, int64_t lda) {
    return serve<Potrf, float>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_dpotrf(int layout, char uplo, int64_t n, double* a, int64_t lda) {
    return serve<Potrf, double>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_cpotrf(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda) {
    return serve<Potrf, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_zpotrf(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda) {
    return serve<Potrf, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_spotrf_gpu(char uplo, int64_t n, float* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potrf, float>(with_device_matrices(stream), uplo, n, da, ldda);
}
int tandem_dpotrf_gpu(char uplo, int64_t n, double* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potrf, double>(with_device_matrices(stream), uplo, n, da, ldda);
}
int tandem_cpotrf_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potrf, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda);
}
int tandem_zpotrf_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potrf, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda);
}

int tandem_spotrs(int layout, char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda, float* b, int64_t ldb) {
    return serve<Potrs, float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_dpotrs(int layout, char uplo, int64_t n, int64_t nrhs, const double* a, int64_t lda, double* b,
                  int64_t ldb) {
    return serve<Potrs, double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_cpotrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb) {
    return serve<Potrs, tandem_complex_float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_zpotrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb) {
    return serve<Potrs, tandem_complex_double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_spotrs_gpu(char uplo, int64_t n, int64_t nrhs, const float* da, int64_t ldda, float* db, int64_t lddb,
                      struct CUstream_st* stream) {
    return serve<Potrs, float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}
int tandem_dpotrs_gpu(char uplo, int64_t n, int64_t nrhs, const double* da, int64_t ldda, double* db, int64_t lddb,
                      struct CUstream_st* stream) {
    return serve<Potrs, double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}
int tandem_cpotrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Potrs, tandem_complex_float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}
int tandem_zpotrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Potrs, tandem_complex_double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}

int tandem_sposv(int layout, char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb) {
    return serve<Posv, float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_dposv(int layout, char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb) {
    return serve<Posv, double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_cposv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* b, int64_t ldb) {
    return serve<Posv, tandem_complex_float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_zposv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* b, int64_t ldb) {
    return serve<Posv, tandem_complex_double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, b, ldb);
}
int tandem_sposv_gpu(char uplo, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb,
                     struct CUstream_st* stream) {
    return serve<Posv, float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}
int tandem_dposv_gpu(char uplo, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb,
                     struct CUstream_st* stream) {
    return serve<Posv, double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}
int tandem_cposv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Posv, tandem_complex_float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}
int tandem_zposv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Posv, tandem_complex_double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, db, lddb);
}

int tandem_spotri(int layout, char uplo, int64_t n, float* a, int64_t lda) {
    return serve<Potri, float>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_dpotri(int layout, char uplo, int64_t n, double* a, int64_t lda) {
    return serve<Potri, double>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_cpotri(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda) {
    return serve<Potri, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_zpotri(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda) {
    return serve<Potri, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda);
}
int tandem_spotri_gpu(char uplo, int64_t n, float* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potri, float>(with_device_matrices(stream), uplo, n, da, ldda);
}
int tandem_dpotri_gpu(char uplo, int64_t n, double* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potri, double>(with_device_matrices(stream), uplo, n, da, ldda);
}
int tandem_cpotri_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potri, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda);
}
int tandem_zpotri_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Potri, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda);
}

int tandem_ssytrf(int layout, char uplo, int64_t n, float* a, int64_t lda, int32_t* ipiv) {
    return serve<Sytrf, float>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_dsytrf(int layout, char uplo, int64_t n, double* a, int64_t lda, int32_t* ipiv) {
    return serve<Sytrf, double>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_csytrf(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ipiv) {
    return serve<Sytrf, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_zsytrf(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ipiv) {
    return serve<Sytrf, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_ssytrf_gpu(char uplo, int64_t n, float* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Sytrf, float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_dsytrf_gpu(char uplo, int64_t n, double* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Sytrf, double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_csytrf_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Sytrf, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_zsytrf_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Sytrf, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}

int tandem_chetrf(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ipiv) {
    return serve<Hetrf, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_zhetrf(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ipiv) {
    return serve<Hetrf, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_chetrf_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Hetrf, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_zhetrf_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Hetrf, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}

int tandem_ssytrs(int layout, char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda, const int32_t* ipiv,
                  float* b, int64_t ldb) {
    return serve<Sytrs, float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_dsytrs(int layout, char uplo, int64_t n, int64_t nrhs, const double* a, int64_t lda, const int32_t* ipiv,
                  double* b, int64_t ldb) {
    return serve<Sytrs, double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_csytrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_float* b, int64_t ldb) {
    return serve<Sytrs, tandem_complex_float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_zsytrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_double* b, int64_t ldb) {
    return serve<Sytrs, tandem_complex_double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_ssytrs_gpu(char uplo, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const int32_t* ipiv, float* db,
                      int64_t lddb, struct CUstream_st* stream) {
    return serve<Sytrs, float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_dsytrs_gpu(char uplo, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const int32_t* ipiv,
                      double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Sytrs, double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_csytrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Sytrs, tandem_complex_float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_zsytrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Sytrs, tandem_complex_double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}

int tandem_chetrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_float* b, int64_t ldb) {
    return serve<Hetrs, tandem_complex_float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_zhetrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_double* b, int64_t ldb) {
    return serve<Hetrs, tandem_complex_double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_chetrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Hetrs, tandem_complex_float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_zhetrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Hetrs, tandem_complex_double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}

int tandem_ssysv(int layout, char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, int32_t* ipiv, float* b,
                 int64_t ldb) {
    return serve<Sysv, float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_dsysv(int layout, char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, int32_t* ipiv, double* b,
                 int64_t ldb) {
    return serve<Sysv, double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_csysv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_float* b, int64_t ldb) {
    return serve<Sysv, tandem_complex_float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_zsysv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_double* b, int64_t ldb) {
    return serve<Sysv, tandem_complex_double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_ssysv_gpu(char uplo, int64_t n, int64_t nrhs, float* da, int64_t ldda, int32_t* ipiv, float* db,
                     int64_t lddb, struct CUstream_st* stream) {
    return serve<Sysv, float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_dsysv_gpu(char uplo, int64_t n, int64_t nrhs, double* da, int64_t ldda, int32_t* ipiv, double* db,
                     int64_t lddb, struct CUstream_st* stream) {
    return serve<Sysv, double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_csysv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Sysv, tandem_complex_float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_zsysv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Sysv, tandem_complex_double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}

int tandem_chesv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_float* b, int64_t ldb) {
    return serve<Hesv, tandem_complex_float>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_zhesv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_double* b, int64_t ldb) {
    return serve<Hesv, tandem_complex_double>(with_host_matrices(layout), uplo, n, nrhs, a, lda, ipiv, b, ldb);
}
int tandem_chesv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Hesv, tandem_complex_float>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}
int tandem_zhesv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Hesv, tandem_complex_double>(with_device_matrices(stream), uplo, n, nrhs, da, ldda, ipiv, db, lddb);
}

int tandem_ssytri(int layout, char uplo, int64_t n, float* a, int64_t lda, const int32_t* ipiv) {
    return serve<Sytri, float>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_dsytri(int layout, char uplo, int64_t n, double* a, int64_t lda, const int32_t* ipiv) {
    return serve<Sytri, double>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_csytri(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, const int32_t* ipiv) {
    return serve<Sytri, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_zsytri(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, const int32_t* ipiv) {
    return serve<Sytri, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_ssytri_gpu(char uplo, int64_t n, float* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Sytri, float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_dsytri_gpu(char uplo, int64_t n, double* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream) {
    return serve<Sytri, double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_csytri_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Sytri, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_zsytri_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Sytri, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}

int tandem_chetri(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, const int32_t* ipiv) {
    return serve<Hetri, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_zhetri(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, const int32_t* ipiv) {
    return serve<Hetri, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, ipiv);
}
int tandem_chetri_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Hetri, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}
int tandem_zhetri_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream) {
    return serve<Hetri, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv);
}

int tandem_ssycon(int layout, char uplo, int64_t n, const float* a, int64_t lda, const int32_t* ipiv, float anorm,
                  float* rcond) {
    return serve<Sycon, float>(with_host_matrices(layout), uplo, n, a, lda, ipiv, anorm, rcond);
}
int tandem_dsycon(int layout, char uplo, int64_t n, const double* a, int64_t lda, const int32_t* ipiv, double anorm,
                  double* rcond) {
    return serve<Sycon, double>(with_host_matrices(layout), uplo, n, a, lda, ipiv, anorm, rcond);
}
int tandem_csycon(int layout, char uplo, int64_t n, const tandem_complex_float* a, int64_t lda, const int32_t* ipiv,
                  float anorm, float* rcond) {
    return serve<Sycon, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, ipiv, anorm, rcond);
}
int tandem_zsycon(int layout, char uplo, int64_t n, const tandem_complex_double* a, int64_t lda, const int32_t* ipiv,
                  double anorm, double* rcond) {
    return serve<Sycon, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, ipiv, anorm, rcond);
}
int tandem_ssycon_gpu(char uplo, int64_t n, const float* da, int64_t ldda, const int32_t* ipiv, float anorm,
                      float* rcond, struct CUstream_st* stream) {
    return serve<Sycon, float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv, anorm, rcond);
}
int tandem_dsycon_gpu(char uplo, int64_t n, const double* da, int64_t ldda, const int32_t* ipiv, double anorm,
                      double* rcond, struct CUstream_st* stream) {
    return serve<Sycon, double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv, anorm, rcond);
}
int tandem_csycon_gpu(char uplo, int64_t n, const tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      float anorm, float* rcond, struct CUstream_st* stream) {
    return serve<Sycon, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv, anorm, rcond);
}
int tandem_zsycon_gpu(char uplo, int64_t n, const tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      double anorm, double* rcond, struct CUstream_st* stream) {
    return serve<Sycon, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv, anorm, rcond);
}

int tandem_checon(int layout, char uplo, int64_t n, const tandem_complex_float* a, int64_t lda, const int32_t* ipiv,
                  float anorm, float* rcond) {
    return serve<Hecon, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, ipiv, anorm, rcond);
}
int tandem_zhecon(int layout, char uplo, int64_t n, const tandem_complex_double* a, int64_t lda, const int32_t* ipiv,
                  double anorm, double* rcond) {
    return serve<Hecon, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, ipiv, anorm, rcond);
}
int tandem_checon_gpu(char uplo, int64_t n, const tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      float anorm, float* rcond, struct CUstream_st* stream) {
    return serve<Hecon, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, ipiv, anorm, rcond);
}
int tandem_zhecon_gpu(char uplo, int64_t n, const tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      double anorm, double* rcond, struct CUstream_st* stream) {
    return serve<Hecon, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, ipiv, anorm, rcond);
}

int tandem_strtri(int layout, char uplo, char diag, int64_t n, float* a, int64_t lda) {
    return serve<Trtri, float>(with_host_matrices(layout), uplo, diag, n, a, lda);
}
int tandem_dtrtri(int layout, char uplo, char diag, int64_t n, double* a, int64_t lda) {
    return serve<Trtri, double>(with_host_matrices(layout), uplo, diag, n, a, lda);
}
int tandem_ctrtri(int layout, char uplo, char diag, int64_t n, tandem_complex_float* a, int64_t lda) {
    return serve<Trtri, tandem_complex_float>(with_host_matrices(layout), uplo, diag, n, a, lda);
}
int tandem_ztrtri(int layout, char uplo, char diag, int64_t n, tandem_complex_double* a, int64_t lda) {
    return serve<Trtri, tandem_complex_double>(with_host_matrices(layout), uplo, diag, n, a, lda);
}
int tandem_strtri_gpu(char uplo, char diag, int64_t n, float* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Trtri, float>(with_device_matrices(stream), uplo, diag, n, da, ldda);
}
int tandem_dtrtri_gpu(char uplo, char diag, int64_t n, double* da, int64_t ldda, struct CUstream_st* stream) {
    return serve<Trtri, double>(with_device_matrices(stream), uplo, diag, n, da, ldda);
}
int tandem_ctrtri_gpu(char uplo, char diag, int64_t n, tandem_complex_float* da, int64_t ldda,
                      struct CUstream_st* stream) {
    return serve<Trtri, tandem_complex_float>(with_device_matrices(stream), uplo, diag, n, da, ldda);
}
int tandem_ztrtri_gpu(char uplo, char diag, int64_t n, tandem_complex_double* da, int64_t ldda,
                      struct CUstream_st* stream) {
    return serve<Trtri, tandem_complex_double>(with_device_matrices(stream), uplo, diag, n, da, ldda);
}

int tandem_strtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                  float* b, int64_t ldb) {
    return serve<Trtrs, float>(with_host_matrices(layout), uplo, trans, diag, n, nrhs, a, lda, b, ldb);
}
int tandem_dtrtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                  double* b, int64_t ldb) {
    return serve<Trtrs, double>(with_host_matrices(layout), uplo, trans, diag, n, nrhs, a, lda, b, ldb);
}
int tandem_ctrtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_float* a,
                  int64_t lda, tandem_complex_float* b, int64_t ldb) {
    return serve<Trtrs, tandem_complex_float>(with_host_matrices(layout), uplo, trans, diag, n, nrhs, a, lda, b, ldb);
}
int tandem_ztrtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_double* a,
                  int64_t lda, tandem_complex_double* b, int64_t ldb) {
    return serve<Trtrs, tandem_complex_double>(with_host_matrices(layout), uplo, trans, diag, n, nrhs, a, lda, b, ldb);
}
int tandem_strtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const float* da, int64_t ldda,
                      float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Trtrs, float>(with_device_matrices(stream), uplo, trans, diag, n, nrhs, da, ldda, db, lddb);
}
int tandem_dtrtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const double* da, int64_t ldda,
                      double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Trtrs, double>(with_device_matrices(stream), uplo, trans, diag, n, nrhs, da, ldda, db, lddb);
}
int tandem_ctrtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_float* da,
                      int64_t ldda, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Trtrs, tandem_complex_float>(with_device_matrices(stream), uplo, trans, diag, n, nrhs, da, ldda, db,
                                              lddb);
}
int tandem_ztrtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_double* da,
                      int64_t ldda, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Trtrs, tandem_complex_double>(with_device_matrices(stream), uplo, trans, diag, n, nrhs, da, ldda, db,
                                               lddb);
}

int tandem_sgecon(int layout, char norm, int64_t n, const float* a, int64_t lda, float anorm, float* rcond) {
    return serve<Gecon, float>(with_host_matrices(layout), norm, n, a, lda, anorm, rcond);
}
int tandem_dgecon(int layout, char norm, int64_t n, const double* a, int64_t lda, double anorm, double* rcond) {
    return serve<Gecon, double>(with_host_matrices(layout), norm, n, a, lda, anorm, rcond);
}
int tandem_cgecon(int layout, char norm, int64_t n, const tandem_complex_float* a, int64_t lda, float anorm,
                  float* rcond) {
    return serve<Gecon, tandem_complex_float>(with_host_matrices(layout), norm, n, a, lda, anorm, rcond);
}
int tandem_zgecon(int layout, char norm, int64_t n, const tandem_complex_double* a, int64_t lda, double anorm,
                  double* rcond) {
    return serve<Gecon, tandem_complex_double>(with_host_matrices(layout), norm, n, a, lda, anorm, rcond);
}
int tandem_sgecon_gpu(char norm, int64_t n, const float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream) {
    return serve<Gecon, float>(with_device_matrices(stream), norm, n, da, ldda, anorm, rcond);
}
int tandem_dgecon_gpu(char norm, int64_t n, const double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream) {
    return serve<Gecon, double>(with_device_matrices(stream), norm, n, da, ldda, anorm, rcond);
}
int tandem_cgecon_gpu(char norm, int64_t n, const tandem_complex_float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream) {
    return serve<Gecon, tandem_complex_float>(with_device_matrices(stream), norm, n, da, ldda, anorm, rcond);
}
int tandem_zgecon_gpu(char norm, int64_t n, const tandem_complex_double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream) {
    return serve<Gecon, tandem_complex_double>(with_device_matrices(stream), norm, n, da, ldda, anorm, rcond);
}

int tandem_spocon(int layout, char uplo, int64_t n, const float* a, int64_t lda, float anorm, float* rcond) {
    return serve<Pocon, float>(with_host_matrices(layout), uplo, n, a, lda, anorm, rcond);
}
int tandem_dpocon(int layout, char uplo, int64_t n, const double* a, int64_t lda, double anorm, double* rcond) {
    return serve<Pocon, double>(with_host_matrices(layout), uplo, n, a, lda, anorm, rcond);
}
int tandem_cpocon(int layout, char uplo, int64_t n, const tandem_complex_float* a, int64_t lda, float anorm,
                  float* rcond) {
    return serve<Pocon, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, anorm, rcond);
}
int tandem_zpocon(int layout, char uplo, int64_t n, const tandem_complex_double* a, int64_t lda, double anorm,
                  double* rcond) {
    return serve<Pocon, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, anorm, rcond);
}
int tandem_spocon_gpu(char uplo, int64_t n, const float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream) {
    return serve<Pocon, float>(with_device_matrices(stream), uplo, n, da, ldda, anorm, rcond);
}
int tandem_dpocon_gpu(char uplo, int64_t n, const double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream) {
    return serve<Pocon, double>(with_device_matrices(stream), uplo, n, da, ldda, anorm, rcond);
}
int tandem_cpocon_gpu(char uplo, int64_t n, const tandem_complex_float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream) {
    return serve<Pocon, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, anorm, rcond);
}
int tandem_zpocon_gpu(char uplo, int64_t n, const tandem_complex_double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream) {
    return serve<Pocon, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, anorm, rcond);
}

int tandem_strcon(int layout, char norm, char uplo, char diag, int64_t n, const float* a, int64_t lda, float* rcond) {
    return serve<Trcon, float>(with_host_matrices(layout), norm, uplo, diag, n, a, lda, rcond);
}
int tandem_dtrcon(int layout, char norm, char uplo, char diag, int64_t n, const double* a, int64_t lda, double* rcond) {
    return serve<Trcon, double>(with_host_matrices(layout), norm, uplo, diag, n, a, lda, rcond);
}
int tandem_ctrcon(int layout, char norm, char uplo, char diag, int64_t n, const tandem_complex_float* a, int64_t lda,
                  float* rcond) {
    return serve<Trcon, tandem_complex_float>(with_host_matrices(layout), norm, uplo, diag, n, a, lda, rcond);
}
int tandem_ztrcon(int layout, char norm, char uplo, char diag, int64_t n, const tandem_complex_double* a, int64_t lda,
                  double* rcond) {
    return serve<Trcon, tandem_complex_double>(with_host_matrices(layout), norm, uplo, diag, n, a, lda, rcond);
}
int tandem_strcon_gpu(char norm, char uplo, char diag, int64_t n, const float* da, int64_t ldda, float* rcond,
                      struct CUstream_st* stream) {
    return serve<Trcon, float>(with_device_matrices(stream), norm, uplo, diag, n, da, ldda, rcond);
}
int tandem_dtrcon_gpu(char norm, char uplo, char diag, int64_t n, const double* da, int64_t ldda, double* rcond,
                      struct CUstream_st* stream) {
    return serve<Trcon, double>(with_device_matrices(stream), norm, uplo, diag, n, da, ldda, rcond);
}
int tandem_ctrcon_gpu(char norm, char uplo, char diag, int64_t n, const tandem_complex_float* da, int64_t ldda,
                      float* rcond, struct CUstream_st* stream) {
    return serve<Trcon, tandem_complex_float>(with_device_matrices(stream), norm, uplo, diag, n, da, ldda, rcond);
}
int tandem_ztrcon_gpu(char norm, char uplo, char diag, int64_t n, const tandem_complex_double* da, int64_t ldda,
                      double* rcond, struct CUstream_st* stream) {
    return serve<Trcon, tandem_complex_double>(with_device_matrices(stream), norm, uplo, diag, n, da, ldda, rcond);
}

int tandem_sgeqrf(int layout, int64_t m, int64_t n, float* a, int64_t lda, float* tau) {
    return serve<Geqrf, float>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_dgeqrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, double* tau) {
    return serve<Geqrf, double>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_cgeqrf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, tandem_complex_float* tau) {
    return serve<Geqrf, tandem_complex_float>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_zgeqrf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, tandem_complex_double* tau) {
    return serve<Geqrf, tandem_complex_double>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_sgeqrf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, float* tau, struct CUstream_st* stream) {
    return serve<Geqrf, float>(with_device_matrices(stream), m, n, da, ldda, tau);
}
int tandem_dgeqrf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, double* tau, struct CUstream_st* stream) {
    return serve<Geqrf, double>(with_device_matrices(stream), m, n, da, ldda, tau);
}
int tandem_cgeqrf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, tandem_complex_float* tau,
                      struct CUstream_st* stream) {
    return serve<Geqrf, tandem_complex_float>(with_device_matrices(stream), m, n, da, ldda, tau);
}
int tandem_zgeqrf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, tandem_complex_double* tau,
                      struct CUstream_st* stream) {
    return serve<Geqrf, tandem_complex_double>(with_device_matrices(stream), m, n, da, ldda, tau);
}

int tandem_sgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const float* a, int64_t lda, const float* tau,
                  float* b, int64_t ldb) {
    return serve<Geqrs, float>(with_host_matrices(layout), m, n, nrhs, a, lda, tau, b, ldb);
}
int tandem_dgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const double* a, int64_t lda, const double* tau,
                  double* b, int64_t ldb) {
    return serve<Geqrs, double>(with_host_matrices(layout), m, n, nrhs, a, lda, tau, b, ldb);
}
int tandem_cgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau, tandem_complex_float* b, int64_t ldb) {
    return serve<Geqrs, tandem_complex_float>(with_host_matrices(layout), m, n, nrhs, a, lda, tau, b, ldb);
}
int tandem_zgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau, tandem_complex_double* b, int64_t ldb) {
    return serve<Geqrs, tandem_complex_double>(with_host_matrices(layout), m, n, nrhs, a, lda, tau, b, ldb);
}
int tandem_sgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const float* tau, float* db,
                      int64_t lddb, struct CUstream_st* stream) {
    return serve<Geqrs, float>(with_device_matrices(stream), m, n, nrhs, da, ldda, tau, db, lddb);
}
int tandem_dgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const double* tau, double* db,
                      int64_t lddb, struct CUstream_st* stream) {
    return serve<Geqrs, double>(with_device_matrices(stream), m, n, nrhs, da, ldda, tau, db, lddb);
}
int tandem_cgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, tandem_complex_float* db, int64_t lddb,
                      struct CUstream_st* stream) {
    return serve<Geqrs, tandem_complex_float>(with_device_matrices(stream), m, n, nrhs, da, ldda, tau, db, lddb);
}
int tandem_zgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, tandem_complex_double* db, int64_t lddb,
                      struct CUstream_st* stream) {
    return serve<Geqrs, tandem_complex_double>(with_device_matrices(stream), m, n, nrhs, da, ldda, tau, db, lddb);
}

int tandem_sorgqr(int layout, int64_t m, int64_t n, int64_t k, float* a, int64_t lda, const float* tau) {
    return serve<Orgqr, float>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_dorgqr(int layout, int64_t m, int64_t n, int64_t k, double* a, int64_t lda, const double* tau) {
    return serve<Orgqr, double>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_cungqr(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau) {
    return serve<Orgqr, tandem_complex_float>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_zungqr(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau) {
    return serve<Orgqr, tandem_complex_double>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_sorgqr_gpu(int64_t m, int64_t n, int64_t k, float* da, int64_t ldda, const float* tau,
                      struct CUstream_st* stream) {
    return serve<Orgqr, float>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}
int tandem_dorgqr_gpu(int64_t m, int64_t n, int64_t k, double* da, int64_t ldda, const double* tau,
                      struct CUstream_st* stream) {
    return serve<Orgqr, double>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}
int tandem_cungqr_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, struct CUstream_st* stream) {
    return serve<Orgqr, tandem_complex_float>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}
int tandem_zungqr_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, struct CUstream_st* stream) {
    return serve<Orgqr, tandem_complex_double>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}

int tandem_sormqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const float* a, int64_t lda,
                  const float* tau, float* c, int64_t ldc) {
    return serve<Ormqr, float>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_dormqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const double* a, int64_t lda,
                  const double* tau, double* c, int64_t ldc) {
    return serve<Ormqr, double>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_cunmqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* a,
                  int64_t lda, const tandem_complex_float* tau, tandem_complex_float* c, int64_t ldc) {
    return serve<Ormqr, tandem_complex_float>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_zunmqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* a,
                  int64_t lda, const tandem_complex_double* tau, tandem_complex_double* c, int64_t ldc) {
    return serve<Ormqr, tandem_complex_double>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_sormqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const float* da, int64_t ldda,
                      const float* tau, float* dc, int64_t lddc, struct CUstream_st* stream) {
    return serve<Ormqr, float>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc, lddc);
}
int tandem_dormqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const double* da, int64_t ldda,
                      const double* tau, double* dc, int64_t lddc, struct CUstream_st* stream) {
    return serve<Ormqr, double>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc, lddc);
}
int tandem_cunmqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* da,
                      int64_t ldda, const tandem_complex_float* tau, tandem_complex_float* dc, int64_t lddc,
                      struct CUstream_st* stream) {
    return serve<Ormqr, tandem_complex_float>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc,
                                              lddc);
}
int tandem_zunmqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* da,
                      int64_t ldda, const tandem_complex_double* tau, tandem_complex_double* dc, int64_t lddc,
                      struct CUstream_st* stream) {
    return serve<Ormqr, tandem_complex_double>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc,
                                               lddc);
}

int tandem_sgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                 int64_t ldb) {
    return serve<Gels, float>(with_host_matrices(layout), trans, m, n, nrhs, a, lda, b, ldb);
}
int tandem_dgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                 int64_t ldb) {
    return serve<Gels, double>(with_host_matrices(layout), trans, m, n, nrhs, a, lda, b, ldb);
}
int tandem_cgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* b, int64_t ldb) {
    return serve<Gels, tandem_complex_float>(with_host_matrices(layout), trans, m, n, nrhs, a, lda, b, ldb);
}
int tandem_zgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* b, int64_t ldb) {
    return serve<Gels, tandem_complex_double>(with_host_matrices(layout), trans, m, n, nrhs, a, lda, b, ldb);
}
int tandem_sgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb,
                     struct CUstream_st* stream) {
    return serve<Gels, float>(with_device_matrices(stream), trans, m, n, nrhs, da, ldda, db, lddb);
}
int tandem_dgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb,
                     struct CUstream_st* stream) {
    return serve<Gels, double>(with_device_matrices(stream), trans, m, n, nrhs, da, ldda, db, lddb);
}
int tandem_cgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Gels, tandem_complex_float>(with_device_matrices(stream), trans, m, n, nrhs, da, ldda, db, lddb);
}
int tandem_zgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Gels, tandem_complex_double>(with_device_matrices(stream), trans, m, n, nrhs, da, ldda, db, lddb);
}

int tandem_sgeqp3(int layout, int64_t m, int64_t n, float* a, int64_t lda, int32_t* jpvt, float* tau) {
    return serve<Geqp3, float>(with_host_matrices(layout), m, n, a, lda, jpvt, tau);
}
int tandem_dgeqp3(int layout, int64_t m, int64_t n, double* a, int64_t lda, int32_t* jpvt, double* tau) {
    return serve<Geqp3, double>(with_host_matrices(layout), m, n, a, lda, jpvt, tau);
}
int tandem_cgeqp3(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* jpvt,
                  tandem_complex_float* tau) {
    return serve<Geqp3, tandem_complex_float>(with_host_matrices(layout), m, n, a, lda, jpvt, tau);
}
int tandem_zgeqp3(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* jpvt,
                  tandem_complex_double* tau) {
    return serve<Geqp3, tandem_complex_double>(with_host_matrices(layout), m, n, a, lda, jpvt, tau);
}
int tandem_sgeqp3_gpu(int64_t m, int64_t n, float* da, int64_t ldda, int32_t* jpvt, float* tau,
                      struct CUstream_st* stream) {
    return serve<Geqp3, float>(with_device_matrices(stream), m, n, da, ldda, jpvt, tau);
}
int tandem_dgeqp3_gpu(int64_t m, int64_t n, double* da, int64_t ldda, int32_t* jpvt, double* tau,
                      struct CUstream_st* stream) {
    return serve<Geqp3, double>(with_device_matrices(stream), m, n, da, ldda, jpvt, tau);
}
int tandem_cgeqp3_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* jpvt,
                      tandem_complex_float* tau, struct CUstream_st* stream) {
    return serve<Geqp3, tandem_complex_float>(with_device_matrices(stream), m, n, da, ldda, jpvt, tau);
}
int tandem_zgeqp3_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* jpvt,
                      tandem_complex_double* tau, struct CUstream_st* stream) {
    return serve<Geqp3, tandem_complex_double>(with_device_matrices(stream), m, n, da, ldda, jpvt, tau);
}

int tandem_sgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb,
                  int32_t* jpvt, float rcond, int32_t* rank) {
    return serve<Gelsy, float>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, jpvt, rcond, rank);
}
int tandem_dgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                  int32_t* jpvt, double rcond, int32_t* rank) {
    return serve<Gelsy, double>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, jpvt, rcond, rank);
}
int tandem_cgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, int32_t* jpvt, float rcond, int32_t* rank) {
    return serve<Gelsy, tandem_complex_float>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, jpvt, rcond,
                                              rank);
}
int tandem_zgelsy(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, int32_t* jpvt, double rcond, int32_t* rank) {
    return serve<Gelsy, tandem_complex_double>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, jpvt, rcond,
                                               rank);
}
int tandem_sgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb,
                      int32_t* jpvt, float rcond, int32_t* rank, struct CUstream_st* stream) {
    return serve<Gelsy, float>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, jpvt, rcond, rank);
}
int tandem_dgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb,
                      int32_t* jpvt, double rcond, int32_t* rank, struct CUstream_st* stream) {
    return serve<Gelsy, double>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, jpvt, rcond, rank);
}
int tandem_cgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, int32_t* jpvt, float rcond, int32_t* rank,
                      struct CUstream_st* stream) {
    return serve<Gelsy, tandem_complex_float>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, jpvt, rcond,
                                              rank);
}
int tandem_zgelsy_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, int32_t* jpvt, double rcond, int32_t* rank,
                      struct CUstream_st* stream) {
    return serve<Gelsy, tandem_complex_double>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, jpvt,
                                               rcond, rank);
}

int tandem_sgelqf(int layout, int64_t m, int64_t n, float* a, int64_t lda, float* tau) {
    return serve<Gelqf, float>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_dgelqf(int layout, int64_t m, int64_t n, double* a, int64_t lda, double* tau) {
    return serve<Gelqf, double>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_cgelqf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, tandem_complex_float* tau) {
    return serve<Gelqf, tandem_complex_float>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_zgelqf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, tandem_complex_double* tau) {
    return serve<Gelqf, tandem_complex_double>(with_host_matrices(layout), m, n, a, lda, tau);
}
int tandem_sgelqf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, float* tau, struct CUstream_st* stream) {
    return serve<Gelqf, float>(with_device_matrices(stream), m, n, da, ldda, tau);
}
int tandem_dgelqf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, double* tau, struct CUstream_st* stream) {
    return serve<Gelqf, double>(with_device_matrices(stream), m, n, da, ldda, tau);
}
int tandem_cgelqf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, tandem_complex_float* tau,
                      struct CUstream_st* stream) {
    return serve<Gelqf, tandem_complex_float>(with_device_matrices(stream), m, n, da, ldda, tau);
}
int tandem_zgelqf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, tandem_complex_double* tau,
                      struct CUstream_st* stream) {
    return serve<Gelqf, tandem_complex_double>(with_device_matrices(stream), m, n, da, ldda, tau);
}

int tandem_sorglq(int layout, int64_t m, int64_t n, int64_t k, float* a, int64_t lda, const float* tau) {
    return serve<Orglq, float>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_dorglq(int layout, int64_t m, int64_t n, int64_t k, double* a, int64_t lda, const double* tau) {
    return serve<Orglq, double>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_cunglq(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau) {
    return serve<Orglq, tandem_complex_float>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_zunglq(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau) {
    return serve<Orglq, tandem_complex_double>(with_host_matrices(layout), m, n, k, a, lda, tau);
}
int tandem_sorglq_gpu(int64_t m, int64_t n, int64_t k, float* da, int64_t ldda, const float* tau,
                      struct CUstream_st* stream) {
    return serve<Orglq, float>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}
int tandem_dorglq_gpu(int64_t m, int64_t n, int64_t k, double* da, int64_t ldda, const double* tau,
                      struct CUstream_st* stream) {
    return serve<Orglq, double>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}
int tandem_cunglq_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, struct CUstream_st* stream) {
    return serve<Orglq, tandem_complex_float>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}
int tandem_zunglq_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, struct CUstream_st* stream) {
    return serve<Orglq, tandem_complex_double>(with_device_matrices(stream), m, n, k, da, ldda, tau);
}

int tandem_sormlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const float* a, int64_t lda,
                  const float* tau, float* c, int64_t ldc) {
    return serve<Ormlq, float>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_dormlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const double* a, int64_t lda,
                  const double* tau, double* c, int64_t ldc) {
    return serve<Ormlq, double>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_cunmlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* a,
                  int64_t lda, const tandem_complex_float* tau, tandem_complex_float* c, int64_t ldc) {
    return serve<Ormlq, tandem_complex_float>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_zunmlq(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* a,
                  int64_t lda, const tandem_complex_double* tau, tandem_complex_double* c, int64_t ldc) {
    return serve<Ormlq, tandem_complex_double>(with_host_matrices(layout), side, trans, m, n, k, a, lda, tau, c, ldc);
}
int tandem_sormlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const float* da, int64_t ldda,
                      const float* tau, float* dc, int64_t lddc, struct CUstream_st* stream) {
    return serve<Ormlq, float>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc, lddc);
}
int tandem_dormlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const double* da, int64_t ldda,
                      const double* tau, double* dc, int64_t lddc, struct CUstream_st* stream) {
    return serve<Ormlq, double>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc, lddc);
}
int tandem_cunmlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* da,
                      int64_t ldda, const tandem_complex_float* tau, tandem_complex_float* dc, int64_t lddc,
                      struct CUstream_st* stream) {
    return serve<Ormlq, tandem_complex_float>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc,
                                              lddc);
}
int tandem_zunmlq_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* da,
                      int64_t ldda, const tandem_complex_double* tau, tandem_complex_double* dc, int64_t lddc,
                      struct CUstream_st* stream) {
    return serve<Ormlq, tandem_complex_double>(with_device_matrices(stream), side, trans, m, n, k, da, ldda, tau, dc,
                                               lddc);
}

int tandem_ssyevd(int layout, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* w) {
    return serve<Heevd, float>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_dsyevd(int layout, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* w) {
    return serve<Heevd, double>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_cheevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, float* w) {
    return serve<Heevd, tandem_complex_float>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_zheevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, double* w) {
    return serve<Heevd, tandem_complex_double>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_ssyevd_gpu(char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* w, struct CUstream_st* stream) {
    return serve<Heevd, float>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}
int tandem_dsyevd_gpu(char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* w,
                      struct CUstream_st* stream) {
    return serve<Heevd, double>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}
int tandem_cheevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float* w,
                      struct CUstream_st* stream) {
    return serve<Heevd, tandem_complex_float>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}
int tandem_zheevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double* w,
                      struct CUstream_st* stream) {
    return serve<Heevd, tandem_complex_double>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}

int tandem_ssyev(int layout, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* w) {
    return serve<Heev, float>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_dsyev(int layout, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* w) {
    return serve<Heev, double>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_cheev(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, float* w) {
    return serve<Heev, tandem_complex_float>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_zheev(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, double* w) {
    return serve<Heev, tandem_complex_double>(with_host_matrices(layout), jobz, uplo, n, a, lda, w);
}
int tandem_ssyev_gpu(char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* w, struct CUstream_st* stream) {
    return serve<Heev, float>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}
int tandem_dsyev_gpu(char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* w, struct CUstream_st* stream) {
    return serve<Heev, double>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}
int tandem_cheev_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float* w,
                     struct CUstream_st* stream) {
    return serve<Heev, tandem_complex_float>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}
int tandem_zheev_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double* w,
                     struct CUstream_st* stream) {
    return serve<Heev, tandem_complex_double>(with_device_matrices(stream), jobz, uplo, n, da, ldda, w);
}

int tandem_ssyevr(int layout, char jobz, char range, char uplo, int64_t n, float* a, int64_t lda, float vl, float vu,
                  int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz, int32_t* isuppz) {
    return serve<Heevr, float>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w,
                               z, ldz, isuppz);
}
int tandem_dsyevr(int layout, char jobz, char range, char uplo, int64_t n, double* a, int64_t lda, double vl, double vu,
                  int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* z, int64_t ldz,
                  int32_t* isuppz) {
    return serve<Heevr, double>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w,
                                z, ldz, isuppz);
}
int tandem_cheevr(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                  tandem_complex_float* z, int64_t ldz, int32_t* isuppz) {
    return serve<Heevr, tandem_complex_float>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu,
                                              abstol, m, w, z, ldz, isuppz);
}
int tandem_zheevr(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                  tandem_complex_double* z, int64_t ldz, int32_t* isuppz) {
    return serve<Heevr, tandem_complex_double>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu,
                                               abstol, m, w, z, ldz, isuppz);
}
int tandem_ssyevr_gpu(char jobz, char range, char uplo, int64_t n, float* da, int64_t ldda, float vl, float vu,
                      int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz,
                      int32_t* isuppz, struct CUstream_st* stream) {
    return serve<Heevr, float>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il, iu, abstol, m,
                               w, dz, lddz, isuppz);
}
int tandem_dsyevr_gpu(char jobz, char range, char uplo, int64_t n, double* da, int64_t ldda, double vl, double vu,
                      int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz,
                      int32_t* isuppz, struct CUstream_st* stream) {
    return serve<Heevr, double>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il, iu, abstol, m,
                                w, dz, lddz, isuppz);
}
int tandem_cheevr_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float vl,
                      float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* dz,
                      int64_t lddz, int32_t* isuppz, struct CUstream_st* stream) {
    return serve<Heevr, tandem_complex_float>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il,
                                              iu, abstol, m, w, dz, lddz, isuppz);
}
int tandem_zheevr_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double vl,
                      double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                      tandem_complex_double* dz, int64_t lddz, int32_t* isuppz, struct CUstream_st* stream) {
    return serve<Heevr, tandem_complex_double>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il,
                                               iu, abstol, m, w, dz, lddz, isuppz);
}

int tandem_ssyevx(int layout, char jobz, char range, char uplo, int64_t n, float* a, int64_t lda, float vl, float vu,
                  int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz, int32_t* ifail) {
    return serve<Heevx, float>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w,
                               z, ldz, ifail);
}
int tandem_dsyevx(int layout, char jobz, char range, char uplo, int64_t n, double* a, int64_t lda, double vl, double vu,
                  int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* z, int64_t ldz,
                  int32_t* ifail) {
    return serve<Heevx, double>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w,
                                z, ldz, ifail);
}
int tandem_cheevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                  tandem_complex_float* z, int64_t ldz, int32_t* ifail) {
    return serve<Heevx, tandem_complex_float>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu,
                                              abstol, m, w, z, ldz, ifail);
}
int tandem_zheevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                  tandem_complex_double* z, int64_t ldz, int32_t* ifail) {
    return serve<Heevx, tandem_complex_double>(with_host_matrices(layout), jobz, range, uplo, n, a, lda, vl, vu, il, iu,
                                               abstol, m, w, z, ldz, ifail);
}
int tandem_ssyevx_gpu(char jobz, char range, char uplo, int64_t n, float* da, int64_t ldda, float vl, float vu,
                      int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream) {
    return serve<Heevx, float>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il, iu, abstol, m,
                               w, dz, lddz, ifail);
}
int tandem_dsyevx_gpu(char jobz, char range, char uplo, int64_t n, double* da, int64_t ldda, double vl, double vu,
                      int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream) {
    return serve<Heevx, double>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il, iu, abstol, m,
                                w, dz, lddz, ifail);
}
int tandem_cheevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float vl,
                      float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* dz,
                      int64_t lddz, int32_t* ifail, struct CUstream_st* stream) {
    return serve<Heevx, tandem_complex_float>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il,
                                              iu, abstol, m, w, dz, lddz, ifail);
}
int tandem_zheevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double vl,
                      double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                      tandem_complex_double* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream) {
    return serve<Heevx, tandem_complex_double>(with_device_matrices(stream), jobz, range, uplo, n, da, ldda, vl, vu, il,
                                               iu, abstol, m, w, dz, lddz, ifail);
}

int tandem_ssygvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* b,
                  int64_t ldb, float* w) {
    return serve<Hegvd, float>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_dsygvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* b,
                  int64_t ldb, double* w) {
    return serve<Hegvd, double>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_chegvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, float* w) {
    return serve<Hegvd, tandem_complex_float>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_zhegvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, double* w) {
    return serve<Hegvd, tandem_complex_double>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_ssygvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* db, int64_t lddb,
                      float* w, struct CUstream_st* stream) {
    return serve<Hegvd, float>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb, w);
}
int tandem_dsygvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* db,
                      int64_t lddb, double* w, struct CUstream_st* stream) {
    return serve<Hegvd, double>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb, w);
}
int tandem_chegvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, float* w, struct CUstream_st* stream) {
    return serve<Hegvd, tandem_complex_float>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb,
                                              w);
}
int tandem_zhegvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, double* w, struct CUstream_st* stream) {
    return serve<Hegvd, tandem_complex_double>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb,
                                               w);
}

int tandem_ssygv(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* b,
                 int64_t ldb, float* w) {
    return serve<Hegv, float>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_dsygv(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* b,
                 int64_t ldb, double* w) {
    return serve<Hegv, double>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_chegv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* b, int64_t ldb, float* w) {
    return serve<Hegv, tandem_complex_float>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_zhegv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* b, int64_t ldb, double* w) {
    return serve<Hegv, tandem_complex_double>(with_host_matrices(layout), itype, jobz, uplo, n, a, lda, b, ldb, w);
}
int tandem_ssygv_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* db, int64_t lddb,
                     float* w, struct CUstream_st* stream) {
    return serve<Hegv, float>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb, w);
}
int tandem_dsygv_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* db, int64_t lddb,
                     double* w, struct CUstream_st* stream) {
    return serve<Hegv, double>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb, w);
}
int tandem_chegv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda,
                     tandem_complex_float* db, int64_t lddb, float* w, struct CUstream_st* stream) {
    return serve<Hegv, tandem_complex_float>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb, w);
}
int tandem_zhegv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* db, int64_t lddb, double* w, struct CUstream_st* stream) {
    return serve<Hegv, tandem_complex_double>(with_device_matrices(stream), itype, jobz, uplo, n, da, ldda, db, lddb,
                                              w);
}

int tandem_ssygvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, float* a, int64_t lda,
                  float* b, int64_t ldb, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                  float* z, int64_t ldz, int32_t* ifail) {
    return serve<Hegvx, float>(with_host_matrices(layout), itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu,
                               abstol, m, w, z, ldz, ifail);
}
int tandem_dsygvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, double* a, int64_t lda,
                  double* b, int64_t ldb, double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m,
                  double* w, double* z, int64_t ldz, int32_t* ifail) {
    return serve<Hegvx, double>(with_host_matrices(layout), itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu,
                                abstol, m, w, z, ldz, ifail);
}
int tandem_chegvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* a,
                  int64_t lda, tandem_complex_float* b, int64_t ldb, float vl, float vu, int64_t il, int64_t iu,
                  float abstol, int32_t* m, float* w, tandem_complex_float* z, int64_t ldz, int32_t* ifail) {
    return serve<Hegvx, tandem_complex_float>(with_host_matrices(layout), itype, jobz, range, uplo, n, a, lda, b, ldb,
                                              vl, vu, il, iu, abstol, m, w, z, ldz, ifail);
}
int tandem_zhegvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* a,
                  int64_t lda, tandem_complex_double* b, int64_t ldb, double vl, double vu, int64_t il, int64_t iu,
                  double abstol, int32_t* m, double* w, tandem_complex_double* z, int64_t ldz, int32_t* ifail) {
    return serve<Hegvx, tandem_complex_double>(with_host_matrices(layout), itype, jobz, range, uplo, n, a, lda, b, ldb,
                                               vl, vu, il, iu, abstol, m, w, z, ldz, ifail);
}
int tandem_ssygvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, float* da, int64_t ldda, float* db,
                      int64_t lddb, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                      float* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hegvx, float>(with_device_matrices(stream), itype, jobz, range, uplo, n, da, ldda, db, lddb, vl, vu,
                               il, iu, abstol, m, w, dz, lddz, ifail);
}
int tandem_dsygvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, double* da, int64_t ldda, double* db,
                      int64_t lddb, double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                      double* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hegvx, double>(with_device_matrices(stream), itype, jobz, range, uplo, n, da, ldda, db, lddb, vl, vu,
                                il, iu, abstol, m, w, dz, lddz, ifail);
}
int tandem_chegvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* da,
                      int64_t ldda, tandem_complex_float* db, int64_t lddb, float vl, float vu, int64_t il, int64_t iu,
                      float abstol, int32_t* m, float* w, tandem_complex_float* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream) {
    return serve<Hegvx, tandem_complex_float>(with_device_matrices(stream), itype, jobz, range, uplo, n, da, ldda, db,
                                              lddb, vl, vu, il, iu, abstol, m, w, dz, lddz, ifail);
}
int tandem_zhegvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* da,
                      int64_t ldda, tandem_complex_double* db, int64_t lddb, double vl, double vu, int64_t il,
                      int64_t iu, double abstol, int32_t* m, double* w, tandem_complex_double* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hegvx, tandem_complex_double>(with_device_matrices(stream), itype, jobz, range, uplo, n, da, ldda, db,
                                               lddb, vl, vu, il, iu, abstol, m, w, dz, lddz, ifail);
}

int tandem_ssygst(int layout, int64_t itype, char uplo, int64_t n, float* a, int64_t lda, const float* b, int64_t ldb) {
    return serve<Hegst, float>(with_host_matrices(layout), itype, uplo, n, a, lda, b, ldb);
}
int tandem_dsygst(int layout, int64_t itype, char uplo, int64_t n, double* a, int64_t lda, const double* b,
                  int64_t ldb) {
    return serve<Hegst, double>(with_host_matrices(layout), itype, uplo, n, a, lda, b, ldb);
}
int tandem_chegst(int layout, int64_t itype, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* b, int64_t ldb) {
    return serve<Hegst, tandem_complex_float>(with_host_matrices(layout), itype, uplo, n, a, lda, b, ldb);
}
int tandem_zhegst(int layout, int64_t itype, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* b, int64_t ldb) {
    return serve<Hegst, tandem_complex_double>(with_host_matrices(layout), itype, uplo, n, a, lda, b, ldb);
}
int tandem_ssygst_gpu(int64_t itype, char uplo, int64_t n, float* da, int64_t ldda, const float* db, int64_t lddb,
                      struct CUstream_st* stream) {
    return serve<Hegst, float>(with_device_matrices(stream), itype, uplo, n, da, ldda, db, lddb);
}
int tandem_dsygst_gpu(int64_t itype, char uplo, int64_t n, double* da, int64_t ldda, const double* db, int64_t lddb,
                      struct CUstream_st* stream) {
    return serve<Hegst, double>(with_device_matrices(stream), itype, uplo, n, da, ldda, db, lddb);
}
int tandem_chegst_gpu(int64_t itype, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Hegst, tandem_complex_float>(with_device_matrices(stream), itype, uplo, n, da, ldda, db, lddb);
}
int tandem_zhegst_gpu(int64_t itype, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return serve<Hegst, tandem_complex_double>(with_device_matrices(stream), itype, uplo, n, da, ldda, db, lddb);
}

int tandem_ssytrd(int layout, char uplo, int64_t n, float* a, int64_t lda, float* d, float* e, float* tau) {
    return serve<Hetrd, float>(with_host_matrices(layout), uplo, n, a, lda, d, e, tau);
}
int tandem_dsytrd(int layout, char uplo, int64_t n, double* a, int64_t lda, double* d, double* e, double* tau) {
    return serve<Hetrd, double>(with_host_matrices(layout), uplo, n, a, lda, d, e, tau);
}
int tandem_chetrd(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, float* d, float* e,
                  tandem_complex_float* tau) {
    return serve<Hetrd, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, d, e, tau);
}
int tandem_zhetrd(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, double* d, double* e,
                  tandem_complex_double* tau) {
    return serve<Hetrd, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, d, e, tau);
}
int tandem_ssytrd_gpu(char uplo, int64_t n, float* da, int64_t ldda, float* d, float* e, float* tau,
                      struct CUstream_st* stream) {
    return serve<Hetrd, float>(with_device_matrices(stream), uplo, n, da, ldda, d, e, tau);
}
int tandem_dsytrd_gpu(char uplo, int64_t n, double* da, int64_t ldda, double* d, double* e, double* tau,
                      struct CUstream_st* stream) {
    return serve<Hetrd, double>(with_device_matrices(stream), uplo, n, da, ldda, d, e, tau);
}
int tandem_chetrd_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float* d, float* e,
                      tandem_complex_float* tau, struct CUstream_st* stream) {
    return serve<Hetrd, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, d, e, tau);
}
int tandem_zhetrd_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double* d, double* e,
                      tandem_complex_double* tau, struct CUstream_st* stream) {
    return serve<Hetrd, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, d, e, tau);
}

int tandem_sstedc(int layout, char compz, int64_t n, float* d, float* e, float* z, int64_t ldz) {
    return serve<Stedc, float>(with_host_matrices(layout), compz, n, d, e, z, ldz);
}
int tandem_dstedc(int layout, char compz, int64_t n, double* d, double* e, double* z, int64_t ldz) {
    return serve<Stedc, double>(with_host_matrices(layout), compz, n, d, e, z, ldz);
}
int tandem_cstedc(int layout, char compz, int64_t n, float* d, float* e, tandem_complex_float* z, int64_t ldz) {
    return serve<Stedc, tandem_complex_float>(with_host_matrices(layout), compz, n, d, e, z, ldz);
}
int tandem_zstedc(int layout, char compz, int64_t n, double* d, double* e, tandem_complex_double* z, int64_t ldz) {
    return serve<Stedc, tandem_complex_double>(with_host_matrices(layout), compz, n, d, e, z, ldz);
}
int tandem_sstedc_gpu(char compz, int64_t n, float* d, float* e, float* dz, int64_t lddz, struct CUstream_st* stream) {
    return serve<Stedc, float>(with_device_matrices(stream), compz, n, d, e, dz, lddz);
}
int tandem_dstedc_gpu(char compz, int64_t n, double* d, double* e, double* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Stedc, double>(with_device_matrices(stream), compz, n, d, e, dz, lddz);
}
int tandem_cstedc_gpu(char compz, int64_t n, float* d, float* e, tandem_complex_float* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Stedc, tandem_complex_float>(with_device_matrices(stream), compz, n, d, e, dz, lddz);
}
int tandem_zstedc_gpu(char compz, int64_t n, double* d, double* e, tandem_complex_double* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Stedc, tandem_complex_double>(with_device_matrices(stream), compz, n, d, e, dz, lddz);
}

int tandem_sorgtr(int layout, char uplo, int64_t n, float* a, int64_t lda, const float* tau) {
    return serve<Orgtr, float>(with_host_matrices(layout), uplo, n, a, lda, tau);
}
int tandem_dorgtr(int layout, char uplo, int64_t n, double* a, int64_t lda, const double* tau) {
    return serve<Orgtr, double>(with_host_matrices(layout), uplo, n, a, lda, tau);
}
int tandem_cungtr(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau) {
    return serve<Orgtr, tandem_complex_float>(with_host_matrices(layout), uplo, n, a, lda, tau);
}
int tandem_zungtr(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau) {
    return serve<Orgtr, tandem_complex_double>(with_host_matrices(layout), uplo, n, a, lda, tau);
}
int tandem_sorgtr_gpu(char uplo, int64_t n, float* da, int64_t ldda, const float* tau, struct CUstream_st* stream) {
    return serve<Orgtr, float>(with_device_matrices(stream), uplo, n, da, ldda, tau);
}
int tandem_dorgtr_gpu(char uplo, int64_t n, double* da, int64_t ldda, const double* tau, struct CUstream_st* stream) {
    return serve<Orgtr, double>(with_device_matrices(stream), uplo, n, da, ldda, tau);
}
int tandem_cungtr_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, const tandem_complex_float* tau,
                      struct CUstream_st* stream) {
    return serve<Orgtr, tandem_complex_float>(with_device_matrices(stream), uplo, n, da, ldda, tau);
}
int tandem_zungtr_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, const tandem_complex_double* tau,
                      struct CUstream_st* stream) {
    return serve<Orgtr, tandem_complex_double>(with_device_matrices(stream), uplo, n, da, ldda, tau);
}

int tandem_sormtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const float* a, int64_t lda,
                  const float* tau, float* c, int64_t ldc) {
    return serve<Ormtr, float>(with_host_matrices(layout), side, uplo, trans, m, n, a, lda, tau, c, ldc);
}
int tandem_dormtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const double* a, int64_t lda,
                  const double* tau, double* c, int64_t ldc) {
    return serve<Ormtr, double>(with_host_matrices(layout), side, uplo, trans, m, n, a, lda, tau, c, ldc);
}
int tandem_cunmtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_float* a,
                  int64_t lda, const tandem_complex_float* tau, tandem_complex_float* c, int64_t ldc) {
    return serve<Ormtr, tandem_complex_float>(with_host_matrices(layout), side, uplo, trans, m, n, a, lda, tau, c, ldc);
}
int tandem_zunmtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_double* a,
                  int64_t lda, const tandem_complex_double* tau, tandem_complex_double* c, int64_t ldc) {
    return serve<Ormtr, tandem_complex_double>(with_host_matrices(layout), side, uplo, trans, m, n, a, lda, tau, c,
                                               ldc);
}
int tandem_sormtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const float* da, int64_t ldda,
                      const float* tau, float* dc, int64_t lddc, struct CUstream_st* stream) {
    return serve<Ormtr, float>(with_device_matrices(stream), side, uplo, trans, m, n, da, ldda, tau, dc, lddc);
}
int tandem_dormtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const double* da, int64_t ldda,
                      const double* tau, double* dc, int64_t lddc, struct CUstream_st* stream) {
    return serve<Ormtr, double>(with_device_matrices(stream), side, uplo, trans, m, n, da, ldda, tau, dc, lddc);
}
int tandem_cunmtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_float* da,
                      int64_t ldda, const tandem_complex_float* tau, tandem_complex_float* dc, int64_t lddc,
                      struct CUstream_st* stream) {
    return serve<Ormtr, tandem_complex_float>(with_device_matrices(stream), side, uplo, trans, m, n, da, ldda, tau, dc,
                                              lddc);
}
int tandem_zunmtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_double* da,
                      int64_t ldda, const tandem_complex_double* tau, tandem_complex_double* dc, int64_t lddc,
                      struct CUstream_st* stream) {
    return serve<Ormtr, tandem_complex_double>(with_device_matrices(stream), side, uplo, trans, m, n, da, ldda, tau, dc,
                                               lddc);
}

int tandem_sspevd(int layout, char jobz, char uplo, int64_t n, float* ap, float* w, float* z, int64_t ldz) {
    return serve<Hpevd, float>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_dspevd(int layout, char jobz, char uplo, int64_t n, double* ap, double* w, double* z, int64_t ldz) {
    return serve<Hpevd, double>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_chpevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* ap, float* w,
                  tandem_complex_float* z, int64_t ldz) {
    return serve<Hpevd, tandem_complex_float>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_zhpevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* ap, double* w,
                  tandem_complex_double* z, int64_t ldz) {
    return serve<Hpevd, tandem_complex_double>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_sspevd_gpu(char jobz, char uplo, int64_t n, float* dap, float* w, float* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Hpevd, float>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}
int tandem_dspevd_gpu(char jobz, char uplo, int64_t n, double* dap, double* w, double* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Hpevd, double>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}
int tandem_chpevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* dap, float* w, tandem_complex_float* dz,
                      int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpevd, tandem_complex_float>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}
int tandem_zhpevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* dap, double* w, tandem_complex_double* dz,
                      int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpevd, tandem_complex_double>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}

int tandem_sspev(int layout, char jobz, char uplo, int64_t n, float* ap, float* w, float* z, int64_t ldz) {
    return serve<Hpev, float>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_dspev(int layout, char jobz, char uplo, int64_t n, double* ap, double* w, double* z, int64_t ldz) {
    return serve<Hpev, double>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_chpev(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* ap, float* w,
                 tandem_complex_float* z, int64_t ldz) {
    return serve<Hpev, tandem_complex_float>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_zhpev(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* ap, double* w,
                 tandem_complex_double* z, int64_t ldz) {
    return serve<Hpev, tandem_complex_double>(with_host_matrices(layout), jobz, uplo, n, ap, w, z, ldz);
}
int tandem_sspev_gpu(char jobz, char uplo, int64_t n, float* dap, float* w, float* dz, int64_t lddz,
                     struct CUstream_st* stream) {
    return serve<Hpev, float>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}
int tandem_dspev_gpu(char jobz, char uplo, int64_t n, double* dap, double* w, double* dz, int64_t lddz,
                     struct CUstream_st* stream) {
    return serve<Hpev, double>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}
int tandem_chpev_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* dap, float* w, tandem_complex_float* dz,
                     int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpev, tandem_complex_float>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}
int tandem_zhpev_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* dap, double* w, tandem_complex_double* dz,
                     int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpev, tandem_complex_double>(with_device_matrices(stream), jobz, uplo, n, dap, w, dz, lddz);
}

int tandem_sspevx(int layout, char jobz, char range, char uplo, int64_t n, float* ap, float vl, float vu, int64_t il,
                  int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz, int32_t* ifail) {
    return serve<Hpevx, float>(with_host_matrices(layout), jobz, range, uplo, n, ap, vl, vu, il, iu, abstol, m, w, z,
                               ldz, ifail);
}
int tandem_dspevx(int layout, char jobz, char range, char uplo, int64_t n, double* ap, double vl, double vu, int64_t il,
                  int64_t iu, double abstol, int32_t* m, double* w, double* z, int64_t ldz, int32_t* ifail) {
    return serve<Hpevx, double>(with_host_matrices(layout), jobz, range, uplo, n, ap, vl, vu, il, iu, abstol, m, w, z,
                                ldz, ifail);
}
int tandem_chpevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_float* ap, float vl, float vu,
                  int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* z, int64_t ldz,
                  int32_t* ifail) {
    return serve<Hpevx, tandem_complex_float>(with_host_matrices(layout), jobz, range, uplo, n, ap, vl, vu, il, iu,
                                              abstol, m, w, z, ldz, ifail);
}
int tandem_zhpevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_double* ap, double vl,
                  double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w, tandem_complex_double* z,
                  int64_t ldz, int32_t* ifail) {
    return serve<Hpevx, tandem_complex_double>(with_host_matrices(layout), jobz, range, uplo, n, ap, vl, vu, il, iu,
                                               abstol, m, w, z, ldz, ifail);
}
int tandem_sspevx_gpu(char jobz, char range, char uplo, int64_t n, float* dap, float vl, float vu, int64_t il,
                      int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream) {
    return serve<Hpevx, float>(with_device_matrices(stream), jobz, range, uplo, n, dap, vl, vu, il, iu, abstol, m, w,
                               dz, lddz, ifail);
}
int tandem_dspevx_gpu(char jobz, char range, char uplo, int64_t n, double* dap, double vl, double vu, int64_t il,
                      int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream) {
    return serve<Hpevx, double>(with_device_matrices(stream), jobz, range, uplo, n, dap, vl, vu, il, iu, abstol, m, w,
                                dz, lddz, ifail);
}
int tandem_chpevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_float* dap, float vl, float vu,
                      int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* dz,
                      int64_t lddz, int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hpevx, tandem_complex_float>(with_device_matrices(stream), jobz, range, uplo, n, dap, vl, vu, il, iu,
                                              abstol, m, w, dz, lddz, ifail);
}
int tandem_zhpevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_double* dap, double vl, double vu,
                      int64_t il, int64_t iu, double abstol, int32_t* m, double* w, tandem_complex_double* dz,
                      int64_t lddz, int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hpevx, tandem_complex_double>(with_device_matrices(stream), jobz, range, uplo, n, dap, vl, vu, il, iu,
                                               abstol, m, w, dz, lddz, ifail);
}

int tandem_sspgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* ap, float* bp, float* w, float* z,
                  int64_t ldz) {
    return serve<Hpgvd, float>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_dspgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* ap, double* bp, double* w,
                  double* z, int64_t ldz) {
    return serve<Hpgvd, double>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_chpgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* ap,
                  tandem_complex_float* bp, float* w, tandem_complex_float* z, int64_t ldz) {
    return serve<Hpgvd, tandem_complex_float>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_zhpgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* ap,
                  tandem_complex_double* bp, double* w, tandem_complex_double* z, int64_t ldz) {
    return serve<Hpgvd, tandem_complex_double>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_sspgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* dap, float* dbp, float* w, float* dz,
                      int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpgvd, float>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz, lddz);
}
int tandem_dspgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* dap, double* dbp, double* w, double* dz,
                      int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpgvd, double>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz, lddz);
}
int tandem_chpgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* dap,
                      tandem_complex_float* dbp, float* w, tandem_complex_float* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Hpgvd, tandem_complex_float>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz,
                                              lddz);
}
int tandem_zhpgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* dap,
                      tandem_complex_double* dbp, double* w, tandem_complex_double* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Hpgvd, tandem_complex_double>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz,
                                               lddz);
}

int tandem_sspgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* ap, float* bp, float* w, float* z,
                 int64_t ldz) {
    return serve<Hpgv, float>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_dspgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* ap, double* bp, double* w,
                 double* z, int64_t ldz) {
    return serve<Hpgv, double>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_chpgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* ap,
                 tandem_complex_float* bp, float* w, tandem_complex_float* z, int64_t ldz) {
    return serve<Hpgv, tandem_complex_float>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_zhpgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* ap,
                 tandem_complex_double* bp, double* w, tandem_complex_double* z, int64_t ldz) {
    return serve<Hpgv, tandem_complex_double>(with_host_matrices(layout), itype, jobz, uplo, n, ap, bp, w, z, ldz);
}
int tandem_sspgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* dap, float* dbp, float* w, float* dz,
                     int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpgv, float>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz, lddz);
}
int tandem_dspgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* dap, double* dbp, double* w, double* dz,
                     int64_t lddz, struct CUstream_st* stream) {
    return serve<Hpgv, double>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz, lddz);
}
int tandem_chpgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* dap,
                     tandem_complex_float* dbp, float* w, tandem_complex_float* dz, int64_t lddz,
                     struct CUstream_st* stream) {
    return serve<Hpgv, tandem_complex_float>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz, lddz);
}
int tandem_zhpgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* dap,
                     tandem_complex_double* dbp, double* w, tandem_complex_double* dz, int64_t lddz,
                     struct CUstream_st* stream) {
    return serve<Hpgv, tandem_complex_double>(with_device_matrices(stream), itype, jobz, uplo, n, dap, dbp, w, dz,
                                              lddz);
}

int tandem_sspgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, float* ap, float* bp,
                  float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz,
                  int32_t* ifail) {
    return serve<Hpgvx, float>(with_host_matrices(layout), itype, jobz, range, uplo, n, ap, bp, vl, vu, il, iu, abstol,
                               m, w, z, ldz, ifail);
}
int tandem_dspgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, double* ap, double* bp,
                  double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* z,
                  int64_t ldz, int32_t* ifail) {
    return serve<Hpgvx, double>(with_host_matrices(layout), itype, jobz, range, uplo, n, ap, bp, vl, vu, il, iu, abstol,
                                m, w, z, ldz, ifail);
}
int tandem_chpgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* ap,
                  tandem_complex_float* bp, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m,
                  float* w, tandem_complex_float* z, int64_t ldz, int32_t* ifail) {
    return serve<Hpgvx, tandem_complex_float>(with_host_matrices(layout), itype, jobz, range, uplo, n, ap, bp, vl, vu,
                                              il, iu, abstol, m, w, z, ldz, ifail);
}
int tandem_zhpgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* ap,
                  tandem_complex_double* bp, double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m,
                  double* w, tandem_complex_double* z, int64_t ldz, int32_t* ifail) {
    return serve<Hpgvx, tandem_complex_double>(with_host_matrices(layout), itype, jobz, range, uplo, n, ap, bp, vl, vu,
                                               il, iu, abstol, m, w, z, ldz, ifail);
}
int tandem_sspgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, float* dap, float* dbp, float vl,
                      float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hpgvx, float>(with_device_matrices(stream), itype, jobz, range, uplo, n, dap, dbp, vl, vu, il, iu,
                               abstol, m, w, dz, lddz, ifail);
}
int tandem_dspgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, double* dap, double* dbp, double vl,
                      double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hpgvx, double>(with_device_matrices(stream), itype, jobz, range, uplo, n, dap, dbp, vl, vu, il, iu,
                                abstol, m, w, dz, lddz, ifail);
}
int tandem_chpgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* dap,
                      tandem_complex_float* dbp, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m,
                      float* w, tandem_complex_float* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream) {
    return serve<Hpgvx, tandem_complex_float>(with_device_matrices(stream), itype, jobz, range, uplo, n, dap, dbp, vl,
                                              vu, il, iu, abstol, m, w, dz, lddz, ifail);
}
int tandem_zhpgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* dap,
                      tandem_complex_double* dbp, double vl, double vu, int64_t il, int64_t iu, double abstol,
                      int32_t* m, double* w, tandem_complex_double* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream) {
    return serve<Hpgvx, tandem_complex_double>(with_device_matrices(stream), itype, jobz, range, uplo, n, dap, dbp, vl,
                                               vu, il, iu, abstol, m, w, dz, lddz, ifail);
}

int tandem_sgeev(int layout, char jobvl, char jobvr, int64_t n, float* a, int64_t lda, float* wr, float* wi, float* vl,
                 int64_t ldvl, float* vr, int64_t ldvr) {
    return serve<Geev, float>(with_host_matrices(layout), jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr);
}
int tandem_dgeev(int layout, char jobvl, char jobvr, int64_t n, double* a, int64_t lda, double* wr, double* wi,
                 double* vl, int64_t ldvl, double* vr, int64_t ldvr) {
    return serve<Geev, double>(with_host_matrices(layout), jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr);
}
int tandem_cgeev(int layout, char jobvl, char jobvr, int64_t n, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* w, tandem_complex_float* vl, int64_t ldvl, tandem_complex_float* vr,
                 int64_t ldvr) {
    return serve<Geev, tandem_complex_float>(with_host_matrices(layout), jobvl, jobvr, n, a, lda, w, vl, ldvl, vr,
                                             ldvr);
}
int tandem_zgeev(int layout, char jobvl, char jobvr, int64_t n, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* w, tandem_complex_double* vl, int64_t ldvl, tandem_complex_double* vr,
                 int64_t ldvr) {
    return serve<Geev, tandem_complex_double>(with_host_matrices(layout), jobvl, jobvr, n, a, lda, w, vl, ldvl, vr,
                                              ldvr);
}
int tandem_sgeev_gpu(char jobvl, char jobvr, int64_t n, float* da, int64_t ldda, float* wr, float* wi, float* dvl,
                     int64_t lddvl, float* dvr, int64_t lddvr, struct CUstream_st* stream) {
    return serve<Geev, float>(with_device_matrices(stream), jobvl, jobvr, n, da, ldda, wr, wi, dvl, lddvl, dvr, lddvr);
}
int tandem_dgeev_gpu(char jobvl, char jobvr, int64_t n, double* da, int64_t ldda, double* wr, double* wi, double* dvl,
                     int64_t lddvl, double* dvr, int64_t lddvr, struct CUstream_st* stream) {
    return serve<Geev, double>(with_device_matrices(stream), jobvl, jobvr, n, da, ldda, wr, wi, dvl, lddvl, dvr, lddvr);
}
int tandem_cgeev_gpu(char jobvl, char jobvr, int64_t n, tandem_complex_float* da, int64_t ldda, tandem_complex_float* w,
                     tandem_complex_float* dvl, int64_t lddvl, tandem_complex_float* dvr, int64_t lddvr,
                     struct CUstream_st* stream) {
    return serve<Geev, tandem_complex_float>(with_device_matrices(stream), jobvl, jobvr, n, da, ldda, w, dvl, lddvl,
                                             dvr, lddvr);
}
int tandem_zgeev_gpu(char jobvl, char jobvr, int64_t n, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* w, tandem_complex_double* dvl, int64_t lddvl, tandem_complex_double* dvr,
                     int64_t lddvr, struct CUstream_st* stream) {
    return serve<Geev, tandem_complex_double>(with_device_matrices(stream), jobvl, jobvr, n, da, ldda, w, dvl, lddvl,
                                              dvr, lddvr);
}

int tandem_sgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, float* a, int64_t lda,
                  float* wr, float* wi, float* vl, int64_t ldvl, float* vr, int64_t ldvr, int32_t* ilo, int32_t* ihi,
                  float* scale, float* abnrm, float* rconde, float* rcondv) {
    return serve<Geevx, float>(with_host_matrices(layout), balanc, jobvl, jobvr, sense, n, a, lda, wr, wi, vl, ldvl, vr,
                               ldvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}
int tandem_dgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, double* a, int64_t lda,
                  double* wr, double* wi, double* vl, int64_t ldvl, double* vr, int64_t ldvr, int32_t* ilo,
                  int32_t* ihi, double* scale, double* abnrm, double* rconde, double* rcondv) {
    return serve<Geevx, double>(with_host_matrices(layout), balanc, jobvl, jobvr, sense, n, a, lda, wr, wi, vl, ldvl,
                                vr, ldvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}
int tandem_cgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_float* a,
                  int64_t lda, tandem_complex_float* w, tandem_complex_float* vl, int64_t ldvl,
                  tandem_complex_float* vr, int64_t ldvr, int32_t* ilo, int32_t* ihi, float* scale, float* abnrm,
                  float* rconde, float* rcondv) {
    return serve<Geevx, tandem_complex_float>(with_host_matrices(layout), balanc, jobvl, jobvr, sense, n, a, lda, w, vl,
                                              ldvl, vr, ldvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}
int tandem_zgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_double* a,
                  int64_t lda, tandem_complex_double* w, tandem_complex_double* vl, int64_t ldvl,
                  tandem_complex_double* vr, int64_t ldvr, int32_t* ilo, int32_t* ihi, double* scale, double* abnrm,
                  double* rconde, double* rcondv) {
    return serve<Geevx, tandem_complex_double>(with_host_matrices(layout), balanc, jobvl, jobvr, sense, n, a, lda, w,
                                               vl, ldvl, vr, ldvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}
int tandem_sgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, float* da, int64_t ldda, float* wr,
                      float* wi, float* dvl, int64_t lddvl, float* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi,
                      float* scale, float* abnrm, float* rconde, float* rcondv, struct CUstream_st* stream) {
    return serve<Geevx, float>(with_device_matrices(stream), balanc, jobvl, jobvr, sense, n, da, ldda, wr, wi, dvl,
                               lddvl, dvr, lddvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}
int tandem_dgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, double* da, int64_t ldda, double* wr,
                      double* wi, double* dvl, int64_t lddvl, double* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi,
                      double* scale, double* abnrm, double* rconde, double* rcondv, struct CUstream_st* stream) {
    return serve<Geevx, double>(with_device_matrices(stream), balanc, jobvl, jobvr, sense, n, da, ldda, wr, wi, dvl,
                                lddvl, dvr, lddvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}
int tandem_cgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_float* da,
                      int64_t ldda, tandem_complex_float* w, tandem_complex_float* dvl, int64_t lddvl,
                      tandem_complex_float* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi, float* scale, float* abnrm,
                      float* rconde, float* rcondv, struct CUstream_st* stream) {
    return serve<Geevx, tandem_complex_float>(with_device_matrices(stream), balanc, jobvl, jobvr, sense, n, da, ldda, w,
                                              dvl, lddvl, dvr, lddvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}
int tandem_zgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_double* da,
                      int64_t ldda, tandem_complex_double* w, tandem_complex_double* dvl, int64_t lddvl,
                      tandem_complex_double* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi, double* scale,
                      double* abnrm, double* rconde, double* rcondv, struct CUstream_st* stream) {
    return serve<Geevx, tandem_complex_double>(with_device_matrices(stream), balanc, jobvl, jobvr, sense, n, da, ldda,
                                               w, dvl, lddvl, dvr, lddvr, ilo, ihi, scale, abnrm, rconde, rcondv);
}

int tandem_sgees(int layout, char jobvs, char sort, tandem_sselect select, int64_t n, float* a, int64_t lda,
                 int32_t* sdim, float* wr, float* wi, float* vs, int64_t ldvs) {
    return serve<Gees, float>(with_host_matrices(layout), jobvs, sort, select, n, a, lda, sdim, wr, wi, vs, ldvs);
}
int tandem_dgees(int layout, char jobvs, char sort, tandem_dselect select, int64_t n, double* a, int64_t lda,
                 int32_t* sdim, double* wr, double* wi, double* vs, int64_t ldvs) {
    return serve<Gees, double>(with_host_matrices(layout), jobvs, sort, select, n, a, lda, sdim, wr, wi, vs, ldvs);
}
int tandem_cgees(int layout, char jobvs, char sort, tandem_cselect select, int64_t n, tandem_complex_float* a,
                 int64_t lda, int32_t* sdim, tandem_complex_float* w, tandem_complex_float* vs, int64_t ldvs) {
    return serve<Gees, tandem_complex_float>(with_host_matrices(layout), jobvs, sort, select, n, a, lda, sdim, w, vs,
                                             ldvs);
}
int tandem_zgees(int layout, char jobvs, char sort, tandem_zselect select, int64_t n, tandem_complex_double* a,
                 int64_t lda, int32_t* sdim, tandem_complex_double* w, tandem_complex_double* vs, int64_t ldvs) {
    return serve<Gees, tandem_complex_double>(with_host_matrices(layout), jobvs, sort, select, n, a, lda, sdim, w, vs,
                                              ldvs);
}
int tandem_sgees_gpu(char jobvs, char sort, tandem_sselect select, int64_t n, float* da, int64_t ldda, int32_t* sdim,
                     float* wr, float* wi, float* dvs, int64_t lddvs, struct CUstream_st* stream) {
    return serve<Gees, float>(with_device_matrices(stream), jobvs, sort, select, n, da, ldda, sdim, wr, wi, dvs, lddvs);
}
int tandem_dgees_gpu(char jobvs, char sort, tandem_dselect select, int64_t n, double* da, int64_t ldda, int32_t* sdim,
                     double* wr, double* wi, double* dvs, int64_t lddvs, struct CUstream_st* stream) {
    return serve<Gees, double>(with_device_matrices(stream), jobvs, sort, select, n, da, ldda, sdim, wr, wi, dvs,
                               lddvs);
}
int tandem_cgees_gpu(char jobvs, char sort, tandem_cselect select, int64_t n, tandem_complex_float* da, int64_t ldda,
                     int32_t* sdim, tandem_complex_float* w, tandem_complex_float* dvs, int64_t lddvs,
                     struct CUstream_st* stream) {
    return serve<Gees, tandem_complex_float>(with_device_matrices(stream), jobvs, sort, select, n, da, ldda, sdim, w,
                                             dvs, lddvs);
}
int tandem_zgees_gpu(char jobvs, char sort, tandem_zselect select, int64_t n, tandem_complex_double* da, int64_t ldda,
                     int32_t* sdim, tandem_complex_double* w, tandem_complex_double* dvs, int64_t lddvs,
                     struct CUstream_st* stream) {
    return serve<Gees, tandem_complex_double>(with_device_matrices(stream), jobvs, sort, select, n, da, ldda, sdim, w,
                                              dvs, lddvs);
}

int tandem_sgeesx(int layout, char jobvs, char sort, tandem_sselect select, char sense, int64_t n, float* a,
                  int64_t lda, int32_t* sdim, float* wr, float* wi, float* vs, int64_t ldvs, float* rconde,
                  float* rcondv) {
    return serve<Geesx, float>(with_host_matrices(layout), jobvs, sort, select, sense, n, a, lda, sdim, wr, wi, vs,
                               ldvs, rconde, rcondv);
}
int tandem_dgeesx(int layout, char jobvs, char sort, tandem_dselect select, char sense, int64_t n, double* a,
                  int64_t lda, int32_t* sdim, double* wr, double* wi, double* vs, int64_t ldvs, double* rconde,
                  double* rcondv) {
    return serve<Geesx, double>(with_host_matrices(layout), jobvs, sort, select, sense, n, a, lda, sdim, wr, wi, vs,
                                ldvs, rconde, rcondv);
}
int tandem_cgeesx(int layout, char jobvs, char sort, tandem_cselect select, char sense, int64_t n,
                  tandem_complex_float* a, int64_t lda, int32_t* sdim, tandem_complex_float* w,
                  tandem_complex_float* vs, int64_t ldvs, float* rconde, float* rcondv) {
    return serve<Geesx, tandem_complex_float>(with_host_matrices(layout), jobvs, sort, select, sense, n, a, lda, sdim,
                                              w, vs, ldvs, rconde, rcondv);
}
int tandem_zgeesx(int layout, char jobvs, char sort, tandem_zselect select, char sense, int64_t n,
                  tandem_complex_double* a, int64_t lda, int32_t* sdim, tandem_complex_double* w,
                  tandem_complex_double* vs, int64_t ldvs, double* rconde, double* rcondv) {
    return serve<Geesx, tandem_complex_double>(with_host_matrices(layout), jobvs, sort, select, sense, n, a, lda, sdim,
                                               w, vs, ldvs, rconde, rcondv);
}
int tandem_sgeesx_gpu(char jobvs, char sort, tandem_sselect select, char sense, int64_t n, float* da, int64_t ldda,
                      int32_t* sdim, float* wr, float* wi, float* dvs, int64_t lddvs, float* rconde, float* rcondv,
                      struct CUstream_st* stream) {
    return serve<Geesx, float>(with_device_matrices(stream), jobvs, sort, select, sense, n, da, ldda, sdim, wr, wi, dvs,
                               lddvs, rconde, rcondv);
}
int tandem_dgeesx_gpu(char jobvs, char sort, tandem_dselect select, char sense, int64_t n, double* da, int64_t ldda,
                      int32_t* sdim, double* wr, double* wi, double* dvs, int64_t lddvs, double* rconde, double* rcondv,
                      struct CUstream_st* stream) {
    return serve<Geesx, double>(with_device_matrices(stream), jobvs, sort, select, sense, n, da, ldda, sdim, wr, wi,
                                dvs, lddvs, rconde, rcondv);
}
int tandem_cgeesx_gpu(char jobvs, char sort, tandem_cselect select, char sense, int64_t n, tandem_complex_float* da,
                      int64_t ldda, int32_t* sdim, tandem_complex_float* w, tandem_complex_float* dvs, int64_t lddvs,
                      float* rconde, float* rcondv, struct CUstream_st* stream) {
    return serve<Geesx, tandem_complex_float>(with_device_matrices(stream), jobvs, sort, select, sense, n, da, ldda,
                                              sdim, w, dvs, lddvs, rconde, rcondv);
}
int tandem_zgeesx_gpu(char jobvs, char sort, tandem_zselect select, char sense, int64_t n, tandem_complex_double* da,
                      int64_t ldda, int32_t* sdim, tandem_complex_double* w, tandem_complex_double* dvs, int64_t lddvs,
                      double* rconde, double* rcondv, struct CUstream_st* stream) {
    return serve<Geesx, tandem_complex_double>(with_device_matrices(stream), jobvs, sort, select, sense, n, da, ldda,
                                               sdim, w, dvs, lddvs, rconde, rcondv);
}

int tandem_sgebal(int layout, char job, int64_t n, float* a, int64_t lda, int32_t* ilo, int32_t* ihi, float* scale) {
    return serve<Gebal, float>(with_host_matrices(layout), job, n, a, lda, ilo, ihi, scale);
}
int tandem_dgebal(int layout, char job, int64_t n, double* a, int64_t lda, int32_t* ilo, int32_t* ihi, double* scale) {
    return serve<Gebal, double>(with_host_matrices(layout), job, n, a, lda, ilo, ihi, scale);
}
int tandem_cgebal(int layout, char job, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ilo, int32_t* ihi,
                  float* scale) {
    return serve<Gebal, tandem_complex_float>(with_host_matrices(layout), job, n, a, lda, ilo, ihi, scale);
}
int tandem_zgebal(int layout, char job, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ilo, int32_t* ihi,
                  double* scale) {
    return serve<Gebal, tandem_complex_double>(with_host_matrices(layout), job, n, a, lda, ilo, ihi, scale);
}
int tandem_sgebal_gpu(char job, int64_t n, float* da, int64_t ldda, int32_t* ilo, int32_t* ihi, float* scale,
                      struct CUstream_st* stream) {
    return serve<Gebal, float>(with_device_matrices(stream), job, n, da, ldda, ilo, ihi, scale);
}
int tandem_dgebal_gpu(char job, int64_t n, double* da, int64_t ldda, int32_t* ilo, int32_t* ihi, double* scale,
                      struct CUstream_st* stream) {
    return serve<Gebal, double>(with_device_matrices(stream), job, n, da, ldda, ilo, ihi, scale);
}
int tandem_cgebal_gpu(char job, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ilo, int32_t* ihi,
                      float* scale, struct CUstream_st* stream) {
    return serve<Gebal, tandem_complex_float>(with_device_matrices(stream), job, n, da, ldda, ilo, ihi, scale);
}
int tandem_zgebal_gpu(char job, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ilo, int32_t* ihi,
                      double* scale, struct CUstream_st* stream) {
    return serve<Gebal, tandem_complex_double>(with_device_matrices(stream), job, n, da, ldda, ilo, ihi, scale);
}

int tandem_sgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, float* a, int64_t lda, float* tau) {
    return serve<Gehrd, float>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_dgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, double* a, int64_t lda, double* tau) {
    return serve<Gehrd, double>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_cgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* tau) {
    return serve<Gehrd, tandem_complex_float>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_zgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* tau) {
    return serve<Gehrd, tandem_complex_double>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_sgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, float* da, int64_t ldda, float* tau,
                      struct CUstream_st* stream) {
    return serve<Gehrd, float>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}
int tandem_dgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, double* da, int64_t ldda, double* tau,
                      struct CUstream_st* stream) {
    return serve<Gehrd, double>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}
int tandem_cgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* tau, struct CUstream_st* stream) {
    return serve<Gehrd, tandem_complex_float>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}
int tandem_zgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* tau, struct CUstream_st* stream) {
    return serve<Gehrd, tandem_complex_double>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}

int tandem_sorghr(int layout, int64_t n, int64_t ilo, int64_t ihi, float* a, int64_t lda, const float* tau) {
    return serve<Orghr, float>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_dorghr(int layout, int64_t n, int64_t ilo, int64_t ihi, double* a, int64_t lda, const double* tau) {
    return serve<Orghr, double>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_cunghr(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau) {
    return serve<Orghr, tandem_complex_float>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_zunghr(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau) {
    return serve<Orghr, tandem_complex_double>(with_host_matrices(layout), n, ilo, ihi, a, lda, tau);
}
int tandem_sorghr_gpu(int64_t n, int64_t ilo, int64_t ihi, float* da, int64_t ldda, const float* tau,
                      struct CUstream_st* stream) {
    return serve<Orghr, float>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}
int tandem_dorghr_gpu(int64_t n, int64_t ilo, int64_t ihi, double* da, int64_t ldda, const double* tau,
                      struct CUstream_st* stream) {
    return serve<Orghr, double>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}
int tandem_cunghr_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, struct CUstream_st* stream) {
    return serve<Orghr, tandem_complex_float>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}
int tandem_zunghr_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, struct CUstream_st* stream) {
    return serve<Orghr, tandem_complex_double>(with_device_matrices(stream), n, ilo, ihi, da, ldda, tau);
}

int tandem_shseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, float* h, int64_t ldh,
                  float* wr, float* wi, float* z, int64_t ldz) {
    return serve<Hseqr, float>(with_host_matrices(layout), job, compz, n, ilo, ihi, h, ldh, wr, wi, z, ldz);
}
int tandem_dhseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, double* h, int64_t ldh,
                  double* wr, double* wi, double* z, int64_t ldz) {
    return serve<Hseqr, double>(with_host_matrices(layout), job, compz, n, ilo, ihi, h, ldh, wr, wi, z, ldz);
}
int tandem_chseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* h,
                  int64_t ldh, tandem_complex_float* w, tandem_complex_float* z, int64_t ldz) {
    return serve<Hseqr, tandem_complex_float>(with_host_matrices(layout), job, compz, n, ilo, ihi, h, ldh, w, z, ldz);
}
int tandem_zhseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* h,
                  int64_t ldh, tandem_complex_double* w, tandem_complex_double* z, int64_t ldz) {
    return serve<Hseqr, tandem_complex_double>(with_host_matrices(layout), job, compz, n, ilo, ihi, h, ldh, w, z, ldz);
}
int tandem_shseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, float* dh, int64_t lddh, float* wr,
                      float* wi, float* dz, int64_t lddz, struct CUstream_st* stream) {
    return serve<Hseqr, float>(with_device_matrices(stream), job, compz, n, ilo, ihi, dh, lddh, wr, wi, dz, lddz);
}
int tandem_dhseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, double* dh, int64_t lddh, double* wr,
                      double* wi, double* dz, int64_t lddz, struct CUstream_st* stream) {
    return serve<Hseqr, double>(with_device_matrices(stream), job, compz, n, ilo, ihi, dh, lddh, wr, wi, dz, lddz);
}
int tandem_chseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* dh, int64_t lddh,
                      tandem_complex_float* w, tandem_complex_float* dz, int64_t lddz, struct CUstream_st* stream) {
    return serve<Hseqr, tandem_complex_float>(with_device_matrices(stream), job, compz, n, ilo, ihi, dh, lddh, w, dz,
                                              lddz);
}
int tandem_zhseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* dh,
                      int64_t lddh, tandem_complex_double* w, tandem_complex_double* dz, int64_t lddz,
                      struct CUstream_st* stream) {
    return serve<Hseqr, tandem_complex_double>(with_device_matrices(stream), job, compz, n, ilo, ihi, dh, lddh, w, dz,
                                               lddz);
}

int tandem_strevc(int layout, char side, char howmny, int32_t* select, int64_t n, const float* t, int64_t ldt,
                  float* vl, int64_t ldvl, float* vr, int64_t ldvr, int64_t mm, int32_t* m) {
    return serve<Trevc, float>(with_host_matrices(layout), side, howmny, select, n, t, ldt, vl, ldvl, vr, ldvr, mm, m);
}
int tandem_dtrevc(int layout, char side, char howmny, int32_t* select, int64_t n, const double* t, int64_t ldt,
                  double* vl, int64_t ldvl, double* vr, int64_t ldvr, int64_t mm, int32_t* m) {
    return serve<Trevc, double>(with_host_matrices(layout), side, howmny, select, n, t, ldt, vl, ldvl, vr, ldvr, mm, m);
}
int tandem_ctrevc(int layout, char side, char howmny, int32_t* select, int64_t n, const tandem_complex_float* t,
                  int64_t ldt, tandem_complex_float* vl, int64_t ldvl, tandem_complex_float* vr, int64_t ldvr,
                  int64_t mm, int32_t* m) {
    return serve<Trevc, tandem_complex_float>(with_host_matrices(layout), side, howmny, select, n, t, ldt, vl, ldvl, vr,
                                              ldvr, mm, m);
}
int tandem_ztrevc(int layout, char side, char howmny, int32_t* select, int64_t n, const tandem_complex_double* t,
                  int64_t ldt, tandem_complex_double* vl, int64_t ldvl, tandem_complex_double* vr, int64_t ldvr,
                  int64_t mm, int32_t* m) {
    return serve<Trevc, tandem_complex_double>(with_host_matrices(layout), side, howmny, select, n, t, ldt, vl, ldvl,
                                               vr, ldvr, mm, m);
}
int tandem_strevc_gpu(char side, char howmny, int32_t* select, int64_t n, const float* dt, int64_t lddt, float* dvl,
                      int64_t lddvl, float* dvr, int64_t lddvr, int64_t mm, int32_t* m, struct CUstream_st* stream) {
    return serve<Trevc, float>(with_device_matrices(stream), side, howmny, select, n, dt, lddt, dvl, lddvl, dvr, lddvr,
                               mm, m);
}
int tandem_dtrevc_gpu(char side, char howmny, int32_t* select, int64_t n, const double* dt, int64_t lddt, double* dvl,
                      int64_t lddvl, double* dvr, int64_t lddvr, int64_t mm, int32_t* m, struct CUstream_st* stream) {
    return serve<Trevc, double>(with_device_matrices(stream), side, howmny, select, n, dt, lddt, dvl, lddvl, dvr, lddvr,
                                mm, m);
}
int tandem_ctrevc_gpu(char side, char howmny, int32_t* select, int64_t n, const tandem_complex_float* dt, int64_t lddt,
                      tandem_complex_float* dvl, int64_t lddvl, tandem_complex_float* dvr, int64_t lddvr, int64_t mm,
                      int32_t* m, struct CUstream_st* stream) {
    return serve<Trevc, tandem_complex_float>(with_device_matrices(stream), side, howmny, select, n, dt, lddt, dvl,
                                              lddvl, dvr, lddvr, mm, m);
}
int tandem_ztrevc_gpu(char side, char howmny, int32_t* select, int64_t n, const tandem_complex_double* dt, int64_t lddt,
                      tandem_complex_double* dvl, int64_t lddvl, tandem_complex_double* dvr, int64_t lddvr, int64_t mm,
                      int32_t* m, struct CUstream_st* stream) {
    return serve<Trevc, tandem_complex_double>(with_device_matrices(stream), side, howmny, select, n, dt, lddt, dvl,
                                               lddvl, dvr, lddvr, mm, m);
}

int tandem_sgesdd(int layout, char jobz, int64_t m, int64_t n, float* a, int64_t lda, float* s, float* u, int64_t ldu,
                  float* vt, int64_t ldvt) {
    return serve<Gesdd, float>(with_host_matrices(layout), jobz, m, n, a, lda, s, u, ldu, vt, ldvt);
}
int tandem_dgesdd(int layout, char jobz, int64_t m, int64_t n, double* a, int64_t lda, double* s, double* u,
                  int64_t ldu, double* vt, int64_t ldvt) {
    return serve<Gesdd, double>(with_host_matrices(layout), jobz, m, n, a, lda, s, u, ldu, vt, ldvt);
}
int tandem_cgesdd(int layout, char jobz, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, float* s,
                  tandem_complex_float* u, int64_t ldu, tandem_complex_float* vt, int64_t ldvt) {
    return serve<Gesdd, tandem_complex_float>(with_host_matrices(layout), jobz, m, n, a, lda, s, u, ldu, vt, ldvt);
}
int tandem_zgesdd(int layout, char jobz, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, double* s,
                  tandem_complex_double* u, int64_t ldu, tandem_complex_double* vt, int64_t ldvt) {
    return serve<Gesdd, tandem_complex_double>(with_host_matrices(layout), jobz, m, n, a, lda, s, u, ldu, vt, ldvt);
}
int tandem_sgesdd_gpu(char jobz, int64_t m, int64_t n, float* da, int64_t ldda, float* s, float* du, int64_t lddu,
                      float* dvt, int64_t lddvt, struct CUstream_st* stream) {
    return serve<Gesdd, float>(with_device_matrices(stream), jobz, m, n, da, ldda, s, du, lddu, dvt, lddvt);
}
int tandem_dgesdd_gpu(char jobz, int64_t m, int64_t n, double* da, int64_t ldda, double* s, double* du, int64_t lddu,
                      double* dvt, int64_t lddvt, struct CUstream_st* stream) {
    return serve<Gesdd, double>(with_device_matrices(stream), jobz, m, n, da, ldda, s, du, lddu, dvt, lddvt);
}
int tandem_cgesdd_gpu(char jobz, int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, float* s,
                      tandem_complex_float* du, int64_t lddu, tandem_complex_float* dvt, int64_t lddvt,
                      struct CUstream_st* stream) {
    return serve<Gesdd, tandem_complex_float>(with_device_matrices(stream), jobz, m, n, da, ldda, s, du, lddu, dvt,
                                              lddvt);
}
int tandem_zgesdd_gpu(char jobz, int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, double* s,
                      tandem_complex_double* du, int64_t lddu, tandem_complex_double* dvt, int64_t lddvt,
                      struct CUstream_st* stream) {
    return serve<Gesdd, tandem_complex_double>(with_device_matrices(stream), jobz, m, n, da, ldda, s, du, lddu, dvt,
                                               lddvt);
}

int tandem_sgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, float* a, int64_t lda, float* s, float* u,
                  int64_t ldu, float* vt, int64_t ldvt, float* superb) {
    return serve<Gesvd, float>(with_host_matrices(layout), jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, superb);
}
int tandem_dgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, double* a, int64_t lda, double* s, double* u,
                  int64_t ldu, double* vt, int64_t ldvt, double* superb) {
    return serve<Gesvd, double>(with_host_matrices(layout), jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, superb);
}
int tandem_cgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda,
                  float* s, tandem_complex_float* u, int64_t ldu, tandem_complex_float* vt, int64_t ldvt,
                  float* superb) {
    return serve<Gesvd, tandem_complex_float>(with_host_matrices(layout), jobu, jobvt, m, n, a, lda, s, u, ldu, vt,
                                              ldvt, superb);
}
int tandem_zgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda,
                  double* s, tandem_complex_double* u, int64_t ldu, tandem_complex_double* vt, int64_t ldvt,
                  double* superb) {
    return serve<Gesvd, tandem_complex_double>(with_host_matrices(layout), jobu, jobvt, m, n, a, lda, s, u, ldu, vt,
                                               ldvt, superb);
}
int tandem_sgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, float* da, int64_t ldda, float* s, float* du,
                      int64_t lddu, float* dvt, int64_t lddvt, float* superb, struct CUstream_st* stream) {
    return serve<Gesvd, float>(with_device_matrices(stream), jobu, jobvt, m, n, da, ldda, s, du, lddu, dvt, lddvt,
                               superb);
}
int tandem_dgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, double* da, int64_t ldda, double* s, double* du,
                      int64_t lddu, double* dvt, int64_t lddvt, double* superb, struct CUstream_st* stream) {
    return serve<Gesvd, double>(with_device_matrices(stream), jobu, jobvt, m, n, da, ldda, s, du, lddu, dvt, lddvt,
                                superb);
}
int tandem_cgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, float* s,
                      tandem_complex_float* du, int64_t lddu, tandem_complex_float* dvt, int64_t lddvt, float* superb,
                      struct CUstream_st* stream) {
    return serve<Gesvd, tandem_complex_float>(with_device_matrices(stream), jobu, jobvt, m, n, da, ldda, s, du, lddu,
                                              dvt, lddvt, superb);
}
int tandem_zgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, double* s,
                      tandem_complex_double* du, int64_t lddu, tandem_complex_double* dvt, int64_t lddvt,
                      double* superb, struct CUstream_st* stream) {
    return serve<Gesvd, tandem_complex_double>(with_device_matrices(stream), jobu, jobvt, m, n, da, ldda, s, du, lddu,
                                               dvt, lddvt, superb);
}

int tandem_sgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb,
                  float* s, float rcond, int32_t* rank) {
    return serve<Gelsd, float>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_dgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                  double* s, double rcond, int32_t* rank) {
    return serve<Gelsd, double>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_cgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, float* s, float rcond, int32_t* rank) {
    return serve<Gelsd, tandem_complex_float>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_zgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, double* s, double rcond, int32_t* rank) {
    return serve<Gelsd, tandem_complex_double>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_sgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb, float* s,
                      float rcond, int32_t* rank, struct CUstream_st* stream) {
    return serve<Gelsd, float>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond, rank);
}
int tandem_dgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb, double* s,
                      double rcond, int32_t* rank, struct CUstream_st* stream) {
    return serve<Gelsd, double>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond, rank);
}
int tandem_cgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, float* s, float rcond, int32_t* rank,
                      struct CUstream_st* stream) {
    return serve<Gelsd, tandem_complex_float>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond,
                                              rank);
}
int tandem_zgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, double* s, double rcond, int32_t* rank,
                      struct CUstream_st* stream) {
    return serve<Gelsd, tandem_complex_double>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond,
                                               rank);
}

int tandem_sgelss(int layout, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb,
                  float* s, float rcond, int32_t* rank) {
    return serve<Gelss, float>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_dgelss(int layout, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                  double* s, double rcond, int32_t* rank) {
    return serve<Gelss, double>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_cgelss(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, float* s, float rcond, int32_t* rank) {
    return serve<Gelss, tandem_complex_float>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_zgelss(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, double* s, double rcond, int32_t* rank) {
    return serve<Gelss, tandem_complex_double>(with_host_matrices(layout), m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
}
int tandem_sgelss_gpu(int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb, float* s,
                      float rcond, int32_t* rank, struct CUstream_st* stream) {
    return serve<Gelss, float>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond, rank);
}
int tandem_dgelss_gpu(int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb, double* s,
                      double rcond, int32_t* rank, struct CUstream_st* stream) {
    return serve<Gelss, double>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond, rank);
}
int tandem_cgelss_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, float* s, float rcond, int32_t* rank,
                      struct CUstream_st* stream) {
    return serve<Gelss, tandem_complex_float>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond,
                                              rank);
}
int tandem_zgelss_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, double* s, double rcond, int32_t* rank,
                      struct CUstream_st* stream) {
    return serve<Gelss, tandem_complex_double>(with_device_matrices(stream), m, n, nrhs, da, ldda, db, lddb, s, rcond,
                                               rank);
}

int tandem_sgemv_gpu(char trans, int64_t m, int64_t n, float alpha, const float* da, int64_t ldda, const float* dx,
                     int64_t incx, float beta, float* dy, int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::gemv(trans, m, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}
int tandem_dgemv_gpu(char trans, int64_t m, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx,
                     int64_t incx, double beta, double* dy, int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::gemv(trans, m, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}
int tandem_cgemv_gpu(char trans, int64_t m, int64_t n, tandem_complex_float alpha, const tandem_complex_float* da,
                     int64_t ldda, const tandem_complex_float* dx, int64_t incx, tandem_complex_float beta,
                     tandem_complex_float* dy, int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::gemv(trans, m, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}
int tandem_zgemv_gpu(char trans, int64_t m, int64_t n, tandem_complex_double alpha, const tandem_complex_double* da,
                     int64_t ldda, const tandem_complex_double* dx, int64_t incx, tandem_complex_double beta,
                     tandem_complex_double* dy, int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::gemv(trans, m, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}

int tandem_sgemvt_gpu(int64_t m, int64_t n, float alpha, const float* da, int64_t ldda, const float* dx, float* dy,
                      struct CUstream_st* stream) {
    return guarded([&] { c::gemvt(m, n, alpha, da, ldda, dx, dy, stream); });
}
int tandem_dgemvt_gpu(int64_t m, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx, double* dy,
                      struct CUstream_st* stream) {
    return guarded([&] { c::gemvt(m, n, alpha, da, ldda, dx, dy, stream); });
}
int tandem_cgemvt_gpu(int64_t m, int64_t n, tandem_complex_float alpha, const tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* dx, tandem_complex_float* dy, struct CUstream_st* stream) {
    return guarded([&] { c::gemvt(m, n, alpha, da, ldda, dx, dy, stream); });
}
int tandem_zgemvt_gpu(int64_t m, int64_t n, tandem_complex_double alpha, const tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* dx, tandem_complex_double* dy, struct CUstream_st* stream) {
    return guarded([&] { c::gemvt(m, n, alpha, da, ldda, dx, dy, stream); });
}

int tandem_ssymv_gpu(char uplo, int64_t n, float alpha, const float* da, int64_t ldda, const float* dx, int64_t incx,
                     float beta, float* dy, int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::hemv(uplo, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}
int tandem_dsymv_gpu(char uplo, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx, int64_t incx,
                     double beta, double* dy, int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::hemv(uplo, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}
int tandem_chemv_gpu(char uplo, int64_t n, tandem_complex_float alpha, const tandem_complex_float* da, int64_t ldda,
                     const tandem_complex_float* dx, int64_t incx, tandem_complex_float beta, tandem_complex_float* dy,
                     int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::hemv(uplo, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}
int tandem_zhemv_gpu(char uplo, int64_t n, tandem_complex_double alpha, const tandem_complex_double* da, int64_t ldda,
                     const tandem_complex_double* dx, int64_t incx, tandem_complex_double beta,
                     tandem_complex_double* dy, int64_t incy, struct CUstream_st* stream) {
    return guarded([&] { c::hemv(uplo, n, alpha, da, ldda, dx, incx, beta, dy, incy, stream); });
}

int tandem_slaswp_gpu(int64_t n, float* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv, int64_t incx,
                      struct CUstream_st* stream) {
    return guarded([&] { c::laswp(n, da, ldda, k1, k2, dipiv, incx, stream); });
}
int tandem_dlaswp_gpu(int64_t n, double* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv, int64_t incx,
                      struct CUstream_st* stream) {
    return guarded([&] { c::laswp(n, da, ldda, k1, k2, dipiv, incx, stream); });
}
int tandem_claswp_gpu(int64_t n, tandem_complex_float* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv,
                      int64_t incx, struct CUstream_st* stream) {
    return guarded([&] { c::laswp(n, da, ldda, k1, k2, dipiv, incx, stream); });
}
int tandem_zlaswp_gpu(int64_t n, tandem_complex_double* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv,
                      int64_t incx, struct CUstream_st* stream) {
    return guarded([&] { c::laswp(n, da, ldda, k1, k2, dipiv, incx, stream); });
}

int tandem_stranspose_gpu(int64_t m, int64_t n, const float* da, int64_t ldda, float* db, int64_t lddb,
                          struct CUstream_st* stream) {
    return guarded([&] { c::transpose(m, n, da, ldda, db, lddb, stream); });
}
int tandem_dtranspose_gpu(int64_t m, int64_t n, const double* da, int64_t ldda, double* db, int64_t lddb,
                          struct CUstream_st* stream) {
    return guarded([&] { c::transpose(m, n, da, ldda, db, lddb, stream); });
}
int tandem_ctranspose_gpu(int64_t m, int64_t n, const tandem_complex_float* da, int64_t ldda, tandem_complex_float* db,
                          int64_t lddb, struct CUstream_st* stream) {
    return guarded([&] { c::transpose(m, n, da, ldda, db, lddb, stream); });
}
int tandem_ztranspose_gpu(int64_t m, int64_t n, const tandem_complex_double* da, int64_t ldda,
                          tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream) {
    return guarded([&] { c::transpose(m, n, da, ldda, db, lddb, stream); });
}
