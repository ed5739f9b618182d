#include <bit>

#include "programs/peers/common.hpp"

namespace tandem::programs {
namespace {

// cuBLAS as it comes: atomics stay off, so that its results repeat as Tandem's do.
template <Scalar T>
class CublasPeer final : public Cublas<T> {
public:
    void gemv(char trans, T alpha, DeviceMatrix<const T> a, const T* x, T* y) override {
        const cublasOperation_t op = trans == 'N' ? CUBLAS_OP_N : trans == 'T' ? CUBLAS_OP_T : CUBLAS_OP_C;
        check(pick<T>(cublasSgemv, cublasDgemv, cublasCgemv, cublasZgemv)(
            handle_.get(), op, narrow(a.rows), narrow(a.cols), scalar(alpha), native(a.data), narrow(a.ld), native(x),
            1, &zero_, native(y), 1));
    }

    void symv(char uplo, T alpha, DeviceMatrix<const T> a, const T* x, T* y) override {
        check(pick<T>(cublasSsymv, cublasDsymv, cublasChemv, cublasZhemv)(
            handle_.get(), fill_mode(uplo), narrow(a.rows), scalar(alpha), native(a.data), narrow(a.ld), native(x), 1,
            &zero_, native(y), 1));
    }

    void transpose(DeviceMatrix<const T> a, DeviceMatrix<T> b) override {
        check(pick<T>(cublasSgeam, cublasDgeam, cublasCgeam, cublasZgeam)(
            handle_.get(), CUBLAS_OP_T, CUBLAS_OP_N, narrow(b.rows), narrow(b.cols), scalar(1), native(a.data),
            narrow(a.ld), &zero_, native(b.data), narrow(b.ld), native(b.data), narrow(b.ld)));
    }

private:
    // CUDA's complex types are aligned more strictly than std::complex.
    const Native<T>* scalar(T value) {
        alpha_ = std::bit_cast<Native<T>>(value);
        return &alpha_;
    }

    std::shared_ptr<cublasContext> handle_ = make_handle(cublasCreate, cublasDestroy);
    Native<T> alpha_{};
    const Native<T> zero_{};
};

}  // namespace

template <Scalar T>
std::unique_ptr<Cublas<T>> make_cublas() {
    return std::make_unique<CublasPeer<T>>();
}

#define INSTANTIATE(T) template std::unique_ptr<Cublas<T>> make_cublas();
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::programs
