// Families of symmetric tridiagonal matrices that are hard for eigensolvers.
#pragma once

#include <concepts>
#include <string_view>
#include <vector>

#include "support/dense.hpp"

namespace tandem::support {

template <std::floating_point R>
struct Tridiagonal {
    std::vector<R> d;
    std::vector<R> e;  // one shorter

    Index order() const { return std::ssize(d); }

    // With both triangles.
    template <Scalar T = R>
    Dense<T> dense() const {
        Dense<T> a(order(), order());
        a.fill(0);
        for (Index i = 0; i < order(); ++i) {
            a(i, i) = d[i];
            if (i > 0) a(i, i - 1) = a(i - 1, i) = e[i - 1];
        }
        return a;
    }
};

// tridiagonal.cpp describes them.
std::vector<std::string_view> tridiagonal_families();

// For n > 0. Throws std::invalid_argument for an unknown family.
template <std::floating_point R>
Tridiagonal<R> generate_tridiagonal(std::string_view family, Index n, std::uint64_t seed = 1);

}  // namespace tandem::support
