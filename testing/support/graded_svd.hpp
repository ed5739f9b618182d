// Matrices whose singular values span many orders of magnitude, and those values in extended precision.
#pragma once

#include <string>
#include <vector>

#include "support/graded.hpp"

namespace tandem::support {

// Square or tall, with its large rows and columns first.
template <Scalar T>
struct GradedMatrix {
    Dense<T> a;
    std::vector<long double> values;  // descending
};

struct GradedRecipe {
    std::string family;  // graded_svd.cpp describes them
    double range;        // from the largest scale of a row or a column to the least
    std::uint64_t seed = 1;
};

std::vector<std::string> graded_matrix_families();

// Throws std::invalid_argument if there is no such family.
template <Scalar T>
Dense<T> generate_graded_matrix(const GradedRecipe& recipe, Index m, Index n);

// A large matrix is the Kronecker product of two small ones, so its sizes may be a little above m and n.
template <Scalar T>
GradedMatrix<T> solve_graded_matrix(const GradedRecipe& recipe, Index m, Index n);

// Descending, and to high relative accuracy however the rows and columns are scaled. For m >= n.
template <Scalar T>
std::vector<long double> exact_singular_values(const Dense<T>& a);

enum class Order { falling, rising, shuffled };

// The matrix with its rows and its columns in those orders.
template <Scalar T>
Dense<T> reordered(const Dense<T>& a, Order rows, Order cols);

}  // namespace tandem::support
