#include <cuda_runtime_api.h>

#include <thread>

#include "operand.hpp"

namespace tandem::test {
namespace {

using device::MemoryKind;
using Runtime = GpuTest;
using Stream = std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)>;

Stream new_stream() {
    cudaStream_t stream = nullptr;
    EXPECT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    return {stream, cudaStreamDestroy};
}

// y += A x for an A so wide that the kernel needs scratch.
struct WideProduct {
    Operand<double> a{{8, 20000}};
    VectorOperand<double> x{20000};
    VectorOperand<double> y{8};

    void run_on(Queue& chosen) const { device::gemv(chosen, Op::none, 1, a.gpu, x.gpu_vector, 1, y.gpu_vector); }

    testing::AssertionResult ran(int times) const {
        reference::gemv(Op::none, times, a.host, x.host_vector, 1, y.host_vector);
        return y.agrees();
    }
};

TEST_F(Runtime, DescribesTheDevice) {
    const device::Attributes found = device::attributes(device::current_device());
    EXPECT_FALSE(found.name.empty());
    EXPECT_GT(found.memory_bytes, 0U);
    EXPECT_GT(found.fp64_flops, 0);
    EXPECT_GE(found.fp32_flops, found.fp64_flops);
}

TEST_F(Runtime, TellsKindsOfMemoryApart) {
    const int ordinary = 0;
    const DeviceMemory on_device = device_memory(1000);
    const std::unique_ptr<void, decltype(&device::release_pinned)> pinned(device::allocate_pinned(1000),
                                                                          device::release_pinned);
    EXPECT_EQ(device::locate(&ordinary).kind, MemoryKind::ordinary);
    EXPECT_EQ(device::locate(nullptr).kind, MemoryKind::ordinary);
    EXPECT_EQ(device::locate(pinned.get()).kind, MemoryKind::pinned);
    EXPECT_EQ(device::locate(static_cast<char*>(on_device.get()) + 999).kind, MemoryKind::device);
}

TEST_F(Runtime, LargeAllocationsFailAndLeaveNoErrorBehind) {
    EXPECT_EQ(device::allocate(std::size_t{1} << 46), nullptr);
    EXPECT_THROW(device::select_device(1 << 20), Error);
    const WideProduct product;
    product.run_on(queue());
    EXPECT_TRUE(product.ran(1));
}

TEST_F(Runtime, RefusesAPointerThatSplitsAnElement) {
    const Operand<double> a({4, 4});
    DeviceMatrix<double> shifted = a.gpu.corner(2, 2);
    shifted.data = reinterpret_cast<double*>(reinterpret_cast<char*>(shifted.data) + 4);
    EXPECT_THROW(device::transpose_in_place(queue(), shifted), Error);
    EXPECT_TRUE(a.agrees());
}

TEST_F(Runtime, EventsOrderTwoQueues) {
    const WideProduct product;
    Queue other(Queue::Role::bulk);
    other.wait_for(device::Event());
    for (int round = 0; round < 20; ++round) {
        product.run_on(other);
        queue().wait_for(other);
        product.run_on(queue());
        other.wait_for(queue());
    }
    other.record().synchronize();
    EXPECT_TRUE(product.ran(40));
}

TEST_F(Runtime, CopiesLargeNumbersOfTinyStrips) {
    const Operand<float> source({1, 3000000}, {0, 3, 0});
    const Operand<float> target({1, 3000000}, {1, 2, 0});
    const Operand<float> back({1, 3000000});
    device::copy_between<float>(queue(), DeviceMatrix<const float>(source.gpu), target.gpu);
    device::download<float>(queue(), target.gpu, back.host);
    device::upload<float>(queue(), source.host, back.gpu);
    queue().synchronize();
    reference::copy(Op::none, source.host, target.host);
    EXPECT_TRUE(target.agrees());
    EXPECT_TRUE(back.agrees());
}

// More streams than keep their scratch, while another thread keeps taking it away.
TEST_F(Runtime, ManyThreadsAndStreamsKeepTheirScratchApart) {
    constexpr int repeats = 10;
    const std::vector<WideProduct> products(40);
    for (const bool releasing : {false, true}) {
        std::vector<std::jthread> threads;
        threads.reserve(products.size());
        for (const WideProduct& product : products) {
            threads.emplace_back([&product] {
                const Stream stream = new_stream();
                Queue borrowed(stream.get());
                for (int repeat = 0; repeat < repeats; ++repeat) product.run_on(borrowed);
                borrowed.synchronize();
            });
            if (releasing) device::release_scratch();
        }
    }
    for (const WideProduct& product : products) EXPECT_TRUE(product.ran(2 * repeats));
    device::release_scratch();
}

TEST_F(Runtime, ThreadsMayShareAStream) {
    const Operand<double> a({300, 300});
    const VectorOperand<double> x(300);
    const VectorOperand<double> y(300);
    const auto work = [&] {
        Queue borrowed(cudaStreamLegacy);
        for (Index n = 10; n <= 300; n += 10) {
            device::hemv(borrowed, Part::lower, 1, a.gpu.corner(n, n), x.gpu_vector.first(n), 1, y.gpu_vector.first(n));
        }
        borrowed.synchronize();
    };
    {
        const std::jthread first(work);
        const std::jthread second(work);
    }
    for (Index n = 10; n <= 300; n += 10) {
        reference::hemv(Part::lower, 2, a.host.corner(n, n), x.host_vector.first(n), 1, y.host_vector.first(n));
    }
    EXPECT_TRUE(y.agrees());
}

TEST_F(Runtime, KernelsCanBeCapturedInAGraph) {
    const WideProduct product;
    const Stream stream = new_stream();
    Queue borrowed(stream.get());
    cudaGraph_t graph = nullptr;
    ASSERT_EQ(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal), cudaSuccess);
    product.run_on(borrowed);
    ASSERT_EQ(cudaStreamEndCapture(stream.get(), &graph), cudaSuccess);
    device::release_scratch();

    cudaGraphExec_t executable = nullptr;
    ASSERT_EQ(cudaGraphInstantiate(&executable, graph, 0), cudaSuccess);
    for (int launch = 0; launch < 3; ++launch) EXPECT_EQ(cudaGraphLaunch(executable, stream.get()), cudaSuccess);
    borrowed.synchronize();
    EXPECT_TRUE(product.ran(3));
    EXPECT_EQ(cudaGraphExecDestroy(executable), cudaSuccess);
    EXPECT_EQ(cudaGraphDestroy(graph), cudaSuccess);
}

}  // namespace
}  // namespace tandem::test
