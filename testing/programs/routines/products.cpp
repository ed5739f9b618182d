// Matrix-vector products, with beta = 0 so that every call of a batch has the same answer.
#include <cblas.h>

#include "programs/host_peer.hpp"
#include "programs/kernel.hpp"

namespace tandem::programs {
namespace {

using namespace support;

template <Scalar T>
constexpr T alpha = pick<T>(1.5F, 1.5, std::complex(1.5F, -0.25F), std::complex(1.5, -0.25));
template <Scalar T>
constexpr T zero = 0;

// CBLAS takes real scalars by value and complex ones by address.
template <Scalar T>
auto cblas_scalar(const T& value) {
    if constexpr (is_complex<T>) {
        return &value;
    } else {
        return value;
    }
}

// Fills in what the three products share.
template <Scalar T>
void prepare(Kernel<T>& kernel, const Case& test, Op op, Part part) {
    const Dense<T>& a = kernel.a = test.matrix<T>();
    const Index m = a.rows();
    const Index n = a.cols();
    kernel.size = {m, n};
    kernel.x = generate<T>(op == Op::none ? n : m, 1, {.seed = test.options.recipe.seed + 1});
    kernel.y = poisoned<T>(op == Op::none ? m : n, 1);
    kernel.elements_moved = part == Part::all ? m * n : n * (n + 1) / 2;
    kernel.host_name = "BLAS";
    kernel.check = [&kernel, op, part](const Dense<T>& y, Index) {
        if (kernel.x.rows() == 0) return 0.0;  // BLAS leaves y alone then
        return product_ratio(op, part, alpha<T>, kernel.a, kernel.x, 0, kernel.y, y);
    };
}

template <Scalar T>
void prepare_general(Kernel<T>& kernel, const Case& test, char trans) {
    prepare(kernel, test, static_cast<Op>(trans), Part::all);
    kernel.vendor = [=](DeviceMatrix<const T> a, const T* x, DeviceMatrix<T> y) {
        cuda().libraries<T>().cublas().gemv(trans, alpha<T>, a, x, y.data);
    };
    kernel.host = [&a = kernel.a, &x = kernel.x, trans](Dense<T>& y) {
        pick<T>(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv)(CblasColMajor,
                                                                    trans == 'N'   ? CblasNoTrans
                                                                    : trans == 'T' ? CblasTrans
                                                                                   : CblasConjTrans,
                                                                    narrow(a.rows()), narrow(a.cols()),
                                                                    cblas_scalar(alpha<T>), a.data(), narrow(a.ld()),
                                                                    x.data(), 1, cblas_scalar(zero<T>), y.data(), 1);
    };
}

template <Scalar T>
void gemv(const Case& test, Table& table) {
    Kernel<T> kernel;
    const char trans = test.options.trans;
    prepare_general(kernel, test, trans);
    kernel.tandem = [=](DeviceMatrix<const T> a, const T* x, DeviceMatrix<T> y) {
        require(api::gemv_gpu<T>(trans, a.rows, a.cols, alpha<T>, a.data, a.ld, x, 1, 0, y.data, 1, nullptr), "gemv");
    };
    run_kernel(kernel, test, table);
}

template <Scalar T>
void gemvt(const Case& test, Table& table) {
    Kernel<T> kernel;
    prepare_general(kernel, test, 'T');
    kernel.tandem = [](DeviceMatrix<const T> a, const T* x, DeviceMatrix<T> y) {
        require(api::gemvt_gpu<T>(a.rows, a.cols, alpha<T>, a.data, a.ld, x, y.data, nullptr), "gemvt");
    };
    run_kernel(kernel, test, table);
}

template <Scalar T>
void symv(const Case& test, Table& table) {
    Kernel<T> kernel;
    const char uplo = test.options.uplo;
    prepare(kernel, test, Op::none, test.options.triangle());
    kernel.tandem = [=](DeviceMatrix<const T> a, const T* x, DeviceMatrix<T> y) {
        require(api::symv_gpu<T>(uplo, a.rows, alpha<T>, a.data, a.ld, x, 1, 0, y.data, 1, nullptr), "symv");
    };
    kernel.vendor = [=](DeviceMatrix<const T> a, const T* x, DeviceMatrix<T> y) {
        cuda().libraries<T>().cublas().symv(uplo, alpha<T>, a, x, y.data);
    };
    kernel.host = [&a = kernel.a, &x = kernel.x, uplo](Dense<T>& y) {
        pick<T>(cblas_ssymv, cblas_dsymv, cblas_chemv, cblas_zhemv)(
            CblasColMajor, uplo == 'U' ? CblasUpper : CblasLower, narrow(a.rows()), cblas_scalar(alpha<T>), a.data(),
            narrow(a.ld()), x.data(), 1, cblas_scalar(zero<T>), y.data(), 1);
    };
    run_kernel(kernel, test, table);
}

const Registration gemv_driver({.name = "gemv",
                                .summary = "Times and checks y = alpha op(A) x on the device.",
                                .category = Category::kernel,
                                .flags = trans_flags,
                                .by_precision = TANDEM_EACH_PRECISION(gemv)});

const Registration gemvt_driver({.name = "gemvt",
                                 .summary = "Times and checks y = alpha A^T x on the device.",
                                 .category = Category::kernel,
                                 .by_precision = TANDEM_EACH_PRECISION(gemvt)});

const Registration symv_driver({.name = "symv",
                                .complex_name = "hemv",
                                .summary = "Times and checks y = alpha A x on the device, from one triangle of A.",
                                .category = Category::kernel,
                                .shape = Shape::hermitian,
                                .flags = uplo_flags,
                                .by_precision = TANDEM_EACH_PRECISION(symv)});

}  // namespace
}  // namespace tandem::programs
