// Operands that exist twice, on the host and on the GPU, so that an operation and its twin can be compared.
//
// Entries are small integers, for which every order of addition is exact, so the results must be equal. Whatever lies
// around and between the entries is NaN, which shows if it is read or written, and each allocation ends with its last
// entry, so that compute-sanitizer sees any access beyond it.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "core/error.hpp"
#include "device/copy.hpp"
#include "device/level3.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"
#include "simulator/reference.hpp"

namespace tandem::test {

using device::Queue;
using Scalars = testing::Types<float, double, std::complex<float>, std::complex<double>>;

// Skips the test if there is no GPU.
class GpuTest : public testing::Test {
protected:
    void SetUp() override;
};

Queue& queue();  // shared by all tests

using DeviceMemory = std::unique_ptr<void, decltype(&device::release)>;
DeviceMemory device_memory(std::size_t bytes);

// Whether the GPU is large enough for a test that takes so much.
bool gpu_holds(double bytes);

struct Shape {
    Index rows;
    Index cols;
};

// Where a matrix lies in its allocation.
struct Placement {
    Index offset = 0;
    Index ld_multiple = 1;  // ld is the least multiple of this that holds a column
    Index ld_excess = 0;    // and then this much more
};

// Packed; 16-byte boundaries at the top of each column; boundaries further down; boundaries that differ by column.
inline constexpr Placement placements[] = {{0, 1, 0}, {0, 4, 4}, {1, 4, 0}, {7, 32, 0}, {1, 2, 1}};

std::ostream& operator<<(std::ostream& stream, Shape shape);
std::ostream& operator<<(std::ostream& stream, Placement placement);

template <Scalar T>
inline const T not_a_number = T(std::numeric_limits<Real<T>>::quiet_NaN());

// The imaginary part is dropped for a real type.
template <Scalar T>
T number(double real, double imaginary) {
    if constexpr (is_complex<T>) {
        return {static_cast<Real<T>>(real), static_cast<Real<T>>(imaginary)};
    } else {
        return static_cast<T>(real);
    }
}

int small_integer();  // from -3 to 4
double fraction();    // from -1 to 1

template <Scalar T>
class Operand {
public:
    explicit Operand(Shape shape, Placement placement = {});

    // Sets each entry to entry(i, j), on both sides.
    template <typename Entry>
    void fill(Entry entry) {
        for (Index j = 0; j < host.cols; ++j) {
            for (Index i = 0; i < host.rows; ++i) host(i, j) = entry(i, j);
        }
        upload();
    }
    void fill_with_fractions();
    void spoil_outside(Part part);  // with NaN

    // Whether the two sides are equal, or differ by at most `tolerance`, in the entries and around them.
    testing::AssertionResult agrees(double tolerance = 0) const;

    // Overwrites the host's side with the GPU's.
    void fetch();

    HostMatrix<T> host;
    DeviceMatrix<T> gpu;

private:
    void upload();
    void download(std::vector<T>& mirror) const;

    Index offset_;
    std::vector<T> mirror_;  // the whole allocation, or if ld is huge its entries alone
    DeviceMemory memory_;
};

// A vector as the one row of a matrix, whose ld is the stride.
template <Scalar T>
struct VectorOperand : Operand<T> {
    explicit VectorOperand(Index size, Index stride = 1)
        : Operand<T>({1, size}, {1, std::abs(stride), 0}),
          host_vector(stride < 0 ? this->host.row(0).reversed() : this->host.row(0)),
          gpu_vector(stride < 0 ? this->gpu.row(0).reversed() : this->gpu.row(0)) {}

    HostVector<T> host_vector;
    DeviceVector<T> gpu_vector;
};

}  // namespace tandem::test

// Declares a suite that runs in all four precisions.
#define TANDEM_GPU_SUITE(Name)      \
    template <typename T>           \
    class Name : public GpuTest {}; \
    TYPED_TEST_SUITE(Name, Scalars, )
