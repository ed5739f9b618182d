#include "programs/tune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "programs/routine.hpp"
#include "support/api.hpp"

namespace tandem::programs {
namespace {

constexpr std::array<Index, 6> blocks{32, 64, 128, 256, 512, 1024};
constexpr std::array shares{"0", "0.05", "0.1", "0.2", "0.4"};
constexpr Index first_crossover_size = 32;
constexpr double clear_gain = 1.03;  // a smaller one may be noise, and leaves the default in place
constexpr double never = std::numeric_limits<double>::infinity();

struct Choice {
    std::string panel = "auto";
    std::string block = "auto";
    std::string share = "auto";
    std::string offload = "always";
};

struct Result {
    Choice choice;
    double ms;

    void consider(const Result& other) {
        if (other.ms * clear_gain < ms) *this = other;
    }
};

// The best results with one placement of the panels.
struct Placement {
    Result lu;
    Result qr;
    Result eigen;

    double cost() const { return std::cbrt(lu.ms * qr.ms * eigen.ms); }
};

void set(const char* name, const std::string& value) { support::require(tandem_set(name, value.c_str()), name); }

class Tuner {
public:
    Tuner(const Options& options, Table& table)
        : options_(options),
          table_(table),
          n_(options.sizes.front().n),
          precision_(std::string_view("sdcz").find(options.precision)) {}

    void run() {
        const Routine& lu = routine("getrf");
        const Routine& qr = routine("geqrf");
        const Routine& eigen = routine("syevd");
        Placement best{time(lu, n_, {}), time(qr, n_, {}), time(eigen, n_, {})};
        for (const char* panel : {"gpu", "cpu"}) {
            Placement trial{sweep_blocks(lu, {panel}), sweep_blocks(qr, {panel}), time(eigen, n_, {panel})};
            if (trial.qr.choice.panel == "cpu") sweep_shares(qr, trial.qr);
            if (trial.cost() * clear_gain < best.cost()) best = trial;
        }

        std::vector<std::string> keys;
        const auto adopt = [&](const Routine& routine, const Choice& choice, const std::vector<std::string>& names) {
            const std::optional<Index> least = options_.on_device ? std::nullopt : crossover(routine, choice);
            for (const std::string& name : names) {
                if (choice.block != "auto") keys.push_back(name + ".block=" + choice.block);
                if (least) keys.push_back(name + ".min_size=" + std::to_string(*least));
            }
        };
        adopt(lu, best.lu.choice, {name_of(lu), name_of(routine("gesv"))});
        adopt(qr, best.qr.choice, {name_of(qr)});
        adopt(eigen, best.eigen.choice, {name_of(eigen)});
        table_.verbatim("export TANDEM_PANEL=" + best.lu.choice.panel);
        table_.verbatim("export TANDEM_CPU_SHARE=" + best.qr.choice.share);
        table_.verbatim(fmt::format("export TANDEM_TUNE={}", fmt::join(keys, ",")));
    }

private:
    static const Routine& routine(std::string_view name) {
        return *std::ranges::find(Registration::all(), name, &Routine::name);
    }

    std::string name_of(const Routine& routine) const { return routine.driver_name(static_cast<int>(precision_)); }

    Result sweep_blocks(const Routine& routine, Choice choice) {
        Result best = time(routine, n_, choice);
        for (const Index block : blocks) {
            if (2 * block > n_) break;
            choice.block = std::to_string(block);
            best.consider(time(routine, n_, choice));
        }
        return best;
    }

    void sweep_shares(const Routine& routine, Result& best) {
        Choice choice = best.choice;
        for (const char* share : shares) {
            choice.share = share;
            best.consider(time(routine, n_, choice));
        }
    }

    // The first of two sizes in a row at which the device wins.
    std::optional<Index> crossover(const Routine& routine, const Choice& choice) {
        std::optional<Index> first_win;
        for (Index n = first_crossover_size; n <= n_; n += n % 3 == 0 ? n / 3 : n / 2) {
            Result best = time(routine, n, {.offload = "never"});
            best.consider(time(routine, n, choice));
            const bool wins = best.choice.offload == choice.offload;
            if (wins && first_win) return first_win;
            first_win = wins ? std::optional(n) : std::nullopt;
        }
        if (!first_win) table_.note(fmt::format("{}: no crossover up to n = {}", name_of(routine), n_));
        return first_win;
    }

    // A choice whose result fails its check is never taken.
    Result time(const Routine& routine, Index n, const Choice& choice) {
        set("TANDEM_OFFLOAD", choice.offload);
        set("TANDEM_PANEL", choice.panel);
        set("TANDEM_CPU_SHARE", choice.share);
        set("TANDEM_TUNE", choice.block == "auto" ? "" : name_of(routine) + ".block=" + choice.block);
        Table driver(Table::Form::silent);
        routine.by_precision[precision_]({options_, routine.shape, {n, n}, ""}, driver);

        constexpr std::size_t word = 6;
        const Cell& ms = driver.latest("Tandem ms");
        table_.print({text_cell("routine", name_of(routine), word), count_cell("n", n),
                      text_cell("panel", choice.panel, word), text_cell("block", choice.block, word),
                      text_cell("share", choice.share, word), driver.latest("path"), ms, driver.latest("GFlop/s")},
                     driver.any_failed() ? std::vector<std::string>{"Tandem"} : std::vector<std::string>{});
        return {choice, driver.any_failed() ? never : std::stod(ms.value)};
    }

    const Options& options_;
    Table& table_;
    Index n_;
    std::size_t precision_;
};

}  // namespace

void tune(const Options& options, Table& table) { Tuner(options, table).run(); }

}  // namespace tandem::programs
