// Tandem among streams, threads and processes.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <latch>
#include <thread>

#include "cuda_driver.hpp"
#include "decompositions.hpp"
#include "jobs.hpp"
#include "support/device_dense.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(HardSurroundings);
using Surroundings = Suite;

// A non-blocking stream. The simulator takes any pointer for one.
class Stream {
public:
    Stream() {
        constexpr unsigned non_blocking = 1;
        if (!on_simulator()) call_driver("cuStreamCreate", &handle_, non_blocking);
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() {
        if (!on_simulator()) {
            EXPECT_EQ(try_driver("cuStreamDestroy_v2", handle_), 0);
        }
    }

    CUstream_st* get() const { return handle_; }

private:
    CUstream_st* handle_ = reinterpret_cast<CUstream_st*>(this);
};

// Work that keeps a GPU busy for some milliseconds. The simulator defers work anyway.
class Ballast {
public:
    void queue(CUstream_st* stream) {
        for (int i = 0; i < (on_simulator() ? 2 : 200); ++i) {
            require(tandem_dtranspose_gpu(order_, order_, a_.data(), order_, a_.data(), order_, stream), "transpose");
        }
    }

    void finish(CUstream_st* stream) {
        double corner = 0;
        require(tandem_dgetmatrix(TANDEM_COL_MAJOR, 1, 1, a_.data(), order_, &corner, 1, stream), "getmatrix");
    }

private:
    Index order_ = on_simulator() ? 16 : 4096;
    DeviceDense<double> a_{order_, order_};
};

TYPED_TEST(HardSurroundings, AGpuCallWaitsForTheCallersStream) {
    using T = TypeParam;
    const Index n = requested_order.value_or(30);
    const auto a = generate<T>(n, n);
    DeviceDense<T> transposed(a);
    require(api::transpose_gpu<T>(n, n, transposed.data(), n, transposed.data(), n, nullptr), "transpose");
    transposed.download();

    Ballast ballast;
    const Stream stream;
    const auto run = [&](auto call) {
        DeviceDense<T> da(generate<T>(n, n, {"zero"}));
        ballast.queue(stream.get());
        require(api::transpose_gpu<T>(n, n, transposed.data(), n, da.data(), n, stream.get()), "transpose");
        EXPECT_EQ(call(da.data()), 0) << tandem_last_error();
        return da.download();
    };
    Lu<T> lu{0, {}, std::vector<Pivot>(n)};
    Qr<T> qr{0, {}, std::vector<T>(n)};
    Eigen<T> eigen{0, {}, std::vector<Real<T>>(n)};
    lu.factors = run([&](T* da) { return api::getrf_gpu<T>(n, n, da, n, lu.pivots.data(), stream.get()); });
    qr.factors = run([&](T* da) { return api::geqrf_gpu<T>(n, n, da, n, qr.tau.data(), stream.get()); });
    run([&](T* da) { return api::syevd_gpu<T>('N', 'L', n, da, n, eigen.values.data(), stream.get()); });
    Svd<T> svd{0, std::vector<Real<T>>(n), {}, {}, {}};
    run([&](T* da) {
        return api::gesdd_gpu<T>('N', n, n, da, n, svd.values.data(), nullptr, 1, nullptr, 1, stream.get());
    });
    EXPECT_TRUE(decomposes(svd, a));
    EXPECT_TRUE(factors(lu, a));
    EXPECT_TRUE(factors(qr, a));
    EXPECT_TRUE(has_spectrum(eigen, a));
}

TYPED_TEST(HardSurroundings, TheSameCallBesideOtherWorkGivesTheSameBits) {
    using T = TypeParam;
    const std::jthread neighbour([](const std::stop_token& stop) {
        Ballast ballast;
        const Stream stream;
        while (!stop.stop_requested()) {
            ballast.queue(stream.get());
            ballast.finish(stream.get());
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    });
    const Index n = requested_order.value_or(45);
    const auto a = generate<T>(n, n);
    std::optional<Setting> block;
    if (!requested_order) block.emplace("TANDEM_BLOCK_SIZE", small_block);
    const auto results = [&] {
        return std::array{getrf(a, pageable).factors, geqrf(a, pageable_rows).factors, syevd('V', 'L', a, on_device).a,
                          svd({'S'}, a, on_device).u};
    };
    const auto first = results();
    for (int again = 0; again < (requested_order ? 1 : 8); ++again) {
        const auto next = results();
        for (std::size_t i = 0; i < next.size(); ++i)
            EXPECT_TRUE(same_bits(next.at(i), first.at(i))) << "routine " << i;
    }
}

TEST_F(Surroundings, EveryPlaceRepeatsItsBits) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const Job& job : jobs_in_all_precisions(29)) {
        for_each_place([&](const Place& place) { EXPECT_EQ(job.run(place).bits, job.run(place).bits) << job.name; });
    }
}

TEST_F(Surroundings, ACallRunsWhereItsMatrixIsAndRestoresTheCurrentDevice) {
    if (!on_simulator()) GTEST_SKIP() << "needs the simulator's second device";
    const auto a = generate<double>(20, 20);
    simulator_controls().select_device(1);
    DeviceDense<double> da(a);
    simulator_controls().select_device(0);

    Lu<double> lu{0, {}, std::vector<Pivot>(20)};
    lu.info = tandem_dgetrf_gpu(20, 20, da.data(), 20, lu.pivots.data(), nullptr);
    EXPECT_EQ(simulator_controls().current_device(), 0);
    lu.factors = da.download();
    EXPECT_TRUE(factors(lu, a));
}

// std::thread cannot set a stack's size.
void on_small_stacks(std::vector<std::function<void()>> bodies) {
    constexpr std::size_t stack_bytes = std::size_t{1} << 20;
    const auto start = [](void* body) -> void* {
        (*static_cast<std::function<void()>*>(body))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    std::vector<pthread_t> threads(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (pthread_create(&threads[i], &attributes, start, &bodies[i]) != 0) std::abort();
    }
    for (const pthread_t thread : threads) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

TEST(Process, ThreadsOnSmallStacksMakeTheFirstCallTogether) {
    in_new_process([] {
        const Setting block("TANDEM_BLOCK_SIZE", 32);
        const std::vector<Job> list = jobs_in_all_precisions(130);
        constexpr std::array thread_places{pageable, pageable_rows, on_device, pinned, host_path_rows};
        std::latch start(thread_places.size());
        std::vector<std::function<void()>> bodies;
        bodies.reserve(thread_places.size());
        for (const Place& place : thread_places) {
            bodies.emplace_back([&] {
                start.arrive_and_wait();
                expect_right(list, place);
            });
        }
        on_small_stacks(bodies);
    });
}

TEST(Process, AChildForkedWhileSettingsChangeCanStillCall) {
    in_new_process([] {
        const auto small_call = [] {
            tandem_set("TANDEM_OFFLOAD", "never");  // takes the lock on the settings
            double a = 2;
            Pivot pivot = 0;
            return tandem_dgetrf(TANDEM_COL_MAJOR, 1, 1, &a, 1, &pivot);
        };
        ASSERT_EQ(small_call(), 0);
        const std::jthread busy([&](const std::stop_token& stop) {
            while (!stop.stop_requested()) tandem_set("TANDEM_LOG", "0");
        });
        for (int children = 0; children < 50; ++children) {
            const pid_t child = fork();
            if (child == 0) {
                alarm(20);
                _exit(small_call());
            }
            int status = -1;
            waitpid(child, &status, 0);
            ASSERT_EQ(status, 0);
        }
    });
}

TEST(Process, AChildOfAProcessThatUsedTheDeviceTakesTheHostPath) {
    in_new_process([] {
        const Setting min_size("TANDEM_MIN_SIZE", 1);
        const Setting block("TANDEM_BLOCK_SIZE", small_block);
        const std::vector<Job> list = jobs_in_all_precisions(40);
        expect_right(list, routed, "device");
        const pid_t child = fork();
        if (child == 0) {
            const bool right = std::all_of(list.begin(), list.end(), [](const Job& job) {
                return job.run(routed_rows).right && tandem_last_path() == std::string("host");
            });
            _exit(right ? EXIT_SUCCESS : EXIT_FAILURE);
        }
        int status = -1;
        EXPECT_EQ(waitpid(child, &status, 0), child);
        EXPECT_EQ(status, 0);
        expect_right(list, routed, "device");
    });
}

TEST(Process, WithoutAGpuHostMatricesStillWork) {
    in_new_process([] {
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
        const Setting backend("TANDEM_BACKEND", "cuda");
        const Setting min_size("TANDEM_MIN_SIZE", 1);
        const std::vector<Job> list = jobs_in_all_precisions(20);
        expect_right(list, routed, "host");
        for (const Job& job : list) {
            const Outcome outcome = job.run(pageable);
            EXPECT_TRUE(outcome.info == TANDEM_ERROR_NO_DEVICE && outcome.untouched) << job.name;
        }
        EXPECT_TRUE(std::string(tandem_query("device")).starts_with("none: "));
        expect_right(list, {"pinned, without a GPU", Route::automatic, Form::host, pinned.storage}, "host");
    });
}

// Its inner calls would reach this program's 32-bit LAPACK.
TEST(Process, AHostLapackOfAnotherWidthThanTheProgramsIsRefused) {
    constexpr const char* wide = "libopenblas64.so.0";
    if (dlopen(wide, RTLD_LAZY) == nullptr) GTEST_SKIP() << dlerror();
    const Setting library("TANDEM_HOST_LAPACK", wide);
    ::testing::internal::CaptureStderr();
    expect_right(jobs<double>(70), host_path);
    EXPECT_NE(::testing::internal::GetCapturedStderr().find("another width"), std::string::npos);
}

bool device_library_loaded() {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        for (const char* name : {"libtandem_cuda", "libtandem_sim", "libcuda", "libcublas"}) {
            if (line.find(name) != std::string::npos) return true;
        }
    }
    return false;
}

// The model gives one core a third of a second for each call, but they end at once, on a zero pivot.
TEST(Process, ThreadsGoOnCallingWhileTheDeviceStartsBesideThem) {
    in_new_process([] {
        setenv("OPENBLAS_NUM_THREADS", "1", 1);
        constexpr Index n = 4000;
        std::vector<double> zeros(n * n);
        const auto call = [&] {
            EXPECT_EQ(tandem_dtrtri(TANDEM_COL_MAJOR, 'L', 'N', n, zeros.data(), n), 1);
            return std::string(tandem_last_path());
        };
        EXPECT_EQ(call(), "host");
        EXPECT_FALSE(device_library_loaded());
        {
            const std::jthread other(call);
            call();
        }
        EXPECT_TRUE(device_library_loaded());
        EXPECT_EQ(call(), "gpu");
    });
}

// testing_* measures the overhead. This bound is wide enough for a busy machine, and catches a thread or a system call.
TEST(Process, SmallCallsCostWhatLapacksDoAndLoadNoDevice) {
    in_new_process([] {
        using Clock = std::chrono::steady_clock;
        constexpr int n = 16;
        const auto a = generate<double>(n, n);
        Dense<double> work(a);
        std::array<Pivot, n> pivots{};
        const auto time = [&](auto getrf_of) {
            std::copy_n(a.data(), n * n, work.data());
            const Clock::time_point begin = Clock::now();
            const int info = getrf_of(TANDEM_COL_MAJOR, n, n, work.data(), n, pivots.data());
            return info == 0 ? Clock::now() - begin : Clock::duration::max();
        };
        Clock::duration ours = std::chrono::hours(1);
        Clock::duration theirs = ours;
        for (int call = 0; call < 5000; ++call) {
            ours = std::min(ours, time(tandem_dgetrf));
            theirs = std::min(theirs, time(LAPACKE_dgetrf_work));
        }
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        EXPECT_LT(ours.count(), (theirs + theirs / 4 + std::chrono::microseconds(1)).count());
#endif
        const std::vector<Job> list = jobs_in_all_precisions(n);
        for (int round = 0; round < 40; ++round) expect_right(list, round % 2 ? routed : routed_rows, "host");
        EXPECT_FALSE(device_library_loaded());
    });
}

}  // namespace
}  // namespace tandem::suites
