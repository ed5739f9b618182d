// The operations of device/nonsymmetric.hpp that give each vector a block of threads, with the collectives that
// device/tridiagonal/arithmetic.hpp describes. A real matrix's conjugate pair is one vector, in the first of its
// blocks.
#pragma once

#include "core/tuning.hpp"
#include "device/nonsymmetric.hpp"
#include "device/nonsymmetric/views.hpp"

namespace tandem::kernels::nonsymmetric {

struct NothingShared {};

template <typename E>
struct MakeReflector {
    using Shared = NothingShared;

    VectorRef<E> x;
    VectorRef<E> tau;
    VectorRef<E> v;
    VectorRef<E> scaled_v;

    TANDEM_HOST_DEVICE void operator()(const auto& block, Shared& /*shared*/, int /*only*/) const {
        using Squares = SumOfSquares<RealOf<E>>;
        const int size = static_cast<int>(x.size);
        const E alpha = x[0];
        const auto h = Householder<E>::of(alpha, block.sum(size - 1, [&](int i) { return Squares::of(x[i + 1]); }));
        block.for_each(size, [&](int i) {
            const E entry = i == 0 ? from_real<E>(1) : h.entry(x[i]);
            x[i] = i == 0 ? from_real<E>(h.beta) : entry;
            v[i] = entry;
            scaled_v[i] = h.tau * entry;
            if (i == 0) tau[0] = h.tau;
        });
    }
};

template <typename E>
constexpr Complex<RealOf<E>> as_complex(E x) {
    return {real_part(x), imaginary_part(x)};
}

// A vector in one column, or with its real and imaginary parts in two. The steps may be negative.
template <typename E>
struct ComplexColumn {
    using Value = Complex<RealOf<std::remove_const_t<E>>>;

    E* data;
    Index step;
    Index to_imaginary;  // 0 if there is one column

    TANDEM_HOST_DEVICE Value operator[](int i) const {
        const Value first = as_complex(data[i * step]);
        return to_imaginary == 0 ? first : Value{first.re, real_part(data[i * step + to_imaginary])};
    }

    TANDEM_HOST_DEVICE void set(int i, Value x) const {
        if constexpr (is_real<E>) {
            data[i * step] = x.re;
            if (to_imaginary != 0) data[i * step + to_imaginary] = x.im;
        } else {
            data[i * step] = x;
        }
    }
};

// Whether rows k - 1 and k of a Schur form are a 2 x 2 block.
template <typename E>
constexpr bool ends_pair(MatrixRef<const E> t, Index k) {
    return is_real<E> && k > 0 && k < t.rows && t(k, k - 1) != E{};
}

// One or two entries of an eigenvector, which may have been scaled down together with all the others.
template <typename R>
struct Solved {
    Complex<R> x[2];
    int exponent;
};

// Solves with a diagonal block of T - lambda I. A pivot under `least` is raised to it.
template <typename R>
struct ShiftedSolver {
    using C = Complex<R>;

    R least;
    R bound;

    TANDEM_HOST_DEVICE Solved<R> solve(C pivot, C rhs) const {
        if (size_of(pivot) < least) pivot = {least, 0};
        int exponent = 0;
        if (size_of(rhs) > bound * size_of(pivot))
            exponent = std::ilogb(smaller(bound, R{1})) + std::ilogb(size_of(pivot)) - std::ilogb(size_of(rhs)) - 1;
        return {{quotient(times_two_to(rhs, exponent), pivot), C{}}, exponent};
    }

    // With complete pivoting. The block is (a, b; c, d).
    TANDEM_HOST_DEVICE Solved<R> solve(C a, C b, C c, C d, C upper, C lower) const {
        const bool swaps_rows = larger(size_of(c), size_of(d)) > larger(size_of(a), size_of(b));
        if (swaps_rows) exchange(a, c), exchange(b, d), exchange(upper, lower);
        const bool swaps_columns = size_of(b) > size_of(a);
        if (swaps_columns) exchange(a, b), exchange(c, d);
        if (size_of(a) < least) a = {least, 0};

        const C multiplier = quotient(c, a);
        const Solved<R> second = solve(d - multiplier * b, lower - multiplier * upper);
        const Solved<R> first = solve(a, times_two_to(upper, second.exponent) - b * second.x[0]);
        Solved<R> both{{first.x[0], times_two_to(second.x[0], first.exponent)}, first.exponent + second.exponent};
        if (swaps_columns) exchange(both.x[0], both.x[1]);
        return both;
    }

    TANDEM_HOST_DEVICE static void exchange(C& a, C& b) {
        const C kept = a;
        a = b;
        b = kept;
    }
};

// The left vectors of T are the right ones of T^H, which is upper triangular again if it is read backwards. All indices
// here are counted that way. A pair's two columns then change places, which conjugates its vector, as it must.
//
// Between the copies of a repeated eigenvalue, both a pivot and its right-hand side are rounding errors. Their
// quotients would compound from row to row, and leave the vectors nearly dependent. So where a right-hand side is
// within that noise, the pivot is raised to the noise, and not just to LAPACK's one ulp.
template <typename E>
struct SubstituteShifted {
    using R = RealOf<E>;
    using C = Complex<R>;

    struct Shared {
        C rhs[device::most_substituted_rows];
        C solution[device::most_substituted_rows];
    };

    SubstituteShifted(Side side, MatrixRef<const E> t, Range rows, device::SubstitutionScales<R> scales, MatrixRef<E> x)
        : t_(t),
          x_(x),
          left_(side == Side::left),
          n_(static_cast<int>(t.rows)),
          begin_(static_cast<int>(left_ ? t.rows - rows.end : rows.begin)),
          end_(begin_ + static_cast<int>(rows.size())),
          bound_(scales.bound),
          least_scale_(scales.of_rounding),
          noise_(tandem::tuning::schur_noise_ulps * std::sqrt(static_cast<R>(t.rows)) * ulp<R>) {}

    // Those of the earlier eigenvalues are zero in these rows.
    int vectors() const { return n_ - begin_; }

    TANDEM_HOST_DEVICE void operator()(const auto& block, Shared& shared, int number) const {
        const int j = begin_ + number;
        if (is_second(j)) return;
        const bool is_pair = is_second(j + 1);
        const int length = j + (is_pair ? 2 : 1);
        const int count = smaller(end_, length) - begin_;
        const C lambda =
            is_pair ? C{t(j, j).re, std::sqrt(size_of(t(j, j + 1))) * std::sqrt(size_of(t(j + 1, j)))} : t(j, j);
        const R least = larger(ulp<R> * size_of(lambda), least_divisor<R>);
        const R noise = noise_ * larger(size_of(lambda), least_scale_);
        const int sign = left_ ? -1 : 1;
        const ComplexColumn<E> x{&x_(stored(0), stored(j)), sign, is_pair ? sign * x_.ld : 0};

        block.for_each(count, [&](int r) { shared.rhs[r] = x[begin_ + r]; });
        const R own_size = j < end_ ? smaller(bound_, R{1}) : larger(size_of(x[j]), size_of(x[length - 1]));
        int exponent = 0;
        for (int end = count; end > 0;) {
            const int top = end - (is_second(begin_ + end - 1) ? 2 : 1);
            const int i = begin_ + top;
            const R rhs_size = larger(size_of(shared.rhs[top]), size_of(shared.rhs[end - 1]));
            const bool is_noise = rhs_size <= noise * times_two_to(own_size, exponent);
            const ShiftedSolver<R> solver{is_noise ? larger(noise, least) : least, bound_};
            const Solved<R> solved = i == j ? own_entries(j, is_pair, lambda, noise)
                                     : end - top == 1
                                         ? solver.solve(t(i, i) - lambda, shared.rhs[top])
                                         : solver.solve(t(i, i) - lambda, t(i, i + 1), t(i + 1, i),
                                                        t(i + 1, i + 1) - lambda, shared.rhs[top], shared.rhs[top + 1]);
            block.for_each(count, [&](int r) {  // writes none of the right-hand sides that a slower thread still reads
                if (r >= end) {
                    shared.solution[r] = times_two_to(shared.solution[r], solved.exponent);
                } else if (r >= top) {
                    shared.solution[r] = r == top ? solved.x[0] : solved.x[1];
                } else {
                    const C rhs = times_two_to(shared.rhs[r], solved.exponent) - t(begin_ + r, i) * solved.x[0];
                    shared.rhs[r] = end - top == 1 ? rhs : rhs - t(begin_ + r, i + 1) * solved.x[1];
                }
            });
            exponent += solved.exponent;
            end = top;
        }
        if (exponent != 0) block.for_each(length, [&](int i) { x.set(i, times_two_to(x[i], exponent)); });
        block.for_each(count, [&](int r) { x.set(begin_ + r, shared.solution[r]); });
    }

private:
    constexpr int stored(int i) const { return left_ ? n_ - 1 - i : i; }
    constexpr C t(int i, int j) const { return as_complex(left_ ? conj(t_(stored(j), stored(i))) : t_(i, j)); }
    constexpr bool is_second(int i) const { return ends_pair(t_, left_ ? n_ - i : i); }

    // A pair's first entry is real and its second imaginary, which keeps X triangular. A pair that only rounding has
    // made gets entries of equal size, so that its two vectors are far from parallel.
    TANDEM_HOST_DEVICE Solved<R> own_entries(int j, bool is_pair, C lambda, R noise) const {
        const R one = smaller(bound_, R{1});
        if (!is_pair) return {{{one, 0}, C{}}, 0};
        const R above = t(j, j + 1).re;
        const R below = t(j + 1, j).re;
        if (larger(size_of(above), size_of(below)) <= noise) return {{{one, 0}, {0, above > 0 ? one : -one}}, 0};
        if (size_of(above) >= size_of(below)) return {{{one, 0}, {0, one * (lambda.im / above)}}, 0};
        return {{{one * (-lambda.im / below), 0}, {0, one}}, 0};
    }

    MatrixRef<const E> t_;
    MatrixRef<E> x_;
    bool left_;
    int n_;
    int begin_;
    int end_;
    R bound_;
    R least_scale_;
    R noise_;  // relative to the eigenvalue, or to that scale
};

template <typename E>
struct NormalizeEigenvectors {
    using R = RealOf<E>;
    using C = Complex<R>;
    using Shared = NothingShared;

    Side side;
    device::Normalization normalization;
    MatrixRef<const E> t;
    VectorRef<const device::Exponent> exponents;
    MatrixRef<const E> source;
    MatrixRef<E> target;

    // The squared norm of some entries, and the first of the largest among them.
    struct Survey {
        R squares;
        R largest;
        int row;
        C entry;

        friend constexpr Survey operator+(const Survey& a, const Survey& b) {
            Survey sum = b.largest > a.largest || (b.largest == a.largest && b.row < a.row) ? b : a;
            sum.squares = a.squares + b.squares;
            return sum;
        }
    };

    TANDEM_HOST_DEVICE void operator()(const auto& block, Shared& /*shared*/, int j) const {
        if (ends_pair(t, j)) return;
        const bool is_pair = ends_pair(t, j + 1);
        const int n = static_cast<int>(source.rows);
        const ComplexColumn<const E> x{&source(0, j), 1, is_pair ? source.ld : 0};
        const ComplexColumn<E> y{&target(0, j), 1, is_pair ? target.ld : 0};

        const R size = block.maximum(n, [&](int i) { return size_of(x[i]); });
        if (size == 0 || normalization == device::Normalization::largest_entry)
            return block.for_each(n, [&](int i) { y.set(i, size == 0 ? C{} : x[i] / size); });

        const auto unbalanced = [&](int i) {
            const int exponent = exponents.size > 0 ? exponents[i] : 0;
            return times_two_to(x[i] / size, side == Side::left ? -exponent : exponent);
        };
        const R new_size = block.maximum(n, [&](int i) { return size_of(unbalanced(i)); });
        const Survey all = block.sum(n, [&](int i) {
            const C entry = unbalanced(i) / new_size;
            return Survey{squared_modulus(entry), squared_modulus(entry), i, entry};
        });
        const C phase = is_real<E> && !is_pair ? C{1, 0} : conj(all.entry) / std::sqrt(all.largest);
        const R norm = std::sqrt(all.squares);
        block.for_each(n, [&](int i) {
            const C entry = unbalanced(i) / new_size * phase / norm;
            y.set(i, i == all.row ? C{entry.re, 0} : entry);
        });
    }
};

}  // namespace tandem::kernels::nonsymmetric
