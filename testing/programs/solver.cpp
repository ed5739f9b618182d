#include "programs/solver.hpp"

#include <cmath>
#include <set>

#include "programs/phases.hpp"

namespace tandem::programs {
namespace {

using support::Dense;
using support::DeviceDense;

// Calls too short for the clock are timed in batches, each call on a copy of its own. The copies fit a core's cache.
constexpr double batch_ms = 2;
constexpr Index batch_bytes = Index{1} << 19;
constexpr Index longest_batch = 256;
// A first run that takes longer counts as a timed one, if the median can hide it.
constexpr double long_run_ms = 200;
// The host's LAPACK has little to warm up, so its first run always counts if it takes longer than this.
constexpr double very_long_run_ms = 2000;
constexpr double mebibyte = 1 << 20;

template <Scalar T>
Operands<T> copy_of(const Operands<T>& from, support::Storage storage) {
    return {from, Dense<T>(from.a, storage), Dense<T>(from.b, storage), from.info};
}

template <Scalar T>
std::uint64_t fingerprint(const Operands<T>& x) {
    const std::array parts = {support::fingerprint(x.a),
                              support::fingerprint(x.b),
                              support::fingerprint(std::as_bytes(std::span(x.pivots))),
                              support::fingerprint(std::as_bytes(std::span(x.tau))),
                              support::fingerprint(std::as_bytes(std::span(x.values))),
                              support::fingerprint(std::as_bytes(std::span(x.spectrum.stored))),
                              support::fingerprint(std::as_bytes(std::span(x.balancing.scale))),
                              support::fingerprint(std::as_bytes(std::span(&x.rcond, 1))),
                              static_cast<std::uint64_t>(x.balancing.ilo),
                              static_cast<std::uint64_t>(x.balancing.ihi),
                              static_cast<std::uint64_t>(x.rank),
                              static_cast<std::uint64_t>(x.info)};
    return support::fingerprint(std::as_bytes(std::span(parts)));
}

// How far apart two outputs are in what the caller is after: the spectrum, the estimate, the solution or the factors.
template <Scalar T>
double difference(const Operands<T>& ours, const Operands<T>& reference) {
    if (!ours.values.empty()) {
        return support::eigenvalue_ratio<T>(ours.values, reference.values) * static_cast<double>(ours.values.size()) *
               std::numeric_limits<Real<T>>::epsilon();
    }
    if (ours.spectrum.size() > 0)
        return support::matching_distance(ours.spectrum.values(), reference.spectrum.values());
    if (reference.rcond > 0) return std::abs(ours.rcond / reference.rcond - 1);
    if (ours.b.cols() > 0) return support::relative_difference(ours.b, reference.b);
    return support::relative_difference(ours.a, reference.a);
}

template <Scalar T>
struct Contender {
    std::string name;
    typename Solver<T>::Call call;
    bool on_device = false;  // the matrices are put there before the clock starts
    support::Storage storage;

    std::vector<double> times = {};
    std::vector<double> ratios = {};       // the worst so far
    std::set<std::uint64_t> checked = {};  // a result with the same bits needs no second check
    bool failed = false;
};

struct Statistics {
    std::string path;
    std::vector<double> panel_ms;
    double device_bytes = 0;
    double pinned_bytes = 0;

    void record_last_call() {
        path = tandem_last_path();
        panel_ms.push_back(tandem_last_statistic("cpu_panel_ms"));
        device_bytes = std::max(device_bytes, tandem_last_statistic("device_bytes"));
        pinned_bytes = std::max(pinned_bytes, tandem_last_statistic("pinned_bytes"));
    }
};

template <Scalar T>
class Comparison {
public:
    Comparison(const Solver<T>& solver, const Options& options) : solver_(solver), options_(options) {
        const Operands<T>& input = solver.input;
        if (options.on_device || options.vendor || options.staged) {
            device_a_.emplace(input.a.rows(), input.a.cols(), options.storage.padding);
            device_b_.emplace(input.b.rows(), input.b.cols(), options.storage.padding);
        }
        // LAPACK goes first, so that its output is there when the others are checked.
        if (options.lapack) contenders_.push_back({"LAPACK", solver.lapack(), false, options.storage});
        contenders_.push_back({"Tandem", tandem_call(), options.on_device, options.storage});
        if (options.vendor) {
            support::Storage storage = options.storage;
            storage.layout = Layout::column_major;  // the only one that cuSOLVER takes
            contenders_.push_back({"cuSOLVER", cusolver_call(), options.on_device, storage});
        }
        if (options.staged) contenders_.push_back({"staged cuSOLVER", staged_call(), false, options.storage});
        if (options.uncapped) contenders_.push_back({"uncapped", uncapped_call(), false, options.storage});
    }

    // The contenders take turns, so that a drift in the machine's speed reaches them all.
    void run() {
        double slowest = 0;
        for (Contender<T>& contender : contenders_) slowest = std::max(slowest, warm_up(contender));
        const Index batch = batch_size(slowest);
        for (int round = 0; round < options_.iterations; ++round) {
            for (Contender<T>& contender : contenders_) {
                if (std::ssize(contender.times) == round) record(contender, time(contender, batch));
            }
        }
        if (options_.phases) time_phases();
    }

    void print(Row row, Table& table) const {
        const double flops = solver_.real_flops * (is_complex<T> ? 4 : 1);
        const Contender<T>& tandem = ours();
        const double ms = median(tandem.times);
        row.push_back(measure_cell("Tandem ms", ms));
        row.push_back(measure_cell("GFlop/s", giga_rate(flops, ms)));
        row.push_back(text_cell("path", statistics_.path, std::string_view("out-of-core").size()));
        row.push_back(measure_cell("panel ms", median(statistics_.panel_ms)));
        row.push_back(measure_cell("device MiB", statistics_.device_bytes / mebibyte));
        row.push_back(measure_cell("pinned MiB", statistics_.pinned_bytes / mebibyte));

        std::vector<std::string> failures;
        for (const Contender<T>& peer : contenders_) {
            if (peer.failed) failures.push_back(peer.name);
            if (&peer == &tandem) continue;
            const double peer_ms = median(peer.times);
            row.push_back(measure_cell(peer.name + " ms", peer_ms));
            row.push_back(measure_cell(peer.name + " GFlop/s", giga_rate(flops, peer_ms)));
            row.push_back(measure_cell("vs " + peer.name, peer_ms / ms));
        }
        row.push_back(count_cell("info", info_));
        for (std::size_t i = 0; i < tandem.ratios.size(); ++i)
            row.push_back(ratio_cell(solver_.ratio_names[i], tandem.ratios[i]));
        if (options_.lapack) row.push_back(ratio_cell("difference", difference_));
        table.print(row, failures);
        for (const std::string& line : phases_) table.note(line);
    }

private:
    std::size_t our_place() const { return options_.lapack ? 1 : 0; }
    const Contender<T>& ours() const { return contenders_[our_place()]; }

    // In a run of its own, since the events slow it down a little.
    void time_phases() {
        support::require(tandem_set_local("TANDEM_PHASES", "1"), "tandem_set_local");
        time(contenders_[our_place()], 1);
        phases_ = summarize_phases(query("phases"));
        support::require(tandem_set_local("TANDEM_PHASES", nullptr), "tandem_set_local");
    }

    typename Solver<T>::Call tandem_call() {
        if (!options_.on_device) return solver_.tandem;
        return [this](Operands<T>& x) { return solver_.tandem_gpu(device_a_->view(), device_b_->view(), x); };
    }

    typename Solver<T>::Call uncapped_call() {
        return [this](Operands<T>& x) {
            constexpr const char* beyond_any_device = "1024T";
            support::require(tandem_set_local("TANDEM_GPU_MEMORY", beyond_any_device), "tandem_set_local");
            const int info = solver_.tandem(x);
            support::require(tandem_set_local("TANDEM_GPU_MEMORY", nullptr), "tandem_set_local");
            return info;
        };
    }

    typename Solver<T>::Call cusolver_call() {
        const DeviceMatrix<T> a = device_a_->view();
        const DeviceMatrix<T> b = device_b_->view();
        VendorCall<T> call = solver_.cusolver(cuda().libraries<T>().cusolver(), a, b);
        if (options_.on_device) return call;
        return [this, a, b, call = std::move(call)](Operands<T>& x) {
            cuda().copy(x.a.stored(), a);
            if (solver_.reads_b) cuda().copy(x.b.stored(), b);
            const int info = call(x);
            if (solver_.returns_a) cuda().copy(a, x.a.stored());
            cuda().copy(b, x.b.stored());
            return info;
        };
    }

    // This peer shows how much of a lead is due to the factorization, and to its overlap with the copies.
    typename Solver<T>::Call staged_call() {
        VendorCall<T> call = solver_.cusolver(cuda().libraries<T>().cusolver(), device_a_->view(), device_b_->view());
        return [this, call = std::move(call)](Operands<T>& x) {
            device_a_->upload(x.a);
            if (solver_.reads_b) device_b_->upload(x.b);
            const int info = call(x);
            if (solver_.returns_a) device_a_->download(x.a);
            device_b_->download(x.b);
            return info;
        };
    }

    // Returns the time of a warm call, or of one too long for that to matter.
    double warm_up(Contender<T>& contender) {
        const double first = time(contender, 1);
        if (batch_size(0) > 1) return time(contender, 1);
        const bool hidden = first > long_run_ms && median_hides_first_run(options_.iterations);
        if (hidden || (contender.name == "LAPACK" && first > very_long_run_ms)) record(contender, first);
        return first;
    }

    Index batch_size(double call_ms) const {
        if (options_.on_device) return 1;
        const Operands<T>& input = solver_.input;
        const Index elements = input.a.ld() * input.a.stored().cols + input.b.ld() * input.b.stored().cols;
        const double fitting = static_cast<double>(batch_bytes) / static_cast<double>((elements + 1) * sizeof(T));
        return static_cast<Index>(std::clamp<double>(std::min(fitting, batch_ms / call_ms), 1, longest_batch));
    }

    // Copies of the input. Contenders share them, so that none gains from where its memory lies.
    std::span<Operands<T>> fresh_copies(const Contender<T>& contender, Index count) {
        std::vector<Operands<T>>& copies = copies_[static_cast<int>(contender.storage.layout)];
        for (Index i = 0; i < std::min(count, std::ssize(copies)); ++i) {
            static_cast<Vectors<T>&>(copies[i]) = solver_.input;
            if (contender.on_device) continue;
            copies[i].a.assign(solver_.input.a);
            copies[i].b.assign(solver_.input.b);
        }
        while (std::ssize(copies) < count) copies.push_back(copy_of(solver_.input, contender.storage));
        return std::span(copies).first(count);
    }

    // The time of one call out of `batch`. Every result is checked.
    double time(Contender<T>& contender, Index batch) {
        const std::span<Operands<T>> copies = fresh_copies(contender, batch);
        if (contender.on_device) {
            device_a_->upload(solver_.input.a);
            device_b_->upload(solver_.input.b);
        }
        const double ms = wall_ms([&] {
            for (Operands<T>& x : copies) x.info = contender.call(x);
        });
        for (Operands<T>& x : copies) {
            if (&contender == &ours()) info_ = support::require(x.info, "Tandem");
            if (contender.on_device) {
                device_a_->download(x.a);
                device_b_->download(x.b);
                contender.failed |= !device_a_->padding_intact() || !device_b_->padding_intact();
            }
            check(contender, x);
        }
        return ms / static_cast<double>(batch);
    }

    void record(Contender<T>& contender, double ms) {
        contender.times.push_back(ms);
        if (&contender == &ours()) statistics_.record_last_call();
    }

    void check(Contender<T>& contender, const Operands<T>& x) {
        contender.failed |= x.info < 0 || !x.a.padding_intact() || !x.b.padding_intact();
        if (!contender.checked.insert(fingerprint(x)).second) return;

        std::vector<double> ratios = solver_.check(x);
        contender.ratios.resize(ratios.size(), no_value);
        for (std::size_t i = 0; i < ratios.size(); ++i) {
            contender.ratios[i] = std::fmax(contender.ratios[i], ratios[i]);
            contender.failed |= ratios[i] >= support::ratio_limit;
        }
        if (!options_.lapack) return;
        if (!reference_) reference_ = copy_of(x, {});
        // Unlike factors and solutions, Hermitian eigenvalues and singular values are always well conditioned, so they
        // must agree.
        contender.failed |= !support::passes(support::eigenvalue_ratio<T>(x.values, reference_->values));
        if (solver_.spectra_must_agree && x.spectrum.size() > 0) {
            const double rounding = static_cast<double>(x.spectrum.size()) * std::numeric_limits<Real<T>>::epsilon();
            contender.failed |= !support::passes(difference(x, *reference_) / rounding);
        }
        if (&contender == &ours()) difference_ = std::max(difference_, difference(x, *reference_));
    }

    const Solver<T>& solver_;
    const Options& options_;
    std::optional<DeviceDense<T>> device_a_;
    std::optional<DeviceDense<T>> device_b_;
    std::vector<Contender<T>> contenders_;
    std::array<std::vector<Operands<T>>, 2> copies_;  // by layout
    std::optional<Operands<T>> reference_;            // LAPACK's output
    Statistics statistics_;
    std::vector<std::string> phases_;
    double difference_ = 0;
    int info_ = 0;
};

}  // namespace

template <Scalar T>
void run_solver(const Solver<T>& solver, const Case& test, Table& table) {
    Comparison<T> comparison(solver, test.options);
    comparison.run();
    Row row = test.describe({solver.input.a.rows(), solver.input.a.cols()});
    if (solver.sizes) {
        row.insert(row.end(), solver.sizes->begin(), solver.sizes->end());
    } else if (solver.input.b.cols() > 0) {
        row.push_back(count_cell("nrhs", solver.input.b.cols()));
    }
    comparison.print(row, table);
}

template <Scalar T>
Dense<T> right_hand_sides(Index rows, const Options& options) {
    constexpr int copies = 4;
    const std::string shortage = support::memory_shortage(rows, options.nrhs, sizeof(T), copies);
    if (!shortage.empty()) throw std::invalid_argument("--nrhs: " + shortage);
    return support::generate<T>(rows, options.nrhs, {.seed = options.recipe.seed + 1},
                                {.layout = options.storage.layout});
}

#define INSTANTIATE(T)                                               \
    template void run_solver(const Solver<T>&, const Case&, Table&); \
    template Dense<T> right_hand_sides(Index, const Options&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::programs
