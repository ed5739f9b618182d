// Copies of a double matrix: within the device, and up and down from each kind of host memory.
#include "programs/kernel.hpp"
#include "programs/timing.hpp"

namespace tandem::programs {
namespace {

using namespace support;

enum class Method { cuda_memcpy, tandem };

struct Transfer {
    std::vector<double> times;
    bool correct = true;
};

struct RoundTrip {
    Transfer up;
    Transfer down;
};

class Bandwidth {
public:
    Bandwidth(const Case& test, Table& table)
        : test_(test),
          table_(table),
          original_(test.matrix<double>()),
          pageable_(original_.rows(), original_.cols(), test.options.storage),
          device_(original_.rows(), original_.cols(), test.options.storage.padding),
          blank_(original_.cols(), original_.rows()) {
        pageable_.fill(no_value);
        require(api::setmatrix<double>(TANDEM_COL_MAJOR, blank_.rows(), blank_.cols(), pageable_.data(), blank_.ld(),
                                       blank_.data(), blank_.ld(), nullptr),
                "setmatrix");
    }

    void run() {
        if (have_gpu()) {
            // Each byte is read and written.
            print("device", "device", "cudaMemcpy", within_device(), {}, 2);
        } else {
            table_.note("the simulator has no cudaMemcpy, so its rows are left out");
        }
        Dense<double> pinned = host_matrix(Layout::column_major, Memory::pinned);
        const RoundTrip pinned_baseline = measure(pinned, Method::cuda_memcpy, "pinned", {});
        measure(pinned, Method::tandem, "pinned", pinned_baseline);
        pinned = {};

        const RoundTrip baseline = measure(pageable_, Method::cuda_memcpy, "pageable", {});
        measure(pageable_, Method::tandem, "pageable", baseline);
        Dense<double> row_major = host_matrix(Layout::row_major, Memory::ordinary);
        measure(row_major, Method::tandem, "row-major", baseline);
    }

private:
    Dense<double> host_matrix(Layout layout, Memory memory) const {
        return {original_.rows(), original_.cols(), {layout, test_.options.storage.padding, memory}};
    }

    // Round -1 only warms up.
    int first_round() const { return median_hides_first_run(test_.options.iterations) ? 0 : -1; }

    // So that a copy which does nothing cannot pass on what the one before it left. A transpose is the public API's
    // quickest way to fill a matrix.
    void wipe_device() {
        device_ms([&] {
            require(api::transpose_gpu<double>(blank_.rows(), blank_.cols(), blank_.data(), blank_.ld(), device_.data(),
                                               device_.ld(), nullptr),
                    "transpose");
        });
    }

    bool device_holds_original() {
        device_.download(pageable_);
        return same_bits(pageable_, original_) && device_.padding_intact();
    }

    Transfer within_device() {
        DeviceDense<double> source(original_, test_.options.storage.padding);
        Transfer result;
        for (int round = first_round(); round < test_.options.iterations; ++round) {
            wipe_device();
            const double ms = wall_ms([&] { cuda().copy(source.view(), device_.view()); });
            if (round >= 0) result.times.push_back(ms);
            result.correct &= device_holds_original();
        }
        return result;
    }

    RoundTrip measure(Dense<double>& host, Method method, const std::string& memory, const RoundTrip& baseline) {
        const bool ours = method == Method::tandem;
        if (!ours && !have_gpu()) return {};
        RoundTrip result;
        host.assign(original_);
        for (int round = first_round(); round < test_.options.iterations; ++round) {
            wipe_device();
            const double up =
                wall_ms([&] { ours ? device_.upload(host) : cuda().copy(host.stored(), device_.view()); });
            host.fill(no_value);
            const double down =
                wall_ms([&] { ours ? device_.download(host) : cuda().copy(device_.view(), host.stored()); });
            result.down.correct &= same_bits(host, original_) && host.padding_intact();
            if (round < 0) continue;
            result.up.times.push_back(up);
            result.down.times.push_back(down);
        }
        // A round trip alone would miss two faults that undo each other, such as no change of layout either way.
        result.up.correct = device_holds_original();

        const std::string name = !ours                                     ? "cudaMemcpy"
                                 : host.storage().memory == Memory::pinned ? "Tandem"
                                                                           : "Tandem staged";
        print(memory, "device", name, result.up, baseline.up);
        print("device", memory, name, result.down, baseline.down);
        return result;
    }

    void print(const std::string& from, const std::string& to, const std::string& method, const Transfer& transfer,
               const Transfer& baseline, int passes = 1) {
        constexpr std::size_t place_width = 9;
        constexpr std::size_t method_width = 13;
        const auto bytes =
            static_cast<double>(array_bytes(original_.rows(), original_.cols(), passes * sizeof(double)));
        const double ms = median(transfer.times);
        Row row = test_.describe({original_.rows(), original_.cols()});
        row.push_back(text_cell("from", from, place_width));
        row.push_back(text_cell("to", to, place_width));
        row.push_back(text_cell("by", method, method_width));
        row.push_back(measure_cell("ms", ms));
        row.push_back(measure_cell("GB/s", giga_rate(bytes, ms)));
        row.push_back(measure_cell("vs cudaMemcpy", median(baseline.times) / ms));
        table_.print(row, transfer.correct ? std::vector<std::string>() : std::vector{method});
    }

    const Case& test_;
    Table& table_;
    const Dense<double> original_;
    Dense<double> pageable_;
    DeviceDense<double> device_;
    DeviceDense<double> blank_;
};

void bandwidth(const Case& test, Table& table) { Bandwidth(test, table).run(); }

const Registration bandwidth_driver(
    {.name = "bandwidth",
     .summary = "Times and checks copies of a double matrix to, from and within the device.",
     .category = Category::transfer,
     .by_precision = {nullptr, bandwidth, nullptr, nullptr}});

}  // namespace
}  // namespace tandem::programs
