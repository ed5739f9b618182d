// The public kernels, with the arguments of tandem_?NAME_gpu. They return once the work is queued.
#pragma once

#include "dispatch/boundary.hpp"
#include "dispatch/caller.hpp"
#include "dispatch/devices.hpp"

namespace tandem::c {

// Checks the arguments of one kernel, and launches it on the device that owns them.
class KernelArguments : public Arguments {
public:
    KernelArguments() : Arguments({.space = Space::device}) {}

    // Its elements follow each other.
    template <typename T>
    DeviceVector<T> contiguous(const char* name, T* data, Index size) {
        return {device_array(name, data, size), size};
    }

    // In BLAS's form.
    template <typename T>
    DeviceVector<T> strided(const char* name, T* data, Index size, const char* increment_name, Index increment) {
        device_array(name, data, size);
        require(integer(increment) != 0, increment_name, "is zero");
        if (size == 0) return {};
        require_addressable(name, size, increment, sizeof(T));
        return {increment > 0 ? data : data - (size - 1) * increment, size, increment};
    }

    template <Scalar T, typename Kernel, typename... Values>
    void launch(Kernel Kernels<T>::*kernel, Values&&... values) const {
        const DeviceLibrary& library = dispatch::device_library(current_settings()->backend);
        const OnDevice device(library, dispatch::owning_device(library, *this));
        (std::get<Kernels<T>>(library.kernels).*kernel)(values...);
    }
};

template <Scalar T>
void gemv(char trans, Index m, Index n, T alpha, const T* da, Index ldda, const T* dx, Index incx, T beta, T* dy,
          Index incy, CUstream_st* stream) {
    KernelArguments check;
    const Op op = check.op(trans);
    check.size("m", m);
    check.size("n", n);
    const bool empty = m == 0 || n == 0;
    check.scalar(alpha);
    const auto a = check.matrix("da", da, m, n, ldda);
    const auto x = check.strided("dx", dx, empty ? 0 : (op == Op::none ? n : m), "incx", incx);
    check.scalar(beta);
    const auto y = check.strided("dy", dy, empty ? 0 : (op == Op::none ? m : n), "incy", incy);
    if (!empty) check.launch(&Kernels<T>::gemv, stream, op, alpha, a.on_device(), x, beta, y);
}

template <Scalar T>
void gemvt(Index m, Index n, T alpha, const T* da, Index ldda, const T* dx, T* dy, CUstream_st* stream) {
    KernelArguments check;
    check.size("m", m);
    check.size("n", n);
    const bool empty = m == 0 || n == 0;
    check.scalar(alpha);
    const auto a = check.matrix("da", da, m, n, ldda);
    const auto x = check.contiguous("dx", dx, empty ? 0 : m);
    const auto y = check.contiguous("dy", dy, empty ? 0 : n);
    if (!empty) check.launch(&Kernels<T>::gemv, stream, Op::transpose, alpha, a.on_device(), x, T{0}, y);
}

template <Scalar T>
void hemv(char uplo, Index n, T alpha, const T* da, Index ldda, const T* dx, Index incx, T beta, T* dy, Index incy,
          CUstream_st* stream) {
    KernelArguments check;
    const Part triangle = check.triangle(uplo);
    check.size("n", n);
    check.scalar(alpha);
    const auto a = check.matrix("da", da, n, n, ldda);
    const auto x = check.strided("dx", dx, n, "incx", incx);
    check.scalar(beta);
    const auto y = check.strided("dy", dy, n, "incy", incy);
    if (n > 0) check.launch(&Kernels<T>::hemv, stream, triangle, alpha, a.on_device(), x, beta, y);
}

// As in LAPACK, row k's pivot is dipiv(k1 + (k - k1) |incx|), and incx = 0 swaps nothing.
template <Scalar T>
void laswp(Index n, T* da, Index ldda, Index k1, Index k2, const Pivot* dipiv, Index incx, CUstream_st* stream) {
    KernelArguments check;
    check.size("n", n);
    const auto a = check.matrix("da", da, ldda < 1 ? 1 : ldda, n, ldda);
    check.require(check.integer(k1) >= 1, "k1", "is less than 1");
    check.require(check.integer(k2) <= ldda, "k2", "is greater than ldda");
    if (n == 0 || k2 < k1 || incx == 0) return;
    const auto spread = check.strided("dipiv", dipiv != nullptr ? dipiv + (k1 - 1) : dipiv, k2 - k1 + 1, "incx", incx);
    check.launch(&Kernels<T>::swap_rows, stream, a.on_device(), k1 - 1, incx > 0 ? spread : spread.reversed(),
                 incx > 0 ? device::Direction::forward : device::Direction::backward);
}

template <Scalar T>
void transpose(Index m, Index n, const T* da, Index ldda, T* db, Index lddb, CUstream_st* stream) {
    KernelArguments check;
    check.size("m", m);
    check.size("n", n);
    const auto a = check.matrix("da", da, m, n, ldda);
    const auto b = check.matrix("db", db, n, m, lddb);
    if (m == 0 || n == 0) return;
    if (db == da && m != n) throw bad_argument(5, "(db) is da, but the matrix is not square");
    check.require(db != da || lddb == ldda, "lddb", "differs from ldda, but db is da");
    check.launch(&Kernels<T>::transpose, stream, a.on_device(), b.on_device());
}

}  // namespace tandem::c
