// What a test needs to run one stage of a driver, on whichever back end the program is linked with.
// Tests with `Large` in their names are for the GPU alone.
#pragma once

#include <gtest/gtest.h>

#include <limits>
#include <optional>
#include <vector>

#include "device/copy.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"
#include "drivers/common/context.hpp"
#include "drivers/eigen/plan.hpp"
#include "support/dense.hpp"

namespace tandem::stages {

using support::Dense;
using Reals = testing::Types<float, double>;
using Scalars = testing::Types<float, double, std::complex<float>, std::complex<double>>;

// Skips the test if there is no device.
class StageTest : public testing::Test {
protected:
    void SetUp() override;
};

bool on_simulator();

Machine machine_under(const Settings& settings, Precision precision);

// TANDEM_PANEL=gpu, and this TANDEM_BLOCK_SIZE.
Settings with_gpu_panels(std::optional<Index> block_size);

template <Scalar T>
eigen::Plan eigen_plan(Index n, std::optional<Index> block_size = {}) {
    return eigen::plan(machine_under(with_gpu_panels(block_size), precision_of<T>), n);
}

// One call's context. Its device memory lasts as long as it does. Copies go on the urgent queue, and have finished when
// they return.
class Rig {
    Call call_;

public:
    Rig();

    // The elements are left uninitialised. The leading dimension is rows + padding.
    template <typename T>
    DeviceMatrix<T> matrix(Index rows, Index cols, Index padding = 0) {
        const Index ld = std::max<Index>(rows + padding, 1);
        return {context.workspace.device_vector<T>(ld * cols).data, rows, cols, ld};
    }

    // A square matrix full of NaN.
    template <std::floating_point R>
    DeviceMatrix<R> spoiled(Index n, Index padding) {
        const DeviceMatrix<R> a = matrix<R>(n, n, padding);
        const DeviceVector<R> nans = upload(std::vector<R>(n, std::numeric_limits<R>::quiet_NaN()));
        device::copy(context.urgent, Op::none, as_column(nans), a.columns({0, 1}));
        for (Index done = 1; done < n; done *= 2) {
            const Index more = std::min(done, n - done);
            device::copy(context.urgent, Op::none, a.columns({0, more}), a.columns({done, done + more}));
        }
        return a;
    }

    // The matrix is column-major.
    template <Scalar T>
    DeviceMatrix<T> upload(const Dense<T>& a, Index padding = 0) {
        const DeviceMatrix<T> copy = matrix<T>(a.rows(), a.cols(), padding);
        device::upload(context.urgent, a.stored(), copy);
        context.urgent.synchronize();
        return copy;
    }

    template <typename T>
    DeviceVector<T> upload(const std::vector<T>& x) {
        const DeviceVector<T> copy = context.workspace.device_vector<T>(std::ssize(x));
        device::upload(context.urgent, HostVector<const T>{x.data(), copy.size}, copy);
        context.urgent.synchronize();
        return copy;
    }

    template <typename T>
    auto download(DeviceMatrix<T> a) {
        Dense<std::remove_const_t<T>> copy(a.rows, a.cols);
        device::download(context.urgent, a, copy.stored());
        context.urgent.synchronize();
        return copy;
    }

    // The stride is 1.
    template <typename T>
    auto download(DeviceVector<T> x) {
        using Element = std::remove_const_t<T>;
        std::vector<Element> copy(x.size);
        device::download(context.urgent, x, HostVector<Element>{copy.data(), x.size});
        context.urgent.synchronize();
        return copy;
    }

    Context context;
};

}  // namespace tandem::stages

// Declares a suite that runs for each of the types, Reals or Scalars.
#define TANDEM_STAGE_SUITE(Name, Types) \
    template <typename T>               \
    class Name : public StageTest {};   \
    TYPED_TEST_SUITE(Name, Types, )
