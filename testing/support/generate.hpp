// Seeded test matrices, each made in O(mn) time. docs/reference/testing-drivers.md describes the kinds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/dense.hpp"

namespace tandem::support {

// The kinds are zero, ones, identity, rand (0 to 1), rands (-1 to 1), randn, dominant, graded, vandermonde, wilkinson,
// glued, low_rank, half_rank, clustered, saddle, and {svd, heev, poev, diag}_{arith, geo, logrand, cluster0, cluster1}.
struct Recipe {
    std::string kind = "rands";
    std::uint64_t seed = 1;
    double cond = 0;         // 0 stands for eps^(-1/2)
    bool hermitian = false;  // fills both triangles; the matrix must be square
};

std::vector<std::string> matrix_kinds();

// Throws std::invalid_argument if the recipe makes no sense.
template <Scalar T>
void generate(Dense<T>& a, const Recipe& recipe = {});

template <Scalar T>
Dense<T> generate(Index rows, Index cols, const Recipe& recipe = {}, Storage storage = {}) {
    Dense<T> a(rows, cols, storage);
    generate(a, recipe);
    return a;
}

}  // namespace tandem::support
