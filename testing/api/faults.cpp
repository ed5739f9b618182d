// Scarce memory, failing devices and missing waits.
#include <iostream>

#include "host_memory.hpp"
#include "jobs.hpp"
#include "support/device_dense.hpp"

namespace tandem::suites {
namespace {

using simulator::Counters;
using simulator::Faults;

using Scarcity = Suite;
using Resources = SimulatorSuite;
using MissingWaits = SimulatorSuite;

Counters counters() { return simulator_controls().counters(); }
void arrange(const Faults& faults) { simulator_controls().arrange(faults); }

void expect_host_path_or_error(const std::vector<Job>& list) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    expect_right(list, routed, "host");
    for (const Job& job : list) {
        const Outcome outcome = job.run(pageable_rows);
        EXPECT_EQ(outcome.info, TANDEM_ERROR_DEVICE_MEMORY) << job.name;
        EXPECT_TRUE(outcome.untouched) << job.name;
    }
}

TEST_F(Scarcity, BeyondTheDeviceCapAutoTakesTheHostPath) {
    const Setting cap("TANDEM_GPU_MEMORY", "512");
    expect_host_path_or_error(jobs_in_all_precisions(40));
    EXPECT_NE(std::string(tandem_last_error()).find("TANDEM_GPU_MEMORY"), std::string::npos) << tandem_last_error();
}

TEST_F(Scarcity, PinnedMemoryStaysWithinItsCap) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    for (const Index bytes : {0, 4096}) {
        const Setting cap("TANDEM_PINNED_MEMORY", bytes);
        for (const Job& job : jobs_in_all_precisions(40)) {
            expect_right({job}, bytes == 0 ? pageable : pageable_rows, "device");
            EXPECT_LE(tandem_last_statistic("pinned_bytes"), bytes) << job.name;
        }
    }
}

TEST_F(Scarcity, LuAndQrNeedTheMatrixAndAFewPanels) {
    constexpr Index n = 600;
    constexpr Index block_size = 16;
    constexpr double matrix_bytes = n * n * sizeof(double);
    const Setting block("TANDEM_BLOCK_SIZE", block_size);
    const auto a = generate<double>(n, n);
    EXPECT_TRUE(factors(getrf(a, pageable_rows), a));
    EXPECT_LT(tandem_last_statistic("device_bytes"), 1.5 * matrix_bytes);
    EXPECT_GE(tandem_last_statistic("device_bytes"), matrix_bytes);
    EXPECT_TRUE(factors(geqrf(a, on_device), a));
    EXPECT_LT(tandem_last_statistic("device_bytes"), 0.5 * matrix_bytes);
}

TEST_F(Resources, AFullDevice) {
    tandem_release_memory();
    arrange({.device_bytes = 1000});
    expect_host_path_or_error(jobs_in_all_precisions(40));
}

TEST_F(Resources, OrdinaryMemoryServesWhenNothingCanBePinned) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    tandem_release_memory();
    arrange({.refuse_pinning = true});
    const std::vector<Job> list = jobs_in_all_precisions(30);
    for_each_place([&](const Place& place) { expect_right(list, place); });
    EXPECT_EQ(counters().pinned_bytes, 0U);
}

TEST_F(Resources, OutliveCallsUntilTheyAreReleased) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    const std::vector<Job> list = jobs<double>(30);
    expect_right(list, pageable_rows);
    arrange({});
    expect_right(list, pageable_rows);
    EXPECT_EQ(counters().allocations + counters().pinned_allocations, 0);
    EXPECT_EQ(tandem_release_memory(), 0);
    EXPECT_EQ(counters().device_bytes + counters().pinned_bytes, 0U);
}

TEST_F(Resources, OrdinaryMemoryIsStagedThroughPinnedMemory) {
    const Setting block("TANDEM_BLOCK_SIZE", small_block);
    DeviceDense<double>(generate<double>(30, 20, {}, by_rows)).download();
    EXPECT_EQ(counters().uploaded_bytes, sizeof(double) * 30 * 20);
    EXPECT_EQ(counters().downloaded_bytes, sizeof(double) * 30 * 20);
    EXPECT_EQ(counters().pageable_bytes, 0U);
}

TEST_F(Resources, TheCallersPinnedMemoryIsCopiedDirectly) {
    const auto a = generate<double>(30, 20, {}, pinned.storage);
    tandem_release_memory();
    arrange({});
    const DeviceDense<double> da(a);
    EXPECT_EQ(counters().pinned_allocations, 0);
    EXPECT_EQ(counters().uploaded_bytes, sizeof(double) * 30 * 20);
}

// A way through the drivers besides the panels' place, which the entry sets.
struct Path {
    const char* name;
    Index block_size;
    const char* stages;
    const char* cpu_share;
    std::vector<std::string> stems;  // one of which is in the name of each routine that has this path; $ ends a name
    Index slab_size = 1000;

    bool serves(const Job& job) const {
        return std::ranges::any_of(stems,
                                   [&](const auto& stem) { return (job.name + "$").find(stem) != std::string::npos; });
    }
};

// Tries the ordinals of a fault in turn, on each routine, from a cold start. The failures' messages are swallowed.
class Failures : public SimulatorSuite, public ::testing::WithParamInterface<Path> {
protected:
    void sweep(std::int64_t Faults::*fault, std::int64_t Counters::*count, const Place& place,
               const std::function<void(const Outcome&)>& judge) {
        for (const Job& job : every_job(10)) {
            const std::int64_t total = attempt(job, place, {}).second.*count;
            EXPECT_GT(total, 0) << job.name;
            if (!GetParam().serves(job)) continue;
            const std::int64_t stride = exhaustive ? 1 : ceil_div(total, sampled_ordinals);
            for (std::int64_t ordinal = total; ordinal > 0 && !HasFailure(); ordinal -= stride) {
                SCOPED_TRACE(job.name + ", " + place.name + ", ordinal " + std::to_string(ordinal));
                Faults faults;
                faults.*fault = ordinal;
                judge(attempt(job, place, faults).first);
            }
            arrange({});
            expect_right({job}, place, place.route == Route::host ? "host" : "device");
        }
    }

private:
    static constexpr std::int64_t sampled_ordinals = 40;

    // A fault may also strike the calls that choose a route, or take a _gpu routine's arguments there and back.
    static Outcome run(const Job& job, const Place& place) try { return job.run(place); } catch (const Error& error) {
        if (place.route == Route::automatic) throw;
        return {error.code(), ::testing::AssertionFailure() << error.what(), true, 0};
    }

    static std::pair<Outcome, Counters> attempt(const Job& job, const Place& place, const Faults& faults) {
        arrange({});
        tandem_release_memory();
        EXPECT_EQ(counters().device_bytes + counters().pinned_bytes, 0U) << "a leak";
        arrange(faults);
        ::testing::internal::CaptureStderr();
        const Outcome outcome = run(job, place);
        const std::string printed = ::testing::internal::GetCapturedStderr();
        if (outcome.info < 0 && !outcome.untouched && place.form == Form::host) {
            EXPECT_NE(printed.find("had begun to overwrite the matrix"), std::string::npos) << printed;
        }
        EXPECT_EQ(counters().violations, 0) << counters().first_violation;
        EXPECT_EQ(counters().pending_operations, 0U);
        return {outcome, counters()};
    }

    const Setting block_{"TANDEM_BLOCK_SIZE", GetParam().block_size};
    const Setting min_size_{"TANDEM_MIN_SIZE", 1};
    const Setting threads_{"TANDEM_THREADS", 2};
    const Setting stages_{"TANDEM_EIG_STAGES", GetParam().stages};
    const Setting share_{"TANDEM_CPU_SHARE", GetParam().cpu_share};
    const Setting slab_{"TANDEM_SLAB_SIZE", GetParam().slab_size};
};

std::ostream& operator<<(std::ostream& stream, const Path& path) { return stream << path.name; }

INSTANTIATE_TEST_SUITE_P(
    , Failures,
    ::testing::Values(Path{"plain", 4, "1", "0", {""}}, Path{"sliced_upload", 2, "1", "0", {"getrf", "geqrf"}},
                      Path{"out_of_core", 2, "1", "0", {"getrf", "gesv$", "posv", "geqr", "gels$"}, 4},
                      Path{"two_stages", 4, "2", "0", {"syev", "gv"}},
                      Path{"cpu_share", 4, "1", "0.5", {"geqrf", "gels$", "gesvd"}}),
    ::testing::PrintToStringParamName());

void expect_right_answer(const Outcome& outcome) { EXPECT_TRUE(outcome.right); }

// A failure after the first write may be reported, but none may be hidden or leave a wrong answer.
void expect_right_answer_unless_written(const Outcome& outcome) {
    if (outcome.info != TANDEM_ERROR_DEVICE_FAILED || outcome.untouched) expect_right_answer(outcome);
}

void expect_device_failed(const Outcome& outcome) { EXPECT_EQ(outcome.info, TANDEM_ERROR_DEVICE_FAILED); }

TEST_P(Failures, OfAnyAllocationEndInTheRightAnswerUnderAuto) {
    for (const Place& place : {routed, routed_rows}) {
        sweep(&Faults::failing_allocation, &Counters::allocations, place, expect_right_answer);
    }
}

TEST_P(Failures, OfAnyAllocationAreNamedUnderAlwaysAndTouchNothing) {
    for (const Place& place : {pageable_rows, all_on_device}) {
        sweep(&Faults::failing_allocation, &Counters::allocations, place, [](const Outcome& outcome) {
            if (outcome.info != TANDEM_ERROR_DEVICE_MEMORY || !outcome.untouched) expect_right_answer(outcome);
        });
    }
}

// The host path needs memory too, and cannot take over before the settings are read.
TEST_P(Failures, OfAnyHostAllocationOrThreadEndInTheRightAnswerOrTouchNothing) {
    const ScarceHostMemory scarce;
    for (const Place& place : {routed, routed_rows, host_path, host_path_rows}) {
        sweep(&Faults::failing_host_allocation, &Counters::host_allocations, place, [](const Outcome& outcome) {
            const bool excused = outcome.untouched && counters().allocations == 0;
            if (outcome.info != TANDEM_ERROR_HOST_MEMORY || !excused) expect_right_answer(outcome);
        });
    }
}

TEST_P(Failures, OfHostMemoryBeyondTheReserveInviteARetryOnlyIfNothingWasWritten) {
    const ScarceHostMemory scarce;
    sweep(&Faults::host_shortage, &Counters::host_allocations, routed, [](const Outcome& outcome) {
        const int excuse = outcome.untouched ? TANDEM_ERROR_HOST_MEMORY : TANDEM_ERROR_DEVICE_FAILED;
        if (outcome.info != excuse) expect_right_answer(outcome);
    });
}

TEST_P(Failures, OfAnyHostAllocationInAGpuCallEndInTheRightAnswerOrTouchNothing) {
    const ScarceHostMemory scarce;
    sweep(&Faults::failing_host_allocation, &Counters::host_allocations, all_on_device, [](const Outcome& outcome) {
        if (outcome.info != TANDEM_ERROR_HOST_MEMORY || !outcome.untouched) expect_right_answer(outcome);
    });
}

TEST_P(Failures, OfAnyPinnedAllocationGoUnnoticed) {
    sweep(&Faults::failing_pinned_allocation, &Counters::pinned_allocations, pageable, expect_right_answer);
}

TEST_P(Failures, OfAnyOperationBeforeTheFirstWriteEndInTheRightAnswerUnderAuto) {
    sweep(&Faults::failing_operation, &Counters::operations, routed, expect_right_answer_unless_written);
}

TEST_P(Failures, OfAnyOperationAreNamedUnderAlways) {
    for (const Place& place : {pageable_rows, pinned, all_on_device}) {
        sweep(&Faults::failing_operation, &Counters::operations, place, expect_device_failed);
    }
}

TEST_P(Failures, OfTheWholeDeviceNeverLeaveAWrongAnswerWithInfoZero) {
    sweep(&Faults::fatal_operation, &Counters::operations, routed_rows, expect_right_answer_unless_written);
}

TEST_F(Resources, PinnedMemoryIsNotLostForWantOfItsRecord) {
    const ScarceHostMemory scarce;
    const std::size_t before = counters().pinned_bytes;
    void* memory = nullptr;
    for (std::int64_t ordinal = 1; memory == nullptr; ++ordinal) {
        ASSERT_EQ(counters().pinned_bytes, before);
        arrange({.failing_host_allocation = ordinal});
        const int code = tandem_malloc_pinned(&memory, 100);
        ASSERT_EQ(code, memory != nullptr ? 0 : TANDEM_ERROR_HOST_MEMORY);
    }
    EXPECT_EQ(tandem_free_pinned(memory), 0);
}

TEST_F(Resources, AfterTheDeviceIsLostAutoGoesStraightToTheHost) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const std::vector<Job> list = jobs<double>(10);
    arrange({.fatal_operation = 1});
    expect_right({list.front()}, routed, "host");

    const Setting log("TANDEM_LOG", 1);
    for (const Job& job : list) {
        ::testing::internal::CaptureStderr();
        expect_right({job}, routed_rows, "host");
        EXPECT_NE(::testing::internal::GetCapturedStderr().find("reason=device-lost"), std::string::npos) << job.name;
        EXPECT_EQ(job.run(pageable).info, TANDEM_ERROR_DEVICE_FAILED) << job.name;
    }
}

TEST_F(Resources, AfterOneRefusedOperationAutoKeepsTheDevice) {
    const Setting min_size("TANDEM_MIN_SIZE", 1);
    const std::vector<Job> list = jobs<double>(10);
    arrange({.failing_operation = 1});
    expect_right({list.front()}, routed, "host");
    expect_right(list, routed, "device");
}

// Runs a real driver once for each of its waits, without that wait. Some are implied by others, or by the host's own
// waiting, and then the answer must not change. Any other must be caught as a race.
void expect_missing_waits_caught(const char* routine, const Place& place) {
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    const std::vector<Job> list = every_job(22);
    const Job& job = *std::ranges::find(list, routine, &Job::name);
    arrange({});
    const std::size_t bits = job.run(place).bits;
    const std::int64_t waits = counters().waits;

    std::int64_t caught = 0;
    for (std::int64_t wait = 1; wait <= waits; ++wait) {
        arrange({.dropped_wait = wait});
        ::testing::internal::CaptureStderr();
        const Outcome outcome = job.run(place);
        ::testing::internal::GetCapturedStderr();
        if (outcome.info == TANDEM_ERROR_INTERNAL) {
            EXPECT_TRUE(counters().first_violation.starts_with("a wait is missing")) << counters().first_violation;
            ++caught;
        } else {
            EXPECT_TRUE(outcome.right && outcome.bits == bits) << "wait " << wait << " was missed";
        }
    }
    arrange({});
    std::cout << routine << ", " << place.name << ": " << caught << " of " << waits
              << " dropped waits were races; the rest changed nothing\n";
    EXPECT_GT(caught, 0);
}

TEST_F(MissingWaits, AreCaughtInTheLookAheadLu) {
    for (const Place& place : {on_device, pageable}) expect_missing_waits_caught("dgetrf", place);
}

TEST_F(MissingWaits, AreCaughtInTheLookAheadCholesky) {
    for (const Place& place : {on_device, pageable}) expect_missing_waits_caught("dposv", place);
}

TEST_F(MissingWaits, AreCaughtInTheQrIteration) { expect_missing_waits_caught("dgees", on_device); }

TEST_F(MissingWaits, AreCaughtInTheLookAheadQr) {
    for (const Place& place : {on_device, pageable}) expect_missing_waits_caught("dgeqrf", place);
}

}  // namespace
}  // namespace tandem::suites
