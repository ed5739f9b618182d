// Eigenvalues by multisection on Sturm counts, in double precision whatever the matrix's.
//
// The count follows the signs of the leading minors of T - x, p(i) = (d(i) - x) p(i - 1) - e(i - 1)^2 p(i - 2), which
// needs no division. Its rounding errors amount to relative changes of a few ulps in d - x and in e (Wilkinson, 1965).
// The matrix is scaled to entries below 1, and no e is let below 2^-56. So a step changes the larger of two successive
// minors by a factor between 2^-115 and 8, and rescaling after each run of 8 keeps them in range. A steep matrix,
// whose least e lies between that and 2^-100, keeps its entries and is rescaled twice as often.
#pragma once

#include <cstdint>
#include <cstring>

#include "core/matrix.hpp"
#include "device/tridiagonal/arithmetic.hpp"

namespace tandem::tridiagonal {

inline constexpr int sturm_run = 8;
inline constexpr double least_coupling = 0x1p-56;
inline constexpr double least_steep_coupling = 0x1p-100;

TANDEM_HOST_DEVICE inline std::uint64_t bits_of(double x) {
    std::uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

TANDEM_HOST_DEVICE inline double number_with(std::uint64_t bits) {
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// Of the scaled matrix. A table has all rows for the count below, and then all for that of small_eigenvalues.hpp.
struct alignas(16) SturmRow {
    double diagonal;
    double
        before;  // the entry before it: raised and squared in the first half of the table, and as it is in the second
};

struct SturmSummary {
    double scale;
    bool is_diagonal;
    bool is_steep;
    bool has_raised_entries;
    int filled_rows;  // beyond them, every entry counts as zero

    // In the scaled matrix. Below this size, small_eigenvalues.hpp takes over.
    TANDEM_HOST_DEVICE double small_eigenvalue() const {
        if (has_raised_entries) return 0x1p-26;
        return is_steep ? least_steep_coupling : least_coupling;
    }
};

constexpr Index sturm_rows(Index n) { return round_up(n, sturm_run); }
constexpr Index sturm_table_size(Index n) { return sturm_rows(n) + n; }

// A matrix as bisection sees it. The largest d.size of its eigenvalues are wanted.
template <typename Vector>
struct Symmetric {
    Vector d;
    Vector e;

    TANDEM_HOST_DEVICE Index order() const { return d.size; }
    TANDEM_HOST_DEVICE double diagonal(Index i) const { return d[i]; }
    TANDEM_HOST_DEVICE double beside(Index i) const { return e[i]; }

    // An entry of the scaled matrix that is no larger changes no result.
    static constexpr double negligible = 0;

    // A wanted eigenvalue, if all of e is zero.
    TANDEM_HOST_DEVICE auto uncoupled(Index i) const { return d[i]; }

    // What is returned for an eigenvalue of the scaled matrix.
    static TANDEM_HOST_DEVICE double result(double x, double scale) { return x / scale; }
};

// Fills the last run with rows that lie beyond the spectrum.
template <typename Block, typename Form>
TANDEM_HOST_DEVICE void tabulate(Block block, Form t, SturmRow* rows, SturmSummary* summary) {
    const int n = static_cast<int>(t.order());
    const double beside = block.maximum(n - 1, [&](int i) { return fabs(t.beside(i)); });
    const double scale = unit_scale(fmax(beside, block.maximum(n, [&](int i) { return fabs(t.diagonal(i)); })));
    const bool coupled = block.any(static_cast<int>(t.d.size) - 1, [&](int i) { return t.e[i] != 0; });
    const auto falls_below = [&](double size) {
        return block.any(n - 1, [&](int i) { return fabs(t.beside(i) * scale) < size; });
    };
    const bool raised = falls_below(least_steep_coupling);
    const bool steep = !raised && falls_below(least_coupling);
    const double least = steep ? least_steep_coupling : least_coupling;
    const double filled_rows = block.maximum(n, [&](int i) {
        const double size = fmax(fabs(t.diagonal(i)), i > 0 ? fabs(t.beside(i - 1)) : 0);
        return size * scale > Form::negligible ? i + 1.0 : 0.0;
    });
    block.for_each(static_cast<int>(sturm_rows(n)), [&](int i) {
        const double before = i > 0 && i < n ? t.beside(i - 1) * scale : 0;
        rows[i] = {i < n ? t.diagonal(i) * scale : 4, fmax(before * before, least * least)};
        if (i < n) rows[sturm_rows(n) + i] = {fma(t.diagonal(i), scale, 0.0), before};  // with no negative zero
        if (i == 0) *summary = {scale, !coupled, steep, raised, static_cast<int>(filled_rows)};
    });
}

template <bool steep>
class SturmCount {
public:
    TANDEM_HOST_DEVICE explicit SturmCount(double x) : x_(x) {}

    // A minor of zero may have either sign, since its neighbours' differ.
    TANDEM_HOST_DEVICE void take_run(const SturmRow* rows) {
        std::uint32_t signs = high_word(minor_) >> 31U;
        TANDEM_UNROLL()
        for (int i = 0; i < sturm_run; ++i) {
            const SturmRow row = rows[i];
            const double next = fma(row.diagonal - x_, minor_, -(row.before * previous_));
            previous_ = minor_;
            minor_ = next;
            signs = shift_in(signs, high_word(next));
            if (steep && i + 1 == sturm_run / 2) rescale();
        }
        count_ += ones((signs ^ signs >> 1U) & ((1U << sturm_run) - 1));
        rescale();
    }

    // Of the eigenvalues below x.
    TANDEM_HOST_DEVICE int count() const { return count_; }

private:
    static TANDEM_HOST_DEVICE std::uint32_t high_word(double x) {
        return static_cast<std::uint32_t>(bits_of(x) >> 32U);
    }

    // Appends the top bit of `word`.
    static TANDEM_HOST_DEVICE std::uint32_t shift_in(std::uint32_t bits, std::uint32_t word) {
#ifdef __CUDA_ARCH__
        return __funnelshift_l(word, bits, 1);
#else
        return bits << 1U | word >> 31U;
#endif
    }

    static TANDEM_HOST_DEVICE int ones(std::uint32_t word) {
#ifdef __CUDA_ARCH__
        return __popc(word);
#else
        return __builtin_popcount(word);
#endif
    }

    TANDEM_HOST_DEVICE void rescale() {
        constexpr std::uint32_t exponent_field = 0x7ff00000;
        constexpr std::uint32_t exponent_of_one = 0x3ff00000;
        const std::uint32_t a = high_word(minor_) & exponent_field;
        const std::uint32_t b = high_word(previous_) & exponent_field;
        const double factor = number_with(std::uint64_t{2 * exponent_of_one - (a > b ? a : b)} << 32U);
        minor_ *= factor;
        previous_ *= factor;
    }

    double x_;
    double minor_ = 1;
    double previous_ = 0;
    int count_ = 0;
};

// The interval around one eigenvalue. Each pass counts at `points` inner points. All eigenvalues share their intervals
// until a pass parts them in the right order, so the results ascend even where rounding makes the counts waver.
class Bracket {
public:
    TANDEM_HOST_DEVICE explicit Bracket(int points) : points_(points) {}

    // That narrow it to a quarter of an ulp.
    TANDEM_HOST_DEVICE int passes() const {
        int count = 0;
        for (double parts = 1; parts * ulp<double> < 4 * (high_ - low_); parts *= points_ + 1) ++count;
        return count;
    }

    // Whether more passes would give this eigenvalue more of its own digits, unless it is too small for this count.
    template <typename R>
    TANDEM_HOST_DEVICE bool lacks_digits(const SturmSummary& summary) const {
        const double size = fmax(fabs(low_), fabs(high_));
        return size > summary.small_eigenvalue() && high_ - low_ > 4 * ulp<R> * size;
    }

    // The inner points count from 1.
    TANDEM_HOST_DEVICE double point(int i) const {
        return i > points_ ? high_ : fmin(fma(high_ - low_, i / (points_ + 1.0), low_), high_);
    }

    // So many points do not lie above the eigenvalue.
    TANDEM_HOST_DEVICE void narrow(int points_below) {
        const double low = point(points_below);
        high_ = point(points_below + 1);
        low_ = low;
    }

    TANDEM_HOST_DEVICE double middle() const { return (low_ + high_) / 2; }

private:
    int points_;
    double low_ = -3;  // by Gershgorin's theorem
    double high_ = 3;
};

// The eigenvalues of a diagonal matrix are exact, and need only be sorted.
template <typename Lanes, typename Form, typename Out>
TANDEM_HOST_DEVICE void place_diagonal_entry(Lanes lanes, Form t, Index j, Out values) {
    const auto value = t.uncoupled(j);
    int before = 0;
    for (Index i = lanes.first(); i < t.d.size; i += lanes.stride()) {
        before += i < j ? t.uncoupled(i) <= value : t.uncoupled(i) < value;
    }
    before = lanes.sum(before);
    if (lanes.first() == 0) values[before] = value;
}

}  // namespace tandem::tridiagonal
