#include "programs/kernel.hpp"

#include <set>

#include "programs/timing.hpp"

namespace tandem::programs {
namespace {

using support::Dense;
using support::DeviceDense;

// Calls rotate among copies that together are this many times the L2 cache, so that each reads from memory.
constexpr Index cache_multiple = 4;
constexpr Index most_copies = 256;
// A batch moves about this much, which is milliseconds on a GPU: long beside the events' resolution.
constexpr Index batch_bytes = Index{1} << 33;
constexpr Index longest_batch = 200;

struct Score {
    std::string name;
    std::vector<double> times = {};
    double ratio = 0;                      // the worst so far
    std::set<std::uint64_t> checked = {};  // a result with the same bits needs no second check
};

template <Scalar T>
class Comparison {
public:
    Comparison(const Kernel<T>& kernel, const Options& options)
        : kernel_(kernel),
          options_(options),
          bytes_(kernel.elements_moved * static_cast<Index>(sizeof(T))),
          x_(kernel.x),
          result_(kernel.y.rows(), kernel.y.cols()),
          vendor_{kernel.vendor_name},
          host_{kernel.host_name} {
        Index copies = 1;
        if (have_gpu() && bytes_ > 0) {
            copies = std::min(ceil_div(cache_multiple * cuda().cache_bytes(), bytes_), most_copies);
            passes_ = round_up(ceil_div(std::min(ceil_div(batch_bytes, bytes_), longest_batch), copies), 2);
        }
        for (Index i = 0; i < std::max<Index>(copies, 1); ++i) {
            a_.emplace_back(kernel.a, options.storage.padding);
            y_.emplace_back(kernel.y.rows(), kernel.y.cols(), options.storage.padding);
        }
    }

    // The contenders take turns, so that a drift in the machine's speed reaches them all.
    void run() {
        for (int round = 0; round < options_.iterations; ++round) {
            if (options_.vendor) time_on_device(kernel_.vendor, vendor_);
            time_on_device(kernel_.tandem, tandem_);
            if (options_.lapack) time_on_host();
        }
    }

    void print(Row row, Table& table) const {
        const auto bytes = static_cast<double>(bytes_);
        const double ms = median(tandem_.times);
        row.push_back(measure_cell("Tandem ms", ms));
        row.push_back(measure_cell("GB/s", giga_rate(bytes, ms)));
        std::vector<std::string> failures;
        for (const Score* score : {&tandem_, &host_, &vendor_}) {
            if (!support::passes(score->ratio)) failures.push_back(score->name);
            if (score == &tandem_ || score->times.empty()) continue;
            const double peer_ms = median(score->times);
            row.push_back(measure_cell(score->name + " ms", peer_ms));
            row.push_back(measure_cell(score->name + " GB/s", giga_rate(bytes, peer_ms)));
            row.push_back(measure_cell("vs " + score->name, peer_ms / ms));
        }
        row.push_back(ratio_cell("error", tandem_.ratio));
        if (options_.lapack) row.push_back(ratio_cell("difference", difference_));
        table.print(row, failures);
    }

private:
    // One pass over the copies warms the kernel up, and the others are timed.
    void time_on_device(const typename Kernel<T>::Launch& launch, Score& score) {
        for (DeviceDense<T>& y : y_) y.upload(kernel_.y);
        const auto pass = [&] {
            for (std::size_t i = 0; i < a_.size(); ++i) launch(a_[i].view(), x_.data(), y_[i].view());
        };
        pass();
        const double ms = device_ms([&] {
            for (Index i = 0; i < passes_; ++i) pass();
        });
        score.times.push_back(ms / static_cast<double>(passes_ * std::ssize(a_)));
        for (const DeviceDense<T>& y : y_) {
            y.download(result_);
            check(score, result_);
            if (!y.padding_intact()) score.ratio = std::numeric_limits<double>::infinity();
        }
    }

    // Makes as many calls as each copy on the device had, so that the results can be compared.
    void time_on_host() {
        Dense<T> y = kernel_.y;
        kernel_.host(y);
        const double ms = wall_ms([&] {
            for (Index i = 0; i < passes_; ++i) kernel_.host(y);
        });
        host_.times.push_back(ms / static_cast<double>(passes_));
        check(host_, y);
        difference_ = std::max(difference_, support::relative_difference(result_, y));
    }

    void check(Score& score, const Dense<T>& y) {
        if (!score.checked.insert(support::fingerprint(y)).second) return;
        score.ratio = std::max(score.ratio, kernel_.check(y, passes_ + 1));
    }

    const Kernel<T>& kernel_;
    const Options& options_;
    Index bytes_;
    Index passes_ = 2;
    std::vector<DeviceDense<T>> a_;
    DeviceDense<T> x_;
    std::vector<DeviceDense<T>> y_;
    Dense<T> result_;
    Score tandem_{"Tandem"};
    Score vendor_;
    Score host_;
    double difference_ = 0;
};

}  // namespace

template <Scalar T>
void run_kernel(const Kernel<T>& kernel, const Case& test, Table& table) {
    Comparison<T> comparison(kernel, test.options);
    comparison.run();
    comparison.print(test.describe(kernel.size), table);
}

#define INSTANTIATE(T) template void run_kernel(const Kernel<T>&, const Case&, Table&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::programs
