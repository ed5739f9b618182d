// Test ratios for the nonsymmetric eigenproblem, as in checks.hpp. Matrices may have any scale.
#pragma once

#include <vector>

#include "support/checks.hpp"

namespace tandem::support {

// Eigenvalues as LAPACK stores them: a complex routine's w, or a real one's wr and then its wi.
template <Scalar T>
struct Spectrum {
    static constexpr Index arrays = is_complex<T> ? 1 : 2;

    static Spectrum of_order(Index n) { return {std::vector<T>(arrays * n)}; }

    // Returns call(w) or call(wr, wi), for n eigenvalues that are stored in this way.
    static int pass(T* data, Index n, const auto& call) {
        if constexpr (is_complex<T>) {
            return call(data);
        } else {
            return call(data, data + n);
        }
    }
    int pass(const auto& call) { return pass(stored.data(), size(), call); }

    Index size() const { return std::ssize(stored) / arrays; }

    std::complex<double> operator[](Index i) const {
        return {std::real(stored[i]), is_complex<T> ? std::imag(stored[i]) : std::real(stored[size() + i])};
    }

    // The other half of a real matrix's conjugate pair, or i itself.
    Index partner(Index i) const {
        const double imaginary = is_complex<T> ? 0 : (*this)[i].imag();
        return i + (imaginary > 0 ? 1 : 0) - (imaginary < 0 ? 1 : 0);
    }

    std::vector<std::complex<double>> values() const {
        std::vector<std::complex<double>> all(size());
        for (Index i = 0; i < size(); ++i) all[i] = (*this)[i];
        return all;
    }

    std::vector<T> stored;
};

// How far the sums of the values and of their squares are from the traces of A and A^2, over n ulp and |A|_F or its
// square. This and the next two give infinity unless each pair is adjacent, with the positive imaginary part first.
template <Scalar T>
double trace_ratio(const Dense<T>& a, const Spectrum<T>& spectrum);

// The worst |A v - w v| or |u^H A - w u^H|, over n |A| ulp and that vector's norm.
template <Scalar T>
double eigenvector_ratio(Side side, const Dense<T>& a, const Spectrum<T>& spectrum, const Dense<T>& vectors);

// geev's vectors have a 2-norm of 1, and a real largest entry. In trevc's the largest |re| + |im| is 1.
enum class Normalization { geev, trevc };

// By how many ulps the worst vector misses that.
template <Scalar T>
double normalization_ratio(Normalization kind, const Spectrum<T>& spectrum, const Dense<T>& vectors);

// The largest distance when each of `reference` in turn takes the nearest value that is left, over the largest of them.
// This is no ratio: it grows with the eigenvalues' condition numbers.
double matching_distance(std::vector<std::complex<double>> values, std::span<const std::complex<double>> reference);

// |A Q - Q B| / (n |A| ulp) and |I - Q^H Q| / (n ulp). An empty Q leaves only |A|_F and |B|_F to compare.
template <Scalar T>
FactorRatios similarity_ratios(const Dense<T>& a, const Dense<T>& q, const Dense<T>& b);

// The same for the reflectors and the Hessenberg matrix that gehrd leaves.
template <Scalar T>
FactorRatios hessenberg_ratios(const Dense<T>& a, const Dense<T>& factors, Same<std::span<const T>> tau);

// With zeros below the subdiagonal.
template <Scalar T>
Dense<T> hessenberg_part(Dense<T> a);

// Whether T is triangular but for standard 2 x 2 blocks, and has these eigenvalues in this order.
template <Scalar T>
bool is_schur_form(const Dense<T>& t, const Spectrum<T>& spectrum);

// What gebal and geevx say of a balancing. The rows count from 1.
template <Scalar T>
struct Balancing {
    std::int32_t ilo = 0;
    std::int32_t ihi = 0;
    std::vector<Real<T>> scale = {};
};

// D^-1 P^T A P D. It is empty unless the swaps are in range, the factors are powers of two, and the result is upper
// triangular outside ilo to ihi.
template <Scalar T>
Dense<T> balanced(const Dense<T>& a, const Balancing<T>& balancing);

// The largest factor between the 2-norms of a row and its column, within ilo to ihi. Zero lines do not count.
template <Scalar T>
double imbalance(const Dense<T>& b, const Balancing<T>& balancing);

}  // namespace tandem::support
