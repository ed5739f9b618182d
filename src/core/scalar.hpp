// The four element types, and what generic code needs to know about them.
#pragma once

#include <array>
#include <complex>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace tandem {

using Index = std::int64_t;
using Pivot = std::int32_t;  // a row number counted from 1, as LAPACK stores it

template <typename T>
concept Scalar = std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, std::complex<float>> ||
    std::same_as<T, std::complex<double>>;

template <Scalar T>
using Real = decltype(std::real(T{}));

template <Scalar T>
inline constexpr bool is_complex = !std::same_as<T, Real<T>>;

// Position in LAPACK's order s, d, c, z.
template <Scalar T>
inline constexpr int precision_index = (is_complex<T> ? 2 : 0) + (std::same_as<Real<T>, double> ? 1 : 0);

template <Scalar T>
inline constexpr char precision_letter = "sdcz"[precision_index<T>];

// One of the four types, for code that is no template.
struct Precision {
    int index;  // in LAPACK's order

    constexpr char letter() const { return "sdcz"[index]; }
    constexpr bool is_complex() const { return index >= 2; }
    constexpr bool is_double() const { return index % 2 == 1; }
    constexpr Index element_bytes() const { return Index{is_double() ? 8 : 4} * (is_complex() ? 2 : 1); }
};

template <Scalar T>
inline constexpr Precision precision_of{precision_index<T>};

inline constexpr std::array<Precision, 4> all_precisions{{{0}, {1}, {2}, {3}}};

// Unlike std::conj, keeps a real number real.
template <Scalar T>
constexpr T conjugate(T x) {
    if constexpr (is_complex<T>) x = std::conj(x);
    return x;
}

// A parameter that follows the type deduced from the others, so that 1 and -1 serve every precision.
template <typename T>
using Same = std::type_identity_t<T>;

}  // namespace tandem

// Applies X to each element type, for explicit instantiation.
#define TANDEM_FOR_EACH_SCALAR(X) X(float) X(double) X(std::complex<float>) X(std::complex<double>)

// The same with each type's letter before it, for defining names.
#define TANDEM_FOR_EACH_PRECISION(X) X(s, float) X(d, double) X(c, std::complex<float>) X(z, std::complex<double>)
