// On one thread the scan would take longer than the GPU's factorization.
#include "dispatch/nan_scan.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <vector>

#include "core/affinity.hpp"
#include "core/signals.hpp"
#include "core/tuning.hpp"
#include "host/resources.hpp"

namespace tandem::dispatch {
namespace {

// Looks at every `step`-th column from `first`. A complex number is two reals.
template <std::floating_point R>
bool columns_have_nan(const ArrayArgument& a, Index first, Index step) {
    const Index parts = a.precision.is_complex() ? 2 : 1;
    const Index unit = a.diagonal == Diagonal::unit ? 1 : 0;
    for (Index j = first; j < a.cols; j += step) {
        const R* column = static_cast<const R*>(a.data) + j * a.ld * parts;
        const Range rows{a.part == Part::lower ? std::min(j + unit, a.rows) : 0,
                         a.part == Part::upper ? std::min(j + 1 - unit, a.rows) : a.rows};
        if (std::any_of(column + rows.begin * parts, column + rows.end * parts, [](R x) { return std::isnan(x); }))
            return true;
    }
    return false;
}

bool has_nan(const ArrayArgument& a) {
    const auto scan = a.precision.is_double() ? columns_have_nan<double> : columns_have_nan<float>;
    const Index threads =
        std::min({a.rows * a.cols / tuning::scanned_elements_worth_a_thread, a.cols, host::cores().of_process});
    if (threads <= 1) return scan(a, 0, 1);

    std::vector<std::future<bool>> shares;  // a share that gets no thread is scanned when it is asked for
    shares.reserve(threads);
    const cpu_set_t mask = host::process_mask();
    for (Index first = 0; first < threads; ++first) {
        const AffinityWidened widened(mask);
        const SignalsBlocked blocked;
        shares.push_back(std::async(scan, a, first, threads));
    }
    return std::ranges::any_of(shares, [](std::future<bool>& share) { return share.get(); });
}

}  // namespace

int position_of_nan(const Arguments& arguments) {
    for (const ArrayArgument& array : arguments.arrays()) {
        if (array.use == ArrayArgument::Use::input && has_nan(array)) return array.position;
    }
    return arguments.position_of_nan_scalar();
}

}  // namespace tandem::dispatch
