// NVIDIA's side of a comparison. It is a module of its own, loaded on demand, so that the drivers start without CUDA.
// Everything runs on the default stream, and failures throw.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "support/nonsymmetric.hpp"

namespace tandem::programs {

// What a solver takes or returns beside its matrices, in host memory.
template <Scalar T>
struct Vectors {
    std::vector<Pivot> pivots;
    std::vector<T> tau;
    std::vector<Real<T>> values;
    support::Spectrum<T> spectrum;
    support::Balancing<T> balancing;
    std::int32_t rank = 0;  // or another count that the routine returns
    Real<T> rcond = 0;
};

// A call that owns its workspace. It returns LAPACK's info when the device has finished.
template <Scalar T>
using VendorCall = std::function<int(Vectors<T>&)>;

template <Scalar T>
class Cusolver {
public:
    virtual ~Cusolver() = default;

    virtual VendorCall<T> getrf(DeviceMatrix<T> a) = 0;
    virtual VendorCall<T> gesv(DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;
    virtual VendorCall<T> getrs(char trans, DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;
    virtual VendorCall<T> getri(DeviceMatrix<T> a) = 0;
    virtual VendorCall<T> posv(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;  // potrf if B is empty
    virtual VendorCall<T> potrs(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;
    virtual VendorCall<T> potri(char uplo, DeviceMatrix<T> a) = 0;
    virtual VendorCall<T> sysv(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;  // sytrf if B is empty
    virtual VendorCall<T> sytrs(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;
    virtual VendorCall<T> trtri(char uplo, DeviceMatrix<T> a) = 0;
    virtual VendorCall<T> trtrs(char uplo, DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;
    virtual VendorCall<T> orgqr(DeviceMatrix<T> a) = 0;
    virtual VendorCall<T> ormqr(char side, char trans, DeviceMatrix<T> a, DeviceMatrix<T> c) = 0;
    virtual VendorCall<T> geqrf(DeviceMatrix<T> a) = 0;
    virtual VendorCall<T> geqrs(DeviceMatrix<T> a, DeviceMatrix<T> b) = 0;
    virtual VendorCall<T> syevd(char jobz, char uplo, DeviceMatrix<T> a) = 0;
    // The lowest `count` eigenpairs, or all if that is n. The vectors are copied to z unless it is empty.
    virtual VendorCall<T> syevdx(char jobz, char uplo, Index count, DeviceMatrix<T> a, DeviceMatrix<T> z) = 0;
    virtual VendorCall<T> sygvdx(int itype, char jobz, char uplo, Index count, DeviceMatrix<T> a, DeviceMatrix<T> b,
                                 DeviceMatrix<T> z) = 0;
    virtual VendorCall<T> geev(DeviceMatrix<T> a, DeviceMatrix<T> right) = 0;  // only the values if `right` is empty
    // The thin U and V^H, or with both of them empty only the values.
    virtual VendorCall<T> gesvdp(DeviceMatrix<T> a, DeviceMatrix<T> u, DeviceMatrix<T> vt) = 0;
    virtual VendorCall<T> gelsd(DeviceMatrix<T> a, DeviceMatrix<T> b, Real<T> rcond) = 0;
    // Asynchronous.
    virtual void laswp(DeviceMatrix<T> a, Index swaps, const Pivot* device_pivots) = 0;
};

// Asynchronous, with beta = 0 and unit strides.
template <Scalar T>
class Cublas {
public:
    virtual ~Cublas() = default;

    virtual void gemv(char trans, T alpha, DeviceMatrix<const T> a, const T* x, T* y) = 0;
    virtual void symv(char uplo, T alpha, DeviceMatrix<const T> a, const T* x, T* y) = 0;
    virtual void transpose(DeviceMatrix<const T> a, DeviceMatrix<T> b) = 0;
};

// The libraries' handles are made at first use.
template <Scalar T>
class Libraries {
public:
    virtual ~Libraries() = default;

    virtual Cusolver<T>& cusolver() = 0;
    virtual Cublas<T>& cublas() = 0;
};

class Cuda {
public:
    virtual ~Cuda() = default;

    // The time that the device takes over what `enqueue` gives it, between two events.
    virtual double device_ms(const std::function<void()>& enqueue) = 0;
    virtual Index cache_bytes() = 0;
    virtual std::string versions() = 0;  // of the libraries that were loaded

    // cudaMemcpy of column-major matrices, which has finished on return.
    template <typename T, Space from_space, Space to_space>
    void copy(Matrix<T, from_space> from, Matrix<T, to_space> to) {
        copy_bytes(from.data, from.ld * sizeof(T), to.data, to.ld * sizeof(T), to.rows * sizeof(T), to.cols);
    }

    template <Scalar T>
    Libraries<T>& libraries() {
        return libraries_for(T());
    }

private:
    virtual void copy_bytes(const void* from, std::size_t from_pitch, void* to, std::size_t to_pitch, std::size_t width,
                            std::size_t height) = 0;
    virtual Libraries<float>& libraries_for(float) = 0;
    virtual Libraries<double>& libraries_for(double) = 0;
    virtual Libraries<std::complex<float>>& libraries_for(std::complex<float>) = 0;
    virtual Libraries<std::complex<double>>& libraries_for(std::complex<double>) = 0;
};

}  // namespace tandem::programs

// The module's only symbol. The caller owns the result.
extern "C" [[gnu::visibility("default")]] tandem::programs::Cuda* tandem_make_peers();
