// Tandem in a program that uses CUDA too, and resets it, captures graphs, or runs long kernels.
#include <thread>

#include "cuda_driver.hpp"
#include "jobs.hpp"

namespace tandem::suites {
namespace {

using GuestOnSimulator = SimulatorSuite;

void expect_no_violation() {
    if (!on_simulator()) return;
    const simulator::Counters counters = simulator_controls().counters();
    EXPECT_EQ(counters.violations, 0) << counters.first_violation;
}

void reset_device() {
    if (on_simulator()) return simulator_controls().reset_device();
    call_driver("cuDevicePrimaryCtxReset_v2", 0);
}

// On a GPU, LU's panel is then too tall for a cluster of the size that needs no attribute.
Job tall_lu() {
    const auto a = std::make_shared<const Dense<double>>(generate<double>(on_simulator() ? 50 : 8000, 32));
    return {"tall dgetrf", [a](const Place& place) {
                const Lu<double> lu = getrf(*a, place);
                return Outcome{lu.info, factors(lu, *a), false, 0};
            }};
}

TEST(Guest, CallsGoOnAfterTheProgramResetsTheDevice) {
    in_new_process([] {
        const Setting block("TANDEM_BLOCK_SIZE", on_simulator() ? small_block : 64);
        std::vector<Job> list = every_job(on_simulator() ? 20 : 150);
        list.push_back(tall_lu());
        for (const Place& place : {pageable, pageable_rows, on_device, pinned}) {
            expect_right(list, place, "device");
            reset_device();
        }
        EXPECT_EQ(tandem_release_memory(), 0);
        std::jthread([&] { expect_right(list, pageable, "device"); }).join();
        expect_no_violation();
    });
}

TEST_F(GuestOnSimulator, AResetOfOneDeviceLeavesWhatIsKeptForAnother) {
    const std::vector<Job> list{jobs<double>(20).front()};
    tandem_release_memory();
    for (const int device : {0, 1}) {
        simulator_controls().select_device(device);
        expect_right(list, pageable, "device");
    }
    simulator_controls().reset_device();
    expect_right(list, pageable, "device");

    simulator_controls().select_device(0);
    simulator_controls().arrange({});
    expect_right(list, pageable, "device");
    EXPECT_EQ(simulator_controls().counters().allocations, 0);
    EXPECT_EQ(tandem_release_memory(), 0);
    EXPECT_EQ(simulator_controls().counters().device_bytes + simulator_controls().counters().pinned_bytes, 0U);
}

TEST_F(GuestOnSimulator, AResetBringsALostDeviceBack) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const std::vector<Job> list{jobs<double>(20).front()};
    simulator_controls().arrange({.fatal_operation = 1});
    for (int call = 0; call < 2; ++call) expect_right(list, routed, "host");
    simulator_controls().reset_device();
    expect_right(list, routed, "device");
}

// The program may exit, or reset the device, as soon as it has the result.
TEST_F(GuestOnSimulator, NoCopyThreadHoldsAnEventAfterTheCall) {
    const Setting offload("TANDEM_OFFLOAD", "always");
    const Setting block("TANDEM_BLOCK_SIZE", 2);
    for (int call = 0; call < 2000; ++call) {
        std::array<double, 4> a{2, 1, 1, 2};
        ASSERT_EQ(tandem_dpotrf(TANDEM_COL_MAJOR, 'L', 2, a.data(), 2), 0);
        ASSERT_EQ(simulator_controls().counters().events, 0) << "after call " << call;
    }
}

// In CUDA's strictest mode, and on a stream that the default stream would wait for.
void while_capturing(const std::function<void()>& body) {
    if (on_simulator()) {
        simulator_controls().arrange({.capturing = true});
        body();
        return expect_no_violation();
    }
    constexpr int global_mode = 0;
    void* stream = nullptr;
    void* word = nullptr;
    void* graph = nullptr;
    std::size_t nodes = 0;
    start_driver();
    call_driver("cuStreamCreate", &stream, 0U);
    call_driver("cuMemAlloc_v2", &word, sizeof(int));
    call_driver("cuStreamBeginCapture_v2", stream, global_mode);
    call_driver("cuMemsetD32Async", word, 0U, std::size_t{1}, stream);
    body();
    int mode = global_mode;
    call_driver("cuThreadExchangeStreamCaptureMode", &mode);
    EXPECT_EQ(mode, global_mode) << "the thread's mode has changed";
    ASSERT_EQ(try_driver("cuStreamEndCapture", stream, &graph), 0);
    call_driver("cuGraphGetNodes", graph, nullptr, &nodes);
    EXPECT_EQ(nodes, 1U);
}

// They start Tandem, allocate, release what a cap has no room for, and go out of core.
void make_all_kinds_of_host_calls() {
    const Setting block("TANDEM_BLOCK_SIZE", on_simulator() ? small_block : 64);
    const Index n = on_simulator() ? 20 : 150;
    const std::vector<Job> list = every_job(n);
    for (const Place& place : {pageable, pageable_rows}) expect_right(list, place, "device");
    const Setting cap("TANDEM_GPU_MEMORY", "4M");
    const Setting pinned_cap("TANDEM_PINNED_MEMORY", "1M");
    const Setting slabs("TANDEM_SLAB_SIZE", n / 2);
    expect_right({jobs<double>(2 * n).front()}, pageable, "device");
}

TEST(Guest, HostMatricesLeaveTheThreadsCaptureIntact) {
    in_new_process([] { while_capturing(make_all_kinds_of_host_calls); });
}

TEST(Guest, HostMatricesLeaveAnotherThreadsCaptureIntact) {
    in_new_process([] { while_capturing([] { std::jthread(make_all_kinds_of_host_calls).join(); }); });
}

TEST_F(GuestOnSimulator, TheCheckAfterAFailureLeavesACaptureIntact) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const std::vector<Job> list{jobs<double>(20).front()};
    simulator_controls().arrange({.failing_operation = 1, .capturing = true});
    expect_right(list, routed, "host");
    expect_right(list, routed, "device");
}

// A kernel of the program's, which runs until it is told to stop, or for ten seconds.
class LongKernel {
public:
    LongKernel() {
        const char* const code = R"(.version 7.0
            .target sm_75
            .address_size 64
            .visible .entry spin(.param .u64 flag) {
                .reg .u64 address, end, now;
                .reg .u32 stop;
                .reg .pred again;
                ld.param.u64 address, [flag];
                mov.u64 end, %globaltimer;
                add.u64 end, end, 10000000000;
            poll:
                ld.volatile.u32 stop, [address];
                mov.u64 now, %globaltimer;
                setp.eq.u32 again, stop, 0;
                setp.lt.and.u64 again, now, end, again;
                @again bra poll;
            })";
        void* module = nullptr;
        void* kernel = nullptr;
        call_driver("cuModuleLoadData", &module, code);
        call_driver("cuModuleGetFunction", &kernel, module, "spin");
        call_driver("cuMemAllocHost_v2", &stop_, sizeof(int));
        *stop_ = 0;
        void* argument = &stop_;
        call_driver("cuLaunchKernel", kernel, 1U, 1U, 1U, 1U, 1U, 1U, 0U, nullptr, &argument, nullptr);
    }
    LongKernel(const LongKernel&) = delete;
    LongKernel& operator=(const LongKernel&) = delete;
    ~LongKernel() {
        *stop_ = 1;
        EXPECT_EQ(try_driver("cuCtxSynchronize"), 0);
    }

    static bool is_running() {
        constexpr int not_ready = 600;
        return try_driver("cuStreamQuery", nullptr) == not_ready;
    }

private:
    volatile int* stop_ = nullptr;
};

void* bound_context() {
    void* context = nullptr;
    call_driver("cuCtxGetCurrent", &context);
    return context;
}

void expect_right_lu(Index n) {
    const auto a = generate<double>(n, n);
    EXPECT_TRUE(factors(getrf(a, pageable), a));
}

// New sizes load new kernels and allocate, and the cap makes the pool release memory.
TEST(Guest, HostMatricesDoNotWaitForTheProgramsKernel) {
    if (on_simulator()) GTEST_SKIP() << "needs a GPU";
    in_new_process([] {
        expect_right_lu(1000);
        start_driver();
        void* const programs = bound_context();
        tandem_release_memory();  // of the program's context
        expect_right_lu(1000);
        const LongKernel kernel;
        const Setting cap("TANDEM_GPU_MEMORY", "200M");
        for (const Index n : {1100, 2001, 3000, 4500}) {
            expect_right_lu(n);
            ASSERT_TRUE(LongKernel::is_running()) << n;
        }
        EXPECT_EQ(bound_context(), programs);
    });
}

// A context that stayed would be taken for the program's, and cost it a second one.
TEST(Guest, AProgramWithoutCudaIsLeftWithNoContextOnItsThread) {
    if (on_simulator()) GTEST_SKIP() << "needs a GPU";
    in_new_process([] {
        EXPECT_STRNE(tandem_query("device"), "");
        EXPECT_EQ(bound_context(), nullptr) << "after the start";
        for (const Place& place : {pageable, pinned}) {
            expect_right(jobs<double>(50), place, "device");
            EXPECT_EQ(bound_context(), nullptr) << place.name;
        }
        EXPECT_EQ(tandem_release_memory(), 0);
        EXPECT_EQ(bound_context(), nullptr);
    });
}

}  // namespace
}  // namespace tandem::suites
