// Times and checks a kernel beside its peers.
#pragma once

#include <atomic>
#include <bit>
#include <limits>

#include "programs/device.hpp"
#include "programs/routine.hpp"
#include "support/api.hpp"
#include "support/checks.hpp"
#include "support/device_dense.hpp"
#include "support/parallel.hpp"
#include "support/tiles.hpp"

namespace tandem::programs {

// A kernel reads a and x, either of which may be empty, and writes y.
template <Scalar T>
struct Kernel {
    using Launch = std::function<void(DeviceMatrix<const T> a, const T* x, DeviceMatrix<T> y)>;

    Size size{};
    support::Dense<T> a;
    support::Dense<T> x;
    support::Dense<T> y;  // as it is before the first call
    Index elements_moved = 0;

    Launch tandem;
    Launch vendor;
    std::string vendor_name = "cuBLAS";
    std::function<void(support::Dense<T>& y)> host;
    std::string host_name = "LAPACK";

    // The test ratio of y after that many calls. The count is odd, so that a kernel which undoes itself cannot pass by
    // doing nothing.
    std::function<double(const support::Dense<T>& y, Index calls)> check;
};

template <Scalar T>
void run_kernel(const Kernel<T>& kernel, const Case& test, Table& table);

// An output that fails its check unless it is overwritten.
template <Scalar T>
support::Dense<T> poisoned(Index rows, Index cols) {
    support::Dense<T> y(rows, cols);
    y.fill(std::numeric_limits<Real<T>>::quiet_NaN());
    return y;
}

// The test ratio of a kernel that only moves data: 0 if y(i, j) has the bits of expected(i, j) throughout, else
// infinity.
template <Scalar T, typename Expected>
double exact_ratio(const support::Dense<T>& y, Expected expected) {
    std::atomic<bool> same = true;
    support::parallel_for(y.cols(), y.rows(), [&](Range columns) {
        support::for_each_in_tiles({0, y.rows()}, columns, [&](Index i, Index j) {
            using Bytes = std::array<std::byte, sizeof(T)>;
            if (std::bit_cast<Bytes>(y(i, j)) != std::bit_cast<Bytes>(expected(i, j))) same = false;
        });
    });
    return same ? 0 : std::numeric_limits<double>::infinity();
}

}  // namespace tandem::programs
