// What libtandem_magma needs of libtandem beyond the C API. The argument lists are MAGMA's, with letters for options
// and a stream for the queue. The results are the C API's.
#pragma once

#include <complex>
#include <tuple>

struct CUstream_st;

namespace tandem::magma {

template <class T>
struct Entries {
    int (*gemm)(char transa, char transb, int m, int n, int k, T alpha, const T* a, int lda, const T* b, int ldb,
                T beta, T* c, int ldc, CUstream_st*);
    int (*geadd)(int m, int n, T alpha, const T* a, int lda, T* b, int ldb, CUstream_st*);
    int (*geadd2)(int m, int n, T alpha, const T* a, int lda, T beta, T* b, int ldb, CUstream_st*);
    int (*lacpy)(char uplo, int m, int n, const T* a, int lda, T* b, int ldb, CUstream_st*);
    int (*laset)(char uplo, int m, int n, T off_diagonal, T diagonal, T* a, int lda, CUstream_st*);
    int (*transpose_conj)(int m, int n, const T* a, int lda, T* b, int ldb, CUstream_st*);
    int (*transpose_conj_inplace)(int n, T* a, int lda, CUstream_st*);
    int (*scal)(int n, T alpha, T* x, int incx, CUstream_st*);
    int (*axpy)(int n, T alpha, const T* x, int incx, T* y, int incy, CUstream_st*);
    int (*dot)(int n, const T* x, int incx, const T* y, int incy, CUstream_st*, bool conjugate_x, T* result);
};

using AllEntries =
    std::tuple<Entries<float>, Entries<double>, Entries<std::complex<float>>, Entries<std::complex<double>>>;

}  // namespace tandem::magma

// Null if `version` is not the library's own.
extern "C" [[gnu::visibility("default")]] const tandem::magma::AllEntries* tandem_magma_entries(const char* version);
