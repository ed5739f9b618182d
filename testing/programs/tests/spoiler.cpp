// Preloaded into a driver, this makes Tandem's answers slightly wrong, to show that the driver notices.
#include <dlfcn.h>
#include <tandem/tandem.h>

#define GENUINE(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

namespace {

constexpr double nudge = 1e-8;

}  // namespace

// Only the third call is wrong, which a driver that checked just the first or the last result would miss.
int tandem_dgetrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, int32_t* ipiv) {
    static int calls = 0;
    const int info = GENUINE(tandem_dgetrf)(layout, m, n, a, lda, ipiv);
    if (++calls == 3) a[m - 1] += nudge;
    return info;
}

int tandem_dgesv(int layout, int64_t n, int64_t nrhs, double* a, int64_t lda, int32_t* ipiv, double* b, int64_t ldb) {
    const int info = GENUINE(tandem_dgesv)(layout, n, nrhs, a, lda, ipiv, b, ldb);
    b[0] += nudge;
    return info;
}

int tandem_dgeqrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, double* tau) {
    const int info = GENUINE(tandem_dgeqrf)(layout, m, n, a, lda, tau);
    if (n > 0) tau[0] += nudge;
    return info;
}

int tandem_dsyevd(int layout, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* w) {
    const int info = GENUINE(tandem_dsyevd)(layout, jobz, uplo, n, a, lda, w);
    w[n - 1] += nudge;
    return info;
}

int tandem_dgeev(int layout, char jobvl, char jobvr, int64_t n, double* a, int64_t lda, double* wr, double* wi,
                 double* vl, int64_t ldvl, double* vr, int64_t ldvr) {
    const int info = GENUINE(tandem_dgeev)(layout, jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr);
    if (jobvr == 'V') {
        vr[0] += nudge;
    } else {
        for (int64_t i = 0; i < n; ++i) wr[i] += nudge;  // which keeps the pairs conjugate
    }
    return info;
}

int tandem_dgesdd(int layout, char jobz, int64_t m, int64_t n, double* a, int64_t lda, double* s, double* u,
                  int64_t ldu, double* vt, int64_t ldvt) {
    const int info = GENUINE(tandem_dgesdd)(layout, jobz, m, n, a, lda, s, u, ldu, vt, ldvt);
    (jobz == 'N' ? s : vt)[0] += nudge;
    return info;
}

int tandem_dgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                  double* s, double rcond, int32_t* rank) {
    const int info = GENUINE(tandem_dgelsd)(layout, m, n, nrhs, a, lda, b, ldb, s, rcond, rank);
    b[0] += nudge;
    return info;
}

int tandem_dgemvt_gpu(int64_t m, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx, double* dy,
                      CUstream_st* stream) {
    return GENUINE(tandem_dgemvt_gpu)(m, n, alpha + nudge, da, ldda, dx, dy, stream);
}

int tandem_dlaswp_gpu(int64_t n, double* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv, int64_t incx,
                      CUstream_st* stream) {
    return GENUINE(tandem_dlaswp_gpu)(n - 1, da, ldda, k1, k2, dipiv, incx, stream);
}

int tandem_dtranspose_gpu(int64_t, int64_t, const double*, int64_t, double*, int64_t, CUstream_st*) { return 0; }

int tandem_dgetmatrix(int layout, int64_t m, int64_t n, const double* da, int64_t ldda, double* a, int64_t lda,
                      CUstream_st* stream) {
    const int info = GENUINE(tandem_dgetmatrix)(layout, m, n, da, ldda, a, lda, stream);
    if (layout == TANDEM_ROW_MAJOR) a[0] += nudge;
    return info;
}
