// A part of libtandem. Each function checks its arguments, and hands them to dispatch/device_blas.hpp.
#include "interfaces/magma/entries.hpp"

#include <string_view>

#include "host/resources.hpp"
#include "interfaces/c/kernels.hpp"

namespace tandem::magma {
namespace {

using c::KernelArguments;

Call call_on(CUstream_st* stream) {
    return {host::resources_under(*current_settings()), nullptr, Space::device, stream};
}

Part part_of(KernelArguments& check, char uplo) {
    const char letter = check.option("uplo", uplo, "LUG");
    return letter == 'G' ? Part::all : static_cast<Part>(letter);
}

// In level 1 of BLAS, a negative length is no error.
Index length_of(KernelArguments& check, int n) { return std::max(check.integer(n), 0); }

template <Scalar T>
void gemm(char transa, char transb, int m, int n, int k, T alpha, const T* da, int ldda, const T* db, int lddb, T beta,
          T* dc, int lddc, CUstream_st* stream) {
    KernelArguments check;
    const Op op_a = check.op(transa);
    const Op op_b = check.op(transb);
    check.size("m", m);
    check.size("n", n);
    check.size("k", k);
    check.scalar(alpha);
    const auto a = op_a == Op::none ? check.matrix("da", da, m, k, ldda) : check.matrix("da", da, k, m, ldda);
    const auto b = op_b == Op::none ? check.matrix("db", db, k, n, lddb) : check.matrix("db", db, n, k, lddb);
    check.scalar(beta);
    const auto c = check.matrix("dc", dc, m, n, lddc).on_device();
    if (c.empty()) return;
    check.launch(&Kernels<T>::gemm, call_on(stream), op_a, op_b, alpha, a.on_device(), b.on_device(), beta, c);
}

template <Scalar T>
void add(int m, int n, T alpha, const T* da, int ldda, std::optional<T> beta, T* db, int lddb, CUstream_st* stream) {
    KernelArguments check;
    check.size("m", m);
    check.size("n", n);
    check.scalar(alpha);
    const auto a = check.matrix("da", da, m, n, ldda).on_device();
    if (beta) check.scalar(*beta);
    const auto b = check.matrix("db", db, m, n, lddb).on_device();
    if (!b.empty()) check.launch(&Kernels<T>::geadd, call_on(stream), alpha, a, beta.value_or(T{1}), b);
}

template <Scalar T>
void geadd(int m, int n, T alpha, const T* da, int ldda, T* db, int lddb, CUstream_st* stream) {
    add<T>(m, n, alpha, da, ldda, std::nullopt, db, lddb, stream);
}

template <Scalar T>
void lacpy(char uplo, int m, int n, const T* da, int ldda, T* db, int lddb, CUstream_st* stream) {
    KernelArguments check;
    const Part part = part_of(check, uplo);
    check.size("m", m);
    check.size("n", n);
    const auto a = check.matrix("da", da, m, n, ldda).on_device();
    const auto b = check.matrix("db", db, m, n, lddb).on_device();
    if (b.empty() || (db == da && lddb == ldda)) return;
    check.launch(&Kernels<T>::lacpy, stream, Op::none, a, b, part);
}

template <Scalar T>
void laset(char uplo, int m, int n, T off_diagonal, T diagonal, T* da, int ldda, CUstream_st* stream) {
    KernelArguments check;
    const Part part = part_of(check, uplo);
    check.size("m", m);
    check.size("n", n);
    check.scalar(off_diagonal);
    check.scalar(diagonal);
    const auto a = check.matrix("da", da, m, n, ldda).on_device();
    if (!a.empty()) check.launch(&Kernels<T>::laset, call_on(stream), part, off_diagonal, diagonal, a);
}

template <Scalar T>
void transpose_conj(int m, int n, const T* da, int ldda, T* db, int lddb, CUstream_st* stream) {
    KernelArguments check;
    check.size("m", m);
    check.size("n", n);
    const auto a = check.matrix("da", da, m, n, ldda).on_device();
    const auto b = check.matrix("db", db, n, m, lddb).on_device();
    if (b.empty()) return;
    if (db == da) throw bad_argument(5, "(db) is da");
    check.launch(&Kernels<T>::lacpy, stream, Op::adjoint, a, b, Part::all);
}

template <Scalar T>
void transpose_conj_inplace(int n, T* da, int ldda, CUstream_st* stream) {
    KernelArguments check;
    check.size("n", n);
    const auto a = check.matrix("da", da, n, n, ldda).on_device();
    if (!a.empty()) check.launch(&Kernels<T>::adjoint_in_place, call_on(stream), a);
}

// As in BLAS, an increment that is not positive scales nothing.
template <Scalar T>
void scal(int n, T alpha, T* dx, int incx, CUstream_st* stream) {
    if (n <= 0 || incx <= 0) return;
    KernelArguments check;
    check.size("n", n);
    check.scalar(alpha);
    const auto x = check.strided("dx", dx, n, "incx", incx);
    check.launch(&Kernels<T>::scal, stream, alpha, x);
}

template <Scalar T>
void axpy(int n, T alpha, const T* dx, int incx, T* dy, int incy, CUstream_st* stream) {
    KernelArguments check;
    const Index length = length_of(check, n);
    check.scalar(alpha);
    const auto x = check.strided("dx", dx, length, "incx", incx);
    const auto y = check.strided("dy", dy, length, "incy", incy);
    if (length > 0) check.launch(&Kernels<T>::axpy, call_on(stream), alpha, x, y);
}

template <Scalar T>
void dot(int n, const T* dx, int incx, const T* dy, int incy, CUstream_st* stream, bool conjugate_x, T* result) {
    using device::Conjugate;
    KernelArguments check;
    const Index length = length_of(check, n);
    const auto x = check.strided("dx", dx, length, "incx", incx);
    const auto y = check.strided("dy", dy, length, "incy", incy);
    *result = 0;
    if (length == 0) return;
    check.launch(&Kernels<T>::dot, call_on(stream), conjugate_x ? Conjugate::yes : Conjugate::no, x, y, result);
}

template <auto function, typename... Parameters>
int entry(Parameters... arguments) {
    return dispatch::guarded([&] { function(arguments...); });
}

template <Scalar T>
constexpr Entries<T> entries{
    .gemm = entry<gemm<T>>,
    .geadd = entry<geadd<T>>,
    .geadd2 = entry<add<T>>,
    .lacpy = entry<lacpy<T>>,
    .laset = entry<laset<T>>,
    .transpose_conj = entry<transpose_conj<T>>,
    .transpose_conj_inplace = entry<transpose_conj_inplace<T>>,
    .scal = entry<scal<T>>,
    .axpy = entry<axpy<T>>,
    .dot = entry<dot<T>>,
};

constexpr AllEntries all_entries{entries<float>, entries<double>, entries<std::complex<float>>,
                                 entries<std::complex<double>>};

}  // namespace
}  // namespace tandem::magma

const tandem::magma::AllEntries* tandem_magma_entries(const char* version) {
    return std::string_view(version) == TANDEM_VERSION ? &tandem::magma::all_entries : nullptr;
}
