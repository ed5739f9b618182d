#include <numeric>

#include "programs/host_peer.hpp"
#include "programs/kernel.hpp"
#include "support/random.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// Pivots as LU makes them from a random matrix: each is any row from its own down.
std::vector<Pivot> random_pivots(Index swaps, Index rows, Random random) {
    std::vector<Pivot> pivots(swaps);
    for (Index i = 0; i < swaps; ++i) pivots[i] = static_cast<Pivot>(i + 1 + random.bits(i) % (rows - i));
    return pivots;
}

// Where each row comes from after the swaps have been made `calls` times.
std::vector<Index> origins(const std::vector<Pivot>& pivots, Index rows, Index calls) {
    std::vector<Index> origin(rows);
    std::iota(origin.begin(), origin.end(), 0);
    for (Index call = 0; call < calls; ++call) {
        for (std::size_t i = 0; i < pivots.size(); ++i) std::swap(origin[i], origin[pivots[i] - 1]);
    }
    return origin;
}

template <Scalar T>
void laswp(const Case& test, Table& table) {
    Kernel<T> kernel;
    const Dense<T>& a = kernel.y = test.matrix<T>();
    const Index m = a.rows();
    const Index n = a.cols();
    const Index swaps = test.options.block > 0 ? std::min(test.options.block, m) : m;
    const std::vector<Pivot> pivots = random_pivots(swaps, m, Random(test.options.recipe.seed + 1));
    DevicePivots device_pivots(pivots);

    kernel.size = {m, n};
    const std::vector<Index> once = origins(pivots, m, 1);
    for (Index i = 0; i < m; ++i) kernel.elements_moved += once[i] == i ? 0 : 2 * n;

    kernel.tandem = [&](DeviceMatrix<const T>, const T*, DeviceMatrix<T> y) {
        require(api::laswp_gpu<T>(n, y.data, y.ld, 1, swaps, device_pivots.data(), 1, nullptr), "laswp");
    };
    kernel.vendor_name = "cuSOLVER";
    kernel.vendor = [&](DeviceMatrix<const T>, const T*, DeviceMatrix<T> y) {
        cuda().libraries<T>().cusolver().laswp(y, swaps, device_pivots.data());
    };
    kernel.host = [&](Dense<T>& y) {
        lapack::laswp_work<T>(y.layout(), narrow(n), y.data(), narrow(y.ld()), 1, narrow(swaps), pivots.data(), 1);
    };
    kernel.check = [&](const Dense<T>& y, Index calls) {
        const std::vector<Index> origin = origins(pivots, m, calls);
        return exact_ratio(y, [&](Index i, Index j) { return a(origin[i], j); });
    };
    run_kernel(kernel, test, table);
}

const Registration laswp_driver({.name = "laswp",
                                 .summary = "Times and checks row swaps on the device.",
                                 .category = Category::kernel,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(laswp)});

}  // namespace
}  // namespace tandem::programs
