#include "operand.hpp"

#include <string>

namespace tandem::test {
namespace {

// Gaps beyond this are not mirrored on the host.
constexpr Index largest_mirrored_gap = 1 << 16;

std::minstd_rand& generator() {
    thread_local std::minstd_rand engine;
    return engine;
}

std::optional<std::string> reason_for_no_gpu() {
    try {
        device::start(nullptr);
        return std::nullopt;
    } catch (const Error& error) {
        if (error.code() != TANDEM_ERROR_NO_DEVICE) throw;
        return error.what();
    }
}

Index extent(Shape shape, Index ld) {
    return shape.rows == 0 || shape.cols == 0 ? 0 : (shape.cols - 1) * ld + shape.rows;
}

template <Scalar T>
bool is_nan(T x) {
    return std::isnan(std::real(x)) || std::isnan(std::imag(x));
}

}  // namespace

void GpuTest::SetUp() {
    static const std::optional<std::string> reason = reason_for_no_gpu();
    if (reason) GTEST_SKIP() << "skipped, since there is no GPU: " << *reason;
    generator().seed();
}

Queue& queue() {
    static Queue shared(Queue::Role::urgent);
    return shared;
}

DeviceMemory device_memory(std::size_t bytes) {
    DeviceMemory memory(device::allocate(bytes), device::release);
    if (!memory) throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the GPU is too full for this test");
    return memory;
}

bool gpu_holds(double bytes) {
    return 1.5 * bytes < static_cast<double>(device::attributes(device::current_device()).memory_bytes);
}

std::ostream& operator<<(std::ostream& stream, Shape shape) { return stream << shape.rows << " x " << shape.cols; }

std::ostream& operator<<(std::ostream& stream, Placement placement) {
    return stream << " at offset " << placement.offset << ", ld " << placement.ld_multiple << "k + "
                  << placement.ld_excess << ' ';
}

int small_integer() { return static_cast<int>(generator()() >> 8U & 7U) - 3; }

double fraction() { return std::uniform_real_distribution(-1.0, 1.0)(generator()); }

template <Scalar T>
Operand<T>::Operand(Shape shape, Placement placement) : offset_(placement.offset), memory_(nullptr, device::release) {
    const Index height = std::max<Index>(shape.rows, 1);
    const Index ld = round_up(height, placement.ld_multiple) + placement.ld_excess;
    const Index host_ld = ld - height > largest_mirrored_gap ? height : ld;
    mirror_.assign(offset_ + extent(shape, host_ld), not_a_number<T>);
    memory_ = device_memory(std::max<Index>(offset_ + extent(shape, ld), 1) * sizeof(T));
    host = {mirror_.data() + offset_, shape.rows, shape.cols, host_ld};
    gpu = {static_cast<T*>(memory_.get()) + offset_, shape.rows, shape.cols, ld};
    fill([](Index, Index) { return number<T>(small_integer(), small_integer()); });
}

template <Scalar T>
void Operand<T>::fill_with_fractions() {
    fill([](Index, Index) { return number<T>(fraction(), fraction()); });
}

template <Scalar T>
void Operand<T>::spoil_outside(Part part) {
    fill([&](Index i, Index j) {
        const Range rows = reference::rows_in(part, host.rows, j);
        return i >= rows.begin && i < rows.end ? host(i, j) : not_a_number<T>;
    });
}

template <Scalar T>
void Operand<T>::upload() {
    if (host.ld == gpu.ld) {
        const auto size = static_cast<Index>(mirror_.size());
        device::upload<T>(queue(), {mirror_.data(), size}, DeviceVector<T>{gpu.data - offset_, size});
    } else {
        device::upload<T>(queue(), host, gpu);
    }
    queue().synchronize();
}

template <Scalar T>
void Operand<T>::download(std::vector<T>& mirror) const {
    if (host.ld == gpu.ld) {
        const auto size = static_cast<Index>(mirror.size());
        device::download<T>(queue(), {gpu.data - offset_, size}, HostVector<T>{mirror.data(), size});
    } else {
        device::download<T>(queue(), gpu, HostMatrix<T>{mirror.data() + offset_, host.rows, host.cols, host.ld});
    }
    queue().synchronize();
}

template <Scalar T>
void Operand<T>::fetch() {
    download(mirror_);
}

template <Scalar T>
testing::AssertionResult Operand<T>::agrees(double tolerance) const {
    std::vector<T> found(mirror_.size(), not_a_number<T>);
    download(found);
    for (std::size_t k = 0; k < found.size(); ++k) {
        const T expected = mirror_[k];
        if (found[k] == expected || (is_nan(found[k]) && is_nan(expected))) continue;
        if (std::abs(found[k] - expected) <= tolerance) continue;
        const Index place = static_cast<Index>(k) - offset_;
        return testing::AssertionFailure() << "(" << place % host.ld << ", " << place / host.ld << ") is " << found[k]
                                           << " on the GPU and " << expected << " on the host";
    }
    return testing::AssertionSuccess();
}

#define TANDEM_INSTANTIATE(T) template class Operand<T>;
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::test
