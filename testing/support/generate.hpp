// Seeded test matrices, each made in O(mn) time. docs/reference/testing-drivers.md describes the kinds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/dense.hpp"

namespace tandem::support {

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
