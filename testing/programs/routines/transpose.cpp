#include "programs/host_peer.hpp"
#include "programs/kernel.hpp"
// After host_peer.hpp, which chooses LAPACKE's complex types.
#include <lapacke_utils.h>

namespace tandem::programs {
namespace {

using namespace support;

template <Scalar T>
void transpose(const Case& test, Table& table) {
    Kernel<T> kernel;
    const bool in_place = test.options.in_place;
    const Dense<T>& a = (in_place ? kernel.y : kernel.a) = test.matrix<T>();
    const Index m = a.rows();
    const Index n = a.cols();
    if (in_place && m != n) throw std::invalid_argument("--in-place needs a square matrix");
    if (!in_place) kernel.y = poisoned<T>(n, m);
    kernel.size = {m, n};
    kernel.elements_moved = 2 * m * n;

    kernel.tandem = [=](DeviceMatrix<const T> da, const T*, DeviceMatrix<T> y) {
        if (in_place) da = y;
        require(api::transpose_gpu<T>(m, n, da.data, da.ld, y.data, y.ld, nullptr), "transpose");
    };
    kernel.vendor = [](DeviceMatrix<const T> da, const T*, DeviceMatrix<T> y) {
        cuda().libraries<T>().cublas().transpose(da, y);
    };
    kernel.host = [&](Dense<T>& y) {
        pick<T>(LAPACKE_sge_trans, LAPACKE_dge_trans, LAPACKE_cge_trans, LAPACKE_zge_trans)(
            a.layout(), narrow(m), narrow(n), a.data(), narrow(a.ld()), y.data(), narrow(y.ld()));
    };
    kernel.check = [&](const Dense<T>& y, Index) { return exact_ratio(y, [&](Index i, Index j) { return a(j, i); }); };
    run_kernel(kernel, test, table);
}

const Registration transpose_driver({.name = "transpose",
                                     .summary = "Times and checks B = A^T on the device.",
                                     .category = Category::kernel,
                                     .flags = in_place_flag,
                                     .by_precision = TANDEM_EACH_PRECISION(transpose)});

}  // namespace
}  // namespace tandem::programs
