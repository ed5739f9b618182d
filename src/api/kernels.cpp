// The public kernels. They return once the work is queued.
#include "api/arguments.hpp"
#include "api/boundary.hpp"
#include "api/devices.hpp"

namespace tandem::api {
namespace {

constexpr Caller on_device = with_device_matrices(nullptr);

template <typename T>
Placement at(int position, DeviceVector<T> x) {
    return {x.data, Space::device, position, sizeof(T)};
}

template <Scalar T, typename Kernel, typename... Arguments>
void launch(std::initializer_list<Placement> arrays, Kernel Kernels<T>::*kernel, Arguments... arguments) {
    const DeviceLibrary& library = device_library(current_settings()->backend);
    const OnDevice device(library, owning_device(library, arrays));
    (std::get<Kernels<T>>(library.kernels).*kernel)(arguments...);
}

template <Scalar T>
void gemv(char trans, Index m, Index n, T alpha, const T* da, Index ldda, const T* dx, Index incx, T beta, T* dy,
          Index incy, CUstream_st* stream) {
    const Arguments check(on_device);
    const Op op = check.op(1, trans);
    check.size(2, "m", m);
    check.size(3, "n", n);
    const bool empty = m == 0 || n == 0;
    const auto a = check.matrix(5, "da", da, m, n, ldda);
    const auto x = check.vector(7, "dx", dx, empty ? 0 : (op == Op::none ? n : m), incx);
    const auto y = check.vector(10, "dy", dy, empty ? 0 : (op == Op::none ? m : n), incy);
    if (empty) return;
    launch({placement(a), at(7, x), at(10, y)}, &Kernels<T>::gemv, stream, op, alpha, a.on_device(), x, beta, y);
}

template <Scalar T>
void gemvt(Index m, Index n, T alpha, const T* da, Index ldda, const T* dx, T* dy, CUstream_st* stream) {
    const Arguments check(on_device);
    check.size(1, "m", m);
    check.size(2, "n", n);
    const bool empty = m == 0 || n == 0;
    const auto a = check.matrix(4, "da", da, m, n, ldda);
    const auto x = check.vector(6, "dx", dx, empty ? 0 : m, 1);
    const auto y = check.vector(7, "dy", dy, empty ? 0 : n, 1);
    if (empty) return;
    launch({placement(a), at(6, x), at(7, y)}, &Kernels<T>::gemv, stream, Op::transpose, alpha, a.on_device(), x, T{0},
           y);
}

template <Scalar T>
void hemv(char uplo, Index n, T alpha, const T* da, Index ldda, const T* dx, Index incx, T beta, T* dy, Index incy,
          CUstream_st* stream) {
    const Arguments check(on_device);
    const Part triangle = check.triangle(1, uplo);
    check.size(2, "n", n);
    const auto a = check.matrix(4, "da", da, n, n, ldda);
    const auto x = check.vector(6, "dx", dx, n, incx);
    const auto y = check.vector(9, "dy", dy, n, incy);
    if (n == 0) return;
    launch({placement(a), at(6, x), at(9, y)}, &Kernels<T>::hemv, stream, triangle, alpha, a.on_device(), x, beta, y);
}

// As in LAPACK, row k's pivot is dipiv(k1 + (k - k1) |incx|), and incx = 0 swaps nothing.
template <Scalar T>
void laswp(Index n, T* da, Index ldda, Index k1, Index k2, const Pivot* dipiv, Index incx, CUstream_st* stream) {
    const Arguments check(on_device);
    check.size(1, "n", n);
    const auto a = check.matrix(2, "da", da, ldda < 1 ? 1 : ldda, n, ldda);
    check.require(4, k1 >= 1, "k1", "is less than 1");
    check.require(5, k2 <= ldda, "k2", "is greater than ldda");
    if (n == 0 || k2 < k1 || incx == 0) return;
    check.array(6, "dipiv", dipiv, 1);
    const auto spread = check.vector(6, "dipiv", dipiv + (k1 - 1), k2 - k1 + 1, incx);
    const auto pivots = incx > 0 ? spread : spread.reversed();
    launch({placement(a), at(6, pivots)}, &Kernels<T>::swap_rows, stream, a.on_device(), k1 - 1, pivots,
           incx > 0 ? device::Direction::forward : device::Direction::backward);
}

template <Scalar T>
void transpose(Index m, Index n, const T* da, Index ldda, T* db, Index lddb, CUstream_st* stream) {
    const Arguments check(on_device);
    check.size(1, "m", m);
    check.size(2, "n", n);
    const auto a = check.matrix(3, "da", da, m, n, ldda);
    const auto b = check.matrix(5, "db", db, n, m, lddb);
    if (m == 0 || n == 0) return;
    check.require(5, db != da || m == n, "db", "is da, but the matrix is not square");
    check.require(6, db != da || lddb == ldda, "lddb", "differs from ldda, but db is da");
    launch({placement(a), placement(b)}, &Kernels<T>::transpose, stream, a.on_device(), b.on_device());
}

}  // namespace
}  // namespace tandem::api

#define DEFINE(name, kernel, PARAMETERS, ARGUMENTS)                                                 \
    int tandem_##name##_gpu(TANDEM_UNWRAP PARAMETERS, CUstream_st* stream) {                        \
        return tandem::api::guarded([&] { tandem::api::kernel(TANDEM_UNWRAP ARGUMENTS, stream); }); \
    }

// clang-format off
#define DEFINE_ALL(x, T, sy, ortho)                                                                                    \
    DEFINE(x##gemv, gemv, (char trans, int64_t m, int64_t n, T alpha, const T* da, int64_t ldda, const T* dx,          \
                           int64_t incx, T beta, T* dy, int64_t incy),                                                 \
           (trans, m, n, alpha, da, ldda, dx, incx, beta, dy, incy))                                                   \
    DEFINE(x##gemvt, gemvt, (int64_t m, int64_t n, T alpha, const T* da, int64_t ldda, const T* dx, T* dy),            \
           (m, n, alpha, da, ldda, dx, dy))                                                                            \
    DEFINE(x##sy##mv, hemv, (char uplo, int64_t n, T alpha, const T* da, int64_t ldda, const T* dx, int64_t incx,      \
                             T beta, T* dy, int64_t incy), (uplo, n, alpha, da, ldda, dx, incx, beta, dy, incy))       \
    DEFINE(x##laswp, laswp, (int64_t n, T* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv,             \
                             int64_t incx), (n, da, ldda, k1, k2, dipiv, incx))                                        \
    DEFINE(x##transpose, transpose, (int64_t m, int64_t n, const T* da, int64_t ldda, T* db, int64_t lddb),            \
           (m, n, da, ldda, db, lddb))
// clang-format on
TANDEM_FOR_EACH_PRECISION(DEFINE_ALL)
