// Level-3 BLAS on host matrices, in the two forms that the drivers know.
#pragma once

#include <array>

#include "core/matrix.hpp"

namespace tandem {

// How a square factor is stored: whole, or as one triangle of a symmetric or Hermitian matrix.
struct Symmetry {
    Part triangle = Part::all;
    bool hermitian = false;
};

// C = beta C + the sum of alpha op_a(A) op_b(B) over the terms, within one part of C. That is gemm, and with a triangle
// each of the rank-k and rank-2k updates. With beta = 0, C is not read.
template <Scalar T>
struct Product {
    struct Term {
        T alpha;
        HostMatrix<const T> a;
        HostMatrix<const T> b;
    };

    Op op_a;
    Op op_b;
    std::array<Term, 2> terms;
    Index term_count;
    T beta;
    HostMatrix<T> c;
    Part part = Part::all;
    bool hermitian = false;  // beta is real, and the diagonal's imaginary part becomes zero

    Symmetry of_a = {};  // for symm and hemm, which have one term, and neither op
    Symmetry of_b = {};

    // The same product for matrices that each hold the transpose of what was meant.
    Product transposed() const {
        const auto swapped = [](const Term& term) { return Term{term.alpha, term.b, term.a}; };
        return {op_b,
                op_a,
                {swapped(terms[0]), swapped(terms[1])},
                term_count,
                beta,
                c,
                mirrored(part),
                hermitian,
                {mirrored(of_b.triangle), of_b.hermitian},
                {mirrored(of_a.triangle), of_a.hermitian}};
    }

    Index depth() const { return op_a == Op::none ? terms[0].a.cols : terms[0].a.rows; }
};

// B = alpha M B or alpha B M, where M is op(A) (trmm) or its inverse (trsm), for one triangle of A.
template <Scalar T>
struct TriangularProduct {
    bool inverse;
    Side side;
    Part triangle;
    Op op;
    Diagonal diagonal;
    T alpha;
    HostMatrix<const T> a;
    HostMatrix<T> b;

    // As for a Product.
    TriangularProduct transposed() const {
        return {inverse, side == Side::left ? Side::right : Side::left, mirrored(triangle), op, diagonal, alpha, a, b};
    }
};

}  // namespace tandem
