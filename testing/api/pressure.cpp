// Tandem on a GPU that it shares: with other allocations, threads, processes, and with code that breaks the device.
// These tests measure the whole GPU, or fill it, so they run alone. On the simulator they are smaller.
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <latch>
#include <thread>

#include "cuda_driver.hpp"
#include "jobs.hpp"
#include "support/random.hpp"

namespace tandem::suites {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

using Pressure = Suite;

// Another's allocations, which leave the device no room at first, and then a little more at each step.
class Hoard {
public:
    Hoard() {
        if (on_simulator()) {
            simulator_controls().arrange({.device_bytes = 0});
            return;
        }
        start_driver();
        take(gpu_memory().unused - std::min(gpu_memory().unused, 1024 * mebibyte));
        while (take(step)) continue;
    }
    Hoard(const Hoard&) = delete;
    Hoard& operator=(const Hoard&) = delete;
    ~Hoard() {
        for (void* block : blocks_) EXPECT_EQ(try_driver("cuMemFree_v2", block), 0);
    }

    void yield() {
        yielded_ += on_simulator() ? 4096 : step;
        if (on_simulator()) return simulator_controls().arrange({.device_bytes = yielded_});
        if (blocks_.empty()) throw std::runtime_error("the whole GPU is not enough");
        call_driver("cuMemFree_v2", blocks_.back());
        blocks_.pop_back();
    }

    std::size_t yielded() const { return yielded_; }

private:
    static constexpr std::size_t step = 4 * mebibyte;

    bool take(std::size_t bytes) {
        void* block = nullptr;
        if (try_driver("cuMemAlloc_v2", &block, bytes) != 0) return false;
        blocks_.push_back(block);
        return true;
    }

    std::vector<void*> blocks_;
    std::size_t yielded_ = 0;
};

// In a new process CUDA has yet to load each kernel, and needs memory for that too.
TEST(PressureAtFirst, EachRoutineIsRightFromAFullGpuUntilItJustFits) {
    in_new_process([] {
        const Setting min_size("TANDEM_MIN_SIZE", 1);
        const Setting block("TANDEM_BLOCK_SIZE", on_simulator() ? small_block : 32);
        const std::vector<Job> list = every_job(on_simulator() ? 30 : 140);
        Hoard hoard;
        for (const Job& job : list) {
            for (;; hoard.yield()) {
                ASSERT_TRUE(job.run(routed).right) << job.name << " with " << hoard.yielded() << " bytes free";
                if (tandem_last_path() != std::string("host")) break;
            }
        }
        EXPECT_GT(hoard.yielded(), 0U);
    });
}

// The pools could serve the second call, but CUDA might not find room for a kernel that it needs late.
TEST_F(Pressure, AGpuThatFilledSinceTheLastCallIsLeftAlone) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const std::vector<Job> list{jobs<double>(30).front()};
    expect_right(list, routed, "device");
    const Hoard hoard;
    expect_right(list, routed, "host");
}

std::vector<Job> crowd_jobs() { return every_job(on_simulator() ? 24 : 600); }

constexpr std::array crowd_places{pageable, pageable_rows, pinned, all_on_device};

// Each member starts at another routine, so that different kernels meet.
std::vector<std::size_t> bits_of(const std::vector<Job>& list, std::size_t member) {
    std::vector<std::size_t> bits(list.size());
    for (std::size_t turn = 0; turn < list.size(); ++turn) {
        const std::size_t which = (2 * member + turn) % list.size();
        const Outcome outcome = list[which].run(crowd_places.at(member % crowd_places.size()));
        EXPECT_TRUE(outcome.right) << list[which].name;
        bits[which] = outcome.bits;
    }
    return bits;
}

TEST_F(Pressure, EightThreadsAtOnceGetTheBitsOfOneAlone) {
    constexpr std::size_t count = 8;
    const Setting block("TANDEM_BLOCK_SIZE", on_simulator() ? small_block : 128);
    const std::vector<Job> list = crowd_jobs();
    for (const char* stages : {"1", "2"}) {
        const Setting chosen("TANDEM_EIG_STAGES", stages);
        std::array<std::vector<std::size_t>, crowd_places.size()> alone;
        for (std::size_t member = 0; member < alone.size(); ++member) alone.at(member) = bits_of(list, member);

        std::latch start(count);
        std::array<std::jthread, count> threads;
        for (std::size_t member = 0; member < count; ++member) {
            threads.at(member) = std::jthread([&, member] {
                start.arrive_and_wait();
                EXPECT_EQ(bits_of(list, member), alone.at(member % alone.size())) << "thread " << member;
            });
        }
    }
}

// A child that is forked before CUDA starts can start it for itself. It leaves with a pipe's worth of hashes.
class Child {
public:
    explicit Child(const std::function<std::vector<std::size_t>()>& body) {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) == 0) id_ = fork();
        if (id_ < 0) throw std::runtime_error("cannot start a process");
        if (id_ == 0) {
            const std::vector<std::size_t> words = body();
            _exit(write(ends[1], words.data(), words.size() * sizeof(std::size_t)) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
        }
        close(ends[1]);
        output_ = ends[0];
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        int status = -1;
        waitpid(id_, &status, 0);
        EXPECT_EQ(status, 0);
        close(output_);
    }

    std::vector<std::size_t> result() const {
        std::vector<std::size_t> words;
        for (std::size_t word = 0; read(output_, &word, sizeof word) == sizeof word;) words.push_back(word);
        return words;
    }

private:
    pid_t id_ = -1;
    int output_ = -1;
};

// The parent checks the answers that have these bits.
TEST(PressureAtFirst, FourProcessesAtOnceGetTheBitsOfOneAlone) {
    in_new_process([] {
        const Setting block("TANDEM_BLOCK_SIZE", on_simulator() ? small_block : 128);
        const std::vector<Job> list = crowd_jobs();
        std::array<std::vector<std::size_t>, crowd_places.size()> together;
        {
            std::array<std::optional<Child>, together.size()> children;
            for (std::size_t i = 0; i < children.size(); ++i) {
                children.at(i).emplace([&] {
                    tandem_set("TANDEM_EIG_STAGES", i % 2 == 0 ? "1" : "2");
                    return bits_of(list, i);
                });
            }
            for (std::size_t i = 0; i < children.size(); ++i) together.at(i) = children.at(i)->result();
        }
        for (std::size_t i = 0; i < together.size(); ++i) {
            const Setting stages("TANDEM_EIG_STAGES", i % 2 == 0 ? "1" : "2");
            EXPECT_EQ(together.at(i), bits_of(list, i)) << "process " << i;
        }
    });
}

// In bytes. Pinned memory is resident, and the simulator also counts it.
struct Footprint {
    static Footprint now() {
        Footprint footprint;
        const struct mallinfo2 heap = mallinfo2();
        footprint.heap = static_cast<Index>(heap.uordblks + heap.hblkhd);
        Index pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        footprint.resident = pages * sysconf(_SC_PAGESIZE);
        if (on_simulator()) {
            const simulator::Counters counters = simulator_controls().counters();
            footprint.device = static_cast<Index>(counters.device_bytes + counters.pinned_bytes);
        } else {
            footprint.device = static_cast<Index>(gpu_memory().total - gpu_memory().unused);
        }
        return footprint;
    }

    Index heap = 0;
    Index resident = 0;
    Index device = 0;
};

// The first rounds fill the pools and load the kernels.
TEST_F(Pressure, MemoryStaysFlatOverManyMixedCalls) {
    const int calls = on_simulator() ? 1000 : 10000;
    if (!on_simulator()) start_driver();
    const Setting block("TANDEM_BLOCK_SIZE", 16);
    std::vector<Job> list = jobs_in_all_precisions(on_simulator() ? 9 : 24);
    for (Job& job : every_job(on_simulator() ? 18 : 40)) list.push_back(std::move(job));
    for_each_place([&](const Place& place) { expect_right(list, place); });

    const Footprint before = Footprint::now();
    const Random random(1);
    for (int call = 0; call < calls; ++call) {
        const Job& job = list[random.bits(call, 0) % list.size()];
        ASSERT_TRUE(job.run(places.at(random.bits(call, 1) % places.size())).right) << job.name;
    }
    const Footprint after = Footprint::now();
    std::cout << "Growth in bytes over " << calls << " calls: heap " << after.heap - before.heap << ", resident "
              << after.resident - before.resident << ", device " << after.device - before.device << '\n';
    EXPECT_EQ(after.device, before.device);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    EXPECT_LT(after.heap - before.heap, 32 * calls);  // the least that malloc hands out
    EXPECT_LT(after.resident - before.resident, 4 * Index{mebibyte});
#endif
}

// A call on the GPU takes more than the bound of docs/reference/promises.md here, and keeps less.
TEST_F(Pressure, WhatACallKeepsOfTheGpuIsBounded) {
    if (on_simulator()) GTEST_SKIP() << "needs a GPU";
    start_driver();
    expect_right(jobs<double>(300), pageable);
    tandem_release_memory();
    const GpuMemory before = gpu_memory();
    const std::size_t pooled = before.total / 16;
    const std::size_t queues_and_code = 256 * mebibyte;

    constexpr Index cols = 16;
    Dense<double> a(static_cast<Index>((pooled + 2 * queues_and_code) / cols / sizeof(double)), cols);
    a.fill(0);
    std::vector<double> tau(cols);
    const Setting offload("TANDEM_OFFLOAD", "always");
    ASSERT_EQ(tandem_dorgqr(TANDEM_COL_MAJOR, a.rows(), cols, cols, a.data(), a.ld(), tau.data()), 0);
    EXPECT_EQ(a(cols - 1, cols - 1), 1);
    EXPECT_GT(tandem_last_statistic("device_bytes"), pooled + queues_and_code);
    EXPECT_LE(before.unused - gpu_memory().unused, pooled + queues_and_code);
    tandem_release_memory();
    EXPECT_LE(before.unused - std::min(before.unused, gpu_memory().unused), 32 * mebibyte);
}

// Like any fault in a kernel, a trap makes CUDA refuse all further work in this process.
void run_a_kernel_that_traps() {
    const char* const code = ".version 7.0\n.target sm_75\n.address_size 64\n.visible .entry stop() { trap; }\n";
    start_driver();
    void* module = nullptr;
    void* kernel = nullptr;
    call_driver("cuModuleLoadData", &module, code);
    call_driver("cuModuleGetFunction", &kernel, module, "stop");
    call_driver("cuLaunchKernel", kernel, 1U, 1U, 1U, 1U, 1U, 1U, 0U, nullptr, nullptr, nullptr);
    EXPECT_NE(try_driver("cuCtxSynchronize"), 0);
}

TEST(PressureAtFirst, AfterTheProgramsOwnKernelFailsAutoGoesToTheHost) {
    if (on_simulator()) GTEST_SKIP() << "needs a GPU";
    in_new_process([] {
        const Setting min_size("TANDEM_MIN_SIZE", 1);
        const std::vector<Job> list = every_job(40);
        expect_right(list, routed, "device");
        run_a_kernel_that_traps();
        expect_right({list.front()}, routed, "host");

        const Setting log("TANDEM_LOG", 1);
        for (const Job& job : list) {
            ::testing::internal::CaptureStderr();
            expect_right({job}, routed_rows, "host");
            EXPECT_NE(::testing::internal::GetCapturedStderr().find("reason=device-lost"), std::string::npos);
            const Outcome forced = job.run(pageable);
            EXPECT_TRUE(forced.info == TANDEM_ERROR_DEVICE_FAILED && forced.untouched) << job.name;
        }
        EXPECT_EQ(tandem_release_memory(), 0);
    });
}

}  // namespace
}  // namespace tandem::suites
