// The simulator's own tests, through src/device. testing/api drops waits from the real drivers.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>
#include <set>
#include <thread>
#include <vector>

#include "controls.hpp"
#include "core/error.hpp"
#include "device/copy.hpp"
#include "device/level3.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"
#include "region.hpp"

namespace tandem::simulator {
namespace {

using device::Queue;

constexpr Index order = 8;
constexpr std::size_t matrix_bytes = order * order * sizeof(double);

const Controls& controls() { return *tandem_simulator_controls(); }

template <typename Action>
::testing::AssertionResult fails(int code, const std::string& words, Action action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.code() == code && std::string(error.what()).find(words) != std::string::npos) {
            return ::testing::AssertionSuccess();
        }
        return ::testing::AssertionFailure() << error.code() << ": " << error.what();
    }
    return ::testing::AssertionFailure() << "nothing was thrown";
}

template <typename Action>
::testing::AssertionResult races(Action action) {
    return fails(TANDEM_ERROR_INTERNAL, "a wait is missing", action);
}

class Simulator : public ::testing::Test {
protected:
    using Owner = std::unique_ptr<void, void (*)(void*)>;

    Simulator() { controls().arrange({}); }

    ~Simulator() override {
        controls().arrange({});
        for (Queue* queue : {&first, &second, &third}) queue->synchronize();
    }

    DeviceMatrix<double> new_matrix() {
        owners.emplace_back(device::allocate(matrix_bytes), device::release);
        return {static_cast<double*>(owners.back().get()), order, order, order};
    }

    static HostMatrix<double> view(std::vector<double>& values) { return {values.data(), order, order, order}; }
    static void touch(Queue& queue, DeviceMatrix<double> square) { device::transpose_in_place(queue, square); }

    std::vector<double> ones = std::vector<double>(order * order, 1);
    std::vector<double> result = std::vector<double>(order * order, 0);
    std::vector<Owner> owners;
    DeviceMatrix<double> a = new_matrix();
    DeviceMatrix<double> b = new_matrix();
    Queue first{Queue::Role::bulk};
    Queue second{Queue::Role::urgent};
    Queue third{Queue::Role::copy};
};

TEST_F(Simulator, CatchesAMissingWait) {
    device::upload(first, view(ones), a);
    EXPECT_TRUE(races([&] { device::download(second, a, view(result)); }));
    EXPECT_EQ(controls().counters().violations, 1);

    second.wait_for(first);
    device::download(second, a, view(result));
    second.synchronize();
    EXPECT_EQ(result, ones);
}

TEST_F(Simulator, CatchesADroppedWait) {
    controls().arrange({.dropped_wait = 1});
    touch(first, a);
    second.wait_for(first);
    EXPECT_TRUE(races([&] { touch(second, a); }));
}

TEST_F(Simulator, CatchesAWriteThatOvertakesAReadButLetsReadsShare) {
    device::copy(first, Op::none, a, b);
    device::download(second, a, view(result));
    EXPECT_TRUE(races([&] { device::upload(third, view(ones), a); }));
}

TEST_F(Simulator, CatchesRacesOnTheHostSideOfCopies) {
    device::download(first, a, view(result));
    EXPECT_TRUE(races([&] { device::upload(second, view(result), b); }));
}

TEST_F(Simulator, OrdersWorkThroughAThirdQueueAndThroughTheHost) {
    touch(first, a);
    second.wait_for(first);
    third.wait_for(second);
    touch(third, a);
    std::thread([&] { third.synchronize(); }).join();
    touch(first, a);
    EXPECT_EQ(controls().counters().violations, 0);
}

TEST_F(Simulator, AnEventCoversOnlyEarlierWork) {
    touch(first, a);
    const device::Event event = first.record();
    touch(first, b);
    second.wait_for(event);
    touch(second, a);
    EXPECT_TRUE(races([&] { touch(second, b); }));
}

TEST_F(Simulator, RunsOnlyWhatAWaitNeeds) {
    device::upload(first, view(ones), a);
    const device::Event uploaded = first.record();
    device::download(first, a, view(result));
    touch(second, b);
    uploaded.synchronize();
    EXPECT_EQ(controls().counters().pending_operations, 2U);
    EXPECT_EQ(result[0], 0);
    first.synchronize();
    EXPECT_EQ(controls().counters().pending_operations, 1U);
    EXPECT_EQ(result, ones);
}

TEST_F(Simulator, KeepsABorrowedStreamBetweenItsQueues) {
    {
        Queue borrowed(nullptr);
        touch(borrowed, a);
    }
    Queue same(nullptr);
    Queue other(reinterpret_cast<CUstream_st*>(this));
    touch(same, a);
    EXPECT_TRUE(races([&] { touch(other, a); }));
    same.synchronize();
}

TEST_F(Simulator, ReleasingMemoryRunsTheWorkThatUsesIt) {
    touch(first, a);
    touch(second, b);
    owners.pop_back();
    EXPECT_EQ(controls().counters().pending_operations, 1U);
    EXPECT_TRUE(fails(TANDEM_ERROR_INTERNAL, "not in live device memory", [&] { touch(second, b); }));
}

TEST_F(Simulator, FreshMemoryHoldsNan) {
    const Owner pinned(device::allocate_pinned(matrix_bytes), device::release_pinned);
    EXPECT_TRUE(std::isnan(static_cast<const float*>(pinned.get())[order]));
    device::download(first, a, view(result));
    first.synchronize();
    EXPECT_TRUE(std::isnan(result.back()));
}

TEST_F(Simulator, TheHostCannotReadDeviceMemory) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_DEATH(result[0] = *static_cast<volatile double*>(a.data), "");
}

TEST_F(Simulator, RefusesWhatADeviceWould) {
    const auto refuses = [](const char* words, auto action) { return fails(TANDEM_ERROR_INTERNAL, words, action); };
    EXPECT_TRUE(refuses("past the end", [&] { touch(first, a({1, order + 1}, a.all_cols())); }));
    EXPECT_TRUE(refuses("not in live device memory", [&] { touch(first, {ones.data(), 1, 1, 1}); }));
    EXPECT_TRUE(refuses("do not match", [&] { device::copy(first, Op::none, a.corner(2, 3), b.corner(3, 2)); }));
    EXPECT_TRUE(refuses("overlaps an input", [&] { device::copy(first, Op::transpose, a, a); }));
    EXPECT_TRUE(refuses("queue for copies", [&] { device::scale_hermitian(third, 2.0, a); }));
    Queue borrowed(nullptr);
    EXPECT_TRUE(refuses("borrowed", [&] { device::gemm(borrowed, Op::none, Op::none, 1, a, a, 0, b); }));
}

TEST_F(Simulator, ChecksOnlyTheRowsThatSwapsTouch) {
    const DeviceMatrix<double> endless = a.corner(1000, order);
    const DeviceVector<Pivot> pivots{reinterpret_cast<Pivot*>(b.data), 1};
    const auto swap_with = [&](Pivot row) {
        device::upload<Pivot>(first, {&row, 1}, pivots);
        device::swap_rows(first, endless, 0, pivots);
        first.synchronize();
    };
    swap_with(order);
    EXPECT_TRUE(fails(TANDEM_ERROR_INTERNAL, "outside the allocation", [&] { swap_with(order + 1); }));
}

TEST_F(Simulator, FailsAllocationsOnRequest) {
    const auto allocates = [] { return Owner(device::allocate(matrix_bytes), device::release) != nullptr; };
    const auto pins = [] { return Owner(device::allocate_pinned(1), device::release_pinned) != nullptr; };
    controls().arrange({.failing_allocation = 2, .failing_pinned_allocation = 1});
    EXPECT_EQ((std::array{allocates(), allocates(), allocates(), pins(), pins()}),
              (std::array{true, false, true, false, true}));
    controls().arrange({.refuse_pinning = true, .device_bytes = 3 * matrix_bytes});
    EXPECT_EQ((std::array{pins(), pins(), allocates()}), (std::array{false, false, true}));
    new_matrix();
    EXPECT_FALSE(allocates());
}

TEST_F(Simulator, AFailedOperationNeverRuns) {
    controls().arrange({.failing_operation = 2});
    device::upload(first, view(ones), a);
    EXPECT_TRUE(fails(TANDEM_ERROR_DEVICE_FAILED, "as arranged", [&] { device::download(first, a, view(result)); }));
    first.synchronize();
    EXPECT_EQ(result[0], 0);
}

TEST_F(Simulator, ALostDeviceDropsItsWorkAndStaysLost) {
    controls().arrange({.fatal_operation = 1});
    touch(first, b);
    device::download(second, a, view(result));
    EXPECT_TRUE(fails(TANDEM_ERROR_DEVICE_FAILED, "lost", [&] { first.synchronize(); }));
    EXPECT_TRUE(fails(TANDEM_ERROR_DEVICE_FAILED, "lost", [&] { second.synchronize(); }));
    EXPECT_EQ(controls().counters().pending_operations, 0U);
    EXPECT_EQ(result[0], 0);
}

std::set<Address> bytes_of(const Region& region) {
    std::set<Address> bytes;
    for (Index j = 0; j < region.cols; ++j) {
        for (Index i = 0; i < region.rows; ++i) {
            const std::array inside{true, i >= j, i > j, i <= j};
            if (!inside.at(static_cast<std::size_t>(region.shape))) continue;
            const Address element = region.begin + j * region.pitch + i * region.element_bytes;
            for (Index byte = 0; byte < region.element_bytes; ++byte) bytes.insert(element + byte);
        }
    }
    return bytes;
}

TEST(Regions, OverlapExactlyWhenTheyShareAByte) {
    std::mt19937 random(1);
    const auto draw = [&](Index count) { return static_cast<Index>(random() % count); };
    const auto draw_region = [&] {
        return Region{draw(40), 1 + draw(2), 1 + draw(4), 1 + draw(5), 8 + draw(2), static_cast<Shape>(draw(4))};
    };
    for (int trial = 0; trial < 20000; ++trial) {
        const Region a = draw_region();
        const Region b = draw_region();
        std::set<Address> all = bytes_of(a);
        std::set<Address> shared = bytes_of(b);
        all.merge(shared);
        ASSERT_EQ(overlap(a, b), !shared.empty()) << "trial " << trial;
    }
}

}  // namespace
}  // namespace tandem::simulator
