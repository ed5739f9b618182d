// The simulator usually runs work as late as it may. Here it runs it at random moments, and the answer must not change.
#include <deque>

#include "jobs.hpp"
#include "support/random.hpp"

namespace tandem::suites {
namespace {

// A seed's choices. The settings that it draws last as long as it does.
class Trial {
public:
    explicit Trial(std::uint64_t seed) : seed_(seed), random_(seed) {
        set("TANDEM_BLOCK_SIZE", std::to_string(from(1, 20)));
        set("TANDEM_THREADS", std::to_string(from(1, 4)));
        set("TANDEM_PANEL", one_of({"cpu", "gpu"}));
        set("TANDEM_EIG_STAGES", one_of({"1", "2"}));
        set("TANDEM_CPU_SHARE", one_of({"0", "0.3", "1"}));
        set("TANDEM_PINNED_MEMORY", one_of({"1G", "1G", "8K", "0"}));
        set("TANDEM_PHASES", one_of({"0", "0", "0", "1"}));
        set("TANDEM_SLAB_SIZE", one_of({"1000", "1000", "5", "13"}));
        place_ = one_of({pageable, pageable_rows, pinned, pinned_rows, on_device, all_on_device});
        place_.storage.padding = from(0, 5);
        description_ += place_.name;
    }

    Index from(Index least, Index most) {
        return least + static_cast<Index>(random_.bits(++draws_) % static_cast<std::uint64_t>(most - least + 1));
    }

    // Returns how many operations ran early.
    std::int64_t check(const Job& job) const {
        SCOPED_TRACE(job.name + ", seed " + std::to_string(seed_) + ": " + description_);
        simulator_controls().arrange({});
        const Outcome late = job.run(place_);
        simulator_controls().arrange({.schedule_seed = seed_});
        const Outcome early = job.run(place_);
        const simulator::Counters counters = simulator_controls().counters();
        EXPECT_TRUE(late.right);
        EXPECT_TRUE(early.right);
        EXPECT_EQ(early.bits, late.bits);
        EXPECT_EQ(counters.violations, 0) << counters.first_violation;
        EXPECT_EQ(counters.pending_operations, 0U);
        return counters.early_operations;
    }

private:
    template <typename Choice>
    Choice one_of(std::initializer_list<Choice> choices) {
        return choices.begin()[from(0, std::ssize(choices) - 1)];
    }

    void set(const char* name, const std::string& value) {
        settings_.emplace_back(name, value);
        description_ += std::string(name) + "=" + value + ", ";
    }

    std::uint64_t seed_;
    Random random_;
    Index draws_ = 0;
    std::deque<Setting> settings_;
    Place place_{};
    std::string description_;
};

// LU and QR of a matrix that need not be square.
template <Scalar T>
std::vector<Job> oblong_jobs(Index m, Index n) {
    const auto a = generate<T>(m, n);
    const auto judge = [a](const auto& result) {
        return Outcome{result.info, factors(result, a), false, fingerprint(result.factors)};
    };
    const std::string shape = " " + std::to_string(m) + " x " + std::to_string(n);
    return {{"getrf" + shape, [=](const Place& place) { return judge(getrf(a, place)); }},
            {"geqrf" + shape, [=](const Place& place) { return judge(geqrf(a, place)); }}};
}

class Schedules : public SimulatorSuite {
protected:
    static void try_seeds(const std::function<std::vector<Job>(Trial&)>& draw_jobs) {
        const std::uint64_t seeds = exhaustive ? 400 : 16;
        std::int64_t early_operations = 0;
        for (std::uint64_t seed = 1; seed <= seeds && !HasFailure(); ++seed) {
            Trial trial(seed);
            for (const Job& job : draw_jobs(trial)) early_operations += trial.check(job);
        }
        EXPECT_GT(early_operations, 0);
    }
};

TEST_F(Schedules, ChangeNoBitOfAnyRoutine) {
    constexpr std::array lists{jobs<float>, every_job, jobs<std::complex<float>>, jobs<std::complex<double>>};
    try_seeds([&](Trial& trial) {
        const auto list = lists.at(trial.from(0, std::ssize(lists) - 1));
        return list(trial.from(4, 40));
    });
}

TEST_F(Schedules, ChangeNoBitOfAnSvd) {
    try_seeds([](Trial& trial) {
        const Index n = trial.from(4, 50);
        return trial.from(0, 1) == 0 ? svd_jobs<float>(n) : svd_jobs<std::complex<double>>(n);
    });
}

TEST_F(Schedules, ChangeNoBitOfOblongFactors) {
    try_seeds([](Trial& trial) {
        const Index m = trial.from(1, 70);
        const Index n = trial.from(1, 70);
        return trial.from(0, 1) == 0 ? oblong_jobs<double>(m, n) : oblong_jobs<std::complex<float>>(m, n);
    });
}

}  // namespace
}  // namespace tandem::suites
