// The operations of device/nonsymmetric.hpp that are independent tasks (i, j), which may run in any order.
#pragma once

#include "device/nonsymmetric.hpp"
#include "device/nonsymmetric/views.hpp"

namespace tandem::kernels::nonsymmetric {

template <typename E>
struct MarkNonzeros {
    MatrixRef<const E> a;
    MatrixRef<device::PatternWord> pattern;

    TANDEM_HOST_DEVICE void operator()(Index word, Index j) const {
        const Index top = word * device::pattern_word_bits;
        device::PatternWord bits = 0;
        for (Index i = top; i < smaller(top + device::pattern_word_bits, a.rows); ++i) {
            if (i != j && a(i, j) != E{}) bits |= device::PatternWord{1} << (i - top);
        }
        pattern(word, j) = bits;
    }
};

template <typename E>
struct SumLines {
    using Squares = SumOfSquares<RealOf<E>>;

    MatrixRef<const E> a;
    VectorRef<const device::Exponent> exponents;
    Range lines;
    MatrixRef<Squares> sums;

    TANDEM_HOST_DEVICE void operator()(Index number, Index part) const {
        const bool is_row = number < lines.size();
        const Index line = lines.begin + number % lines.size();
        const Index others = a.rows - lines.size();
        const Index length = ceil_div(others, sums.cols);
        const Index end = smaller((part + 1) * length, others);
        Squares sum{};
        TANDEM_UNROLL(4)
        for (Index k = part * length; k < end; ++k) {
            const Index other = k < lines.begin ? k : k + lines.size();
            const Index i = is_row ? line : other;
            const Index j = is_row ? other : line;
            sum = sum + Squares::of(times_two_to(a(i, j), exponents[j] - exponents[i]));
        }
        sums(number, part) = sum;
    }
};

template <typename E>
struct ScaleSimilarly {
    VectorRef<const device::Exponent> exponents;
    MatrixRef<E> a;

    TANDEM_HOST_DEVICE void operator()(Index i, Index j) const {
        a(i, j) = times_two_to(a(i, j), exponents[j] - exponents[i]);
    }
};

template <typename E>
struct ColumnSums {
    MatrixRef<const E> a;
    VectorRef<RealOf<E>> sums;

    TANDEM_HOST_DEVICE void operator()(Index j, Index /*only*/) const {
        RealOf<E> sum = 0;
        for (Index i = 0; i < a.rows; ++i)
            sum += is_real<E> ? size_of(a(i, j)) : std::hypot(real_part(a(i, j)), imaginary_part(a(i, j)));
        sums[j] = sum;
    }
};

template <typename E>
struct MarkSplits {
    MatrixRef<const E> h;
    VectorRef<std::int32_t> splits;

    TANDEM_HOST_DEVICE void operator()(Index k, Index /*only*/) const { splits[k] = k == 0 || is_negligible(h, k); }
};

}  // namespace tandem::kernels::nonsymmetric
