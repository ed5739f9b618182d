// libtandem_blas against the host's BLAS. testing/integration/cluster has other projects' suites, and what needs a
// preload.
#include "support/blas.hpp"

#include <vector>

#include "dispatch/entries.hpp"
#include "harness.hpp"
#include "host_memory.hpp"

namespace tandem::suites {
namespace {

using simulator::Counters;
using simulator::Faults;

// One call's routine, letters and sizes. The rank updates have m = n, and the triangular routines no k.
struct Form {
    const Symbol* routine;
    char trans = 'N';
    char trans_b = 'N';
    char uplo = 'L';
    char side = 'L';
    char diag = 'N';
    int m = 0;
    int n = 0;
    int k = 0;

    bool triangular() const { return routine == &symbols::trsm || routine == &symbols::trmm; }
    bool hermitian() const { return routine == &symbols::herk || routine == &symbols::her2k; }
    bool update() const { return routine != &symbols::gemm && !triangular(); }
    bool outside_triangle(Index i, Index j) const { return uplo == 'L' ? i < j : i > j; }

    Form sized(int rows, int cols, int depth) const {
        return {routine, trans, trans_b, uplo, side, diag, update() ? cols : rows, cols, depth};
    }
};

std::vector<Form> every_form(bool complex) {
    std::vector<Form> forms;
    for (const char trans : {'N', 'T', 'C'}) {
        for (const char trans_b : {'N', 'T', 'C'}) forms.push_back({&symbols::gemm, trans, trans_b});
        for (const char uplo : {'L', 'U'}) {
            for (const char* letters : {"LN", "LU", "RN", "RU"}) {
                for (const Symbol* routine : {&symbols::trsm, &symbols::trmm})
                    forms.push_back({routine, trans, 'N', uplo, letters[0], letters[1]});
            }
            for (const Symbol* routine : {&symbols::syrk, &symbols::syr2k, &symbols::herk, &symbols::her2k}) {
                const Form form{routine, trans, 'N', uplo};
                if (complex ? trans != (form.hermitian() ? 'T' : 'C') : !form.hermitian()) forms.push_back(form);
            }
        }
    }
    return forms;
}

enum class Outcome { done, for_host, failed };

// Random operands, with NaN wherever BLAS must not look.
template <Scalar T>
class Trial {
public:
    Trial(const Form& form, T alpha, T beta) : form_(form), alpha_(alpha), beta_(beta) {
        const auto [routine, trans, trans_b, uplo, side, diag, m, n, k] = form;
        const auto random = [](char op, Index rows, Index cols, std::uint64_t seed) {
            return generate<T>(op == 'N' ? rows : cols, op == 'N' ? cols : rows, {.seed = seed}, by_columns);
        };
        const Index order = side == 'L' ? m : n;
        a_ = form.triangular() ? random('N', order, order, 1) : random(trans, m, k, 1);
        b_ = form.update() ? random(trans, n, k, 2) : random(trans_b, k, n, 2);
        input_ = random('N', m, n, 3);
        if (form.hermitian()) beta_ = std::real(beta);
        if (routine == &symbols::herk) alpha_ = std::real(alpha);

        const T nan = Limits<T>::quiet_NaN();
        for (Index j = 0; j < order && form.triangular(); ++j) {
            for (Index i = 0; i < order; ++i) a_(i, j) = form.outside_triangle(i, j) ? nan : a_(i, j) / Real<T>(order);
            a_(j, j) = diag == 'U' ? nan : a_(j, j) + T(2);
        }
        if (beta == T(0) && !form.triangular()) input_.fill(nan);
        for (Index j = 0; j < n && form.update(); ++j) {
            for (Index i = 0; i < n; ++i) input_(i, j) = form.outside_triangle(i, j) ? nan : input_(i, j);
        }
        const Setting host("TANDEM_OFFLOAD", "never");
        expected_ = run();
    }

    const Dense<T>& input() const { return input_; }
    std::string name() const { return form_.routine->name(precision_of<T>); }

    void call(Dense<T>& c) const {
        with_arguments(c, [&](auto... addresses) { call_blas(entry_, addresses...); });
    }

    // A complex number's real part comes first, so the same address serves for a real scalar.
    void with_arguments(Dense<T>& c, auto function) const {
        const auto& [routine, trans, trans_b, uplo, side, diag, m, n, k] = form_;
        const std::array ld{static_cast<int>(a_.ld()), static_cast<int>(b_.ld()), static_cast<int>(c.ld())};
        const T* a = a_.data();
        const T* b = b_.data();
        if (routine == &symbols::gemm) {
            function(&trans, &trans_b, &m, &n, &k, &alpha_, a, &ld[0], b, &ld[1], &beta_, c.data(), &ld[2]);
        } else if (form_.triangular()) {
            function(&side, &uplo, &trans, &diag, &m, &n, &alpha_, a, &ld[0], c.data(), &ld[2]);
        } else if (routine == &symbols::syrk || routine == &symbols::herk) {
            function(&uplo, &trans, &n, &k, &alpha_, a, &ld[0], &beta_, c.data(), &ld[2]);
        } else {
            function(&uplo, &trans, &n, &k, &alpha_, a, &ld[0], b, &ld[1], &beta_, c.data(), &ld[2]);
        }
    }

    Dense<T> run() const {
        Dense<T> c = input_;
        call(c);
        return c;
    }

    // The way in that lies behind the exports, which end the process where this says that it failed.
    Outcome offer(Dense<T>& c) const {
        using dispatch::DropIn;
        static const dispatch::PrivateEntries& entries = *tandem_private_entries(tandem_query("version"));
        const host::CallSite site{false, {}, nullptr};
        const std::function<int()> displaced = [] { return 0; };
        DropIn drop_in{site, &displaced};
        const ScarceHostMemory scarce;
        with_arguments(c, [&](auto... addresses) {
            const std::array<const void*, sizeof...(addresses)> list{addresses...};
            entries.routines[form_.routine->index][precision_index<T>]({{}, nullptr, &drop_in}, list);
        });
        if (drop_in.stage == DropIn::Stage::committed) return Outcome::failed;
        return drop_in.stage == DropIn::Stage::served ? Outcome::done : Outcome::for_host;
    }

    // The entries are about 1, and a sum of them about the square root of their number.
    ::testing::AssertionResult right(const Dense<T>& c) const {
        const double terms = form_.triangular() ? std::sqrt(a_.rows()) : form_.k + 1;
        for (Index j = 0; j < c.cols(); ++j) {
            for (Index i = 0; i < c.rows(); ++i) {
                const bool kept = form_.update() && form_.outside_triangle(i, j);
                const bool close = passes(std::abs(c(i, j) - expected_(i, j)) / (terms * Limits<T>::epsilon()));
                const bool real = !form_.hermitian() || i != j || std::imag(c(i, j)) == std::imag(expected_(i, j));
                if (kept ? std::isnan(std::real(c(i, j))) : close && real) continue;
                const Form& f = form_;
                return ::testing::AssertionFailure()
                       << name() << ' ' << f.trans << f.trans_b << f.uplo << f.side << f.diag << ", " << f.m << " x "
                       << f.n << " x " << f.k << ": entry " << i << ", " << j << " is " << c(i, j) << ", not "
                       << expected_(i, j);
            }
        }
        return c.padding_intact() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << "padding written";
    }

    void expect_right_on(const char* path) const {
        EXPECT_TRUE(right(run()));
        EXPECT_STREQ(tandem_last_path(), path) << name();
    }

private:
    Form form_;
    void* entry_ = tandem_blas(name() + "_");
    T alpha_;
    T beta_;
    Dense<T> a_;
    Dense<T> b_;
    Dense<T> input_;
    Dense<T> expected_;
};

template <Scalar T>
T weight(Real<T> real, [[maybe_unused]] Real<T> imaginary) {
    if constexpr (is_complex<T>) return {real, imaginary};
    return real;
}

// Every stride-th form, with the scalars taking turns.
template <Scalar T>
void expect_right_on_device(int m, int n, int k, std::size_t stride = 1) {
    const Setting offload("TANDEM_OFFLOAD", "always");
    const std::array alphas{T(1), weight<T>(-0.75, 0.5)};
    const std::array betas{T(0), T(1), weight<T>(1.25, -0.5)};
    const std::vector<Form> forms = every_form(is_complex<T>);
    for (std::size_t i = 0, turn = k; i < forms.size(); i += stride, ++turn) {
        Trial<T>(forms[i].sized(m, n, k), alphas[turn / 3 % 2], betas[turn % 3]).expect_right_on("gpu");
    }
}

TANDEM_TYPED_SUITE(Blas);

TYPED_TEST(Blas, EveryFormMatchesTheHostOnBothSidesOfTheTileEdges) {
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    for (const auto [m, n, k] : {std::array{1, 1, 1}, {8, 4, 4}, {9, 7, 5}, {3, 17, 33}, {19, 9, 3}}) {
        expect_right_on_device<TypeParam>(m, n, k);
    }
}

TYPED_TEST(Blas, TilesShrinkToStayWithinTheCap) {
    const Setting block("TANDEM_BLOCK_SIZE", 32);
    for (const Index bytes : {12 << 10, 70 << 10}) {
        const Setting cap("TANDEM_GPU_MEMORY", std::to_string(bytes) + "B");
        expect_right_on_device<TypeParam>(45, 37, 21, 5);
        EXPECT_LE(tandem_last_statistic("device_bytes"), bytes);
    }
}

TYPED_TEST(Blas, LargeCallsWithDefaultTiles) {
    if (on_simulator()) return expect_right_on_device<TypeParam>(270, 259, 67, 7);
    expect_right_on_device<TypeParam>(2101, 1900, 2050, 17);
    const Setting cap("TANDEM_GPU_MEMORY", "16M");
    expect_right_on_device<TypeParam>(1900, 1501, 700, 13);
}

// The reference is gemm with the whole matrix.
TYPED_TEST(Blas, SymmetricAndHermitianProductsReadOneTriangle) {
    using T = TypeParam;
    const Setting offload("TANDEM_OFFLOAD", "always");
    const Setting block("TANDEM_BLOCK_SIZE", on_simulator() ? 8 : 512);
    const int n = on_simulator() ? 37 : 1301;
    const T alpha = weight<T>(-0.75, 0.5);
    const T beta = 2;
    const auto b = generate<T>(n, n, {.seed = 2}, by_columns);
    const int ld = static_cast<int>(b.ld());
    for (const bool hermitian : {false, is_complex<T>}) {
        const std::string stem = hermitian ? "hemm_" : "symm_";
        for (const char* letters : {"LL", "LU", "RL", "RU"}) {
            Dense<T> whole = generate<T>(n, n, {}, by_columns), stored = whole;
            const bool lower = letters[1] == 'L';
            for (Index j = 0; j < n; ++j) {
                if (hermitian) whole(j, j) = std::real(whole(j, j));
                for (Index i = lower ? 0 : j + 1; i < (lower ? j : n); ++i) {
                    whole(i, j) = hermitian ? conjugate(whole(j, i)) : whole(j, i);
                    stored(i, j) = Limits<T>::quiet_NaN();
                }
            }
            Dense<T> c = generate<T>(n, n, {.seed = 3}, by_columns), expected = c;
            call_blas(tandem_blas(precision_letter<T> + stem), letters, letters + 1, &n, &n, &alpha, stored.data(), &ld,
                      b.data(), &ld, &beta, c.data(), &ld);
            EXPECT_STREQ(tandem_last_path(), "gpu");
            const bool left = letters[0] == 'L';
            call_blas(tandem_blas(precision_letter<T> + std::string("gemm_")), "N", "N", &n, &n, &n, &alpha,
                      left ? whole.data() : b.data(), &ld, left ? b.data() : whole.data(), &ld, &beta, expected.data(),
                      &ld);
            EXPECT_TRUE(same_bits(c, expected)) << stem << letters;
        }
    }
}

using BlasRouting = Suite;
using BlasResources = SimulatorSuite;

Counters counters() { return simulator_controls().counters(); }
void arrange(const Faults& faults) { simulator_controls().arrange(faults); }

TEST_F(BlasRouting, ACallThatOnlyScalesIsTheHosts) {
    const Setting offload("TANDEM_OFFLOAD", "always");
    for (const Form& form : every_form(false)) {
        Trial<double>(form.sized(5, 4, 3), 0, 2).expect_right_on("host");
        if (!form.triangular()) Trial<double>(form.sized(5, 4, 0), 1, 0).expect_right_on("host");
    }
}

TEST_F(BlasRouting, ASolveScalesBeforeItCouldOverflow) {
    const Setting offload("TANDEM_OFFLOAD", "always");
    const int one = 1;
    const double tiny = 0x1p-700;
    double b = 1 / tiny;
    call_blas(tandem_blas("dtrsm_"), "L", "L", "N", "N", &one, &one, &tiny, &tiny, &one, &b, &one);
    EXPECT_STREQ(tandem_last_path(), "gpu");
    EXPECT_EQ(b, 1 / tiny);
}

TEST_F(BlasRouting, PblasGetsRowsOfOneLengthInBytesUnlessItsBlockIsSet) {
    const auto pilaenv = reinterpret_cast<int (*)(const int*, const char*)>(tandem_blas("pilaenv_"));
    const int context = 0;
    EXPECT_EQ(pilaenv(&context, "S"), 1024);
    EXPECT_EQ(pilaenv(&context, "D"), 512);
    EXPECT_EQ(pilaenv(&context, "z"), 256);
    const Setting block("TANDEM_PBLAS_BLOCK", 48);
    EXPECT_EQ(pilaenv(&context, "D"), 48);
    const Setting own("TANDEM_PBLAS_BLOCK", "own");
    EXPECT_EQ(pilaenv(&context, "D"), 32);
}

TEST_F(BlasRouting, TheMinimumSizeCountsTheDepth) {
    const Setting least("TANDEM_MIN_SIZE", 4);
    Trial<double>(Form{&symbols::gemm}.sized(9, 9, 3), 1, 1).expect_right_on("host");
    Trial<double>(Form{&symbols::gemm}.sized(9, 9, 4), 1, 1).expect_right_on("gpu");
}

TEST_F(BlasRouting, AShallowProductIsNotWorthItsCopies) {
    Trial<double>(Form{&symbols::gemm}.sized(1500, 1500, 2), 1, 1).expect_right_on("host");
}

TEST_F(BlasRouting, TheHostTakesOverUnderACapTooSmallToGain) {
    const Setting least("TANDEM_MIN_SIZE", 1);
    const Setting cap("TANDEM_GPU_MEMORY", "16K");
    Trial<double>(Form{&symbols::trsm}.sized(90, 90, 0), 2, 0).expect_right_on("host");
}

TEST_F(BlasResources, AGoesUpOnceAndCNever) {
    const Setting offload("TANDEM_OFFLOAD", "always");
    const Setting block("TANDEM_BLOCK_SIZE", 8);
    const Trial<double> trial(Form{&symbols::gemm}.sized(16, 40, 24), -1, 1);
    arrange({});
    trial.expect_right_on("gpu");
    EXPECT_EQ(counters().uploaded_bytes, sizeof(double) * (16 + 40) * 24);
    EXPECT_EQ(counters().downloaded_bytes, sizeof(double) * 16 * 40);
    EXPECT_EQ(counters().pageable_bytes, 0U);
}

// Each way through the drivers: a product, an update, and triangles that must be halved.
std::vector<Trial<double>> sample_trials() {
    std::vector<Trial<double>> trials;
    for (const Symbol* routine : {&symbols::gemm, &symbols::syr2k, &symbols::trsm, &symbols::trmm})
        trials.emplace_back(Form{routine}.sized(11, 14, 9), -2, 0.5);
    return trials;
}

TEST_F(BlasResources, TheBitsDoNotDependOnTheSchedule) {
    const Setting offload("TANDEM_OFFLOAD", "always");
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    for (const Trial<double>& trial : sample_trials()) {
        const Dense<double> latest = trial.run();
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            arrange({.schedule_seed = seed});
            EXPECT_TRUE(same_bits(trial.run(), latest)) << trial.name() << ", seed " << seed;
        }
    }
}

// Fails each ordinal of a fault, or a sample, from a cold start under `auto`. Returns how many calls were lost.
int sweep(std::int64_t Faults::*fault, std::int64_t Counters::*count) {
    constexpr std::int64_t sampled_ordinals = 25;
    const Setting least("TANDEM_MIN_SIZE", 1);
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    int lost = 0;
    for (const Trial<double>& trial : sample_trials()) {
        const auto attempt = [&](std::int64_t ordinal) {
            Faults faults;
            faults.*fault = ordinal;
            tandem_release_memory();
            arrange(faults);
            Dense<double> c = trial.input();
            ::testing::internal::CaptureStderr();
            const Outcome outcome = trial.offer(c);
            const std::string message = ::testing::internal::GetCapturedStderr();
            const std::int64_t total = counters().*count;
            SCOPED_TRACE(trial.name() + ", ordinal " + std::to_string(ordinal) + ": " + message);
            if (outcome == Outcome::failed) {
                ++lost;
                EXPECT_FALSE(same_bits(c, trial.input())) << "the host could have taken over";
            } else if (outcome == Outcome::for_host) {
                EXPECT_TRUE(same_bits(c, trial.input()));
            } else {
                EXPECT_TRUE(trial.right(c));
            }
            arrange({});
            tandem_release_memory();
            EXPECT_EQ(counters().device_bytes + counters().pinned_bytes, 0U);
            return total;
        };
        const std::int64_t total = attempt(0);
        EXPECT_GT(total, 0);
        const std::int64_t stride = exhaustive ? 1 : ceil_div(total, sampled_ordinals);
        for (std::int64_t ordinal = 1; ordinal <= total; ordinal += stride) attempt(ordinal);
    }
    return lost;
}

TEST_F(BlasResources, AFailedAllocationNeverLosesTheAnswer) {
    EXPECT_EQ(sweep(&Faults::failing_allocation, &Counters::allocations), 0);
    EXPECT_EQ(sweep(&Faults::failing_pinned_allocation, &Counters::pinned_allocations), 0);
}

TEST_F(BlasResources, NoOtherFailurePassesForAnAnswer) {
    EXPECT_GT(sweep(&Faults::failing_operation, &Counters::operations), 0);
    EXPECT_GT(sweep(&Faults::fatal_operation, &Counters::operations), 0);
    sweep(&Faults::failing_host_allocation, &Counters::host_allocations);
}

// The simulator has two GPUs, and pools memory for each. So a call that allocates nothing has been on that GPU before.
TEST(BlasRanks, EachLaunchersRankPicksItsGpuAndTakesItsShare) {
    if (!on_simulator()) GTEST_SKIP() << "needs the simulator";
    using Variables = std::vector<std::pair<const char*, const char*>>;
    const std::vector<Variables> launchers{
        {{"OMPI_COMM_WORLD_LOCAL_RANK", "3"}, {"OMPI_COMM_WORLD_LOCAL_SIZE", "1000000"}, {"SLURM_LOCALID", "0"}},
        {{"MPI_LOCALRANKID", "1"}, {"MPI_LOCALNRANKS", "1000000"}},
        {{"SLURM_LOCALID", "5"}, {"SLURM_NODEID", "2"}, {"SLURM_STEP_TASKS_PER_NODE", "6(x2),1000000,7"}}};
    for (const Variables& variables : launchers) {
        in_new_process([&] {
            for (const auto& [name, value] : variables) setenv(name, value, 1);
            const Setting offload("TANDEM_OFFLOAD", "always");
            const Setting block("TANDEM_BLOCK_SIZE", 64);
            const Trial<double> trial(Form{&symbols::gemm}.sized(100, 100, 100), 1, 1);
            trial.expect_right_on("gpu");
            EXPECT_LE(tandem_last_statistic("device_bytes"), 64.0 * (1 << 30) / 500000);
            EXPECT_EQ(simulator_controls().current_device(), 0);
            simulator_controls().select_device(1);
            arrange({});
            trial.expect_right_on("gpu");
            EXPECT_EQ(counters().allocations, 0);
        });
    }
}

}  // namespace
}  // namespace tandem::suites
