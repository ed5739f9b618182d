// Level-3 BLAS on host matrices, in the two forms that the drivers know.
#pragma once

#include <array>

#include "core/matrix.hpp"

namespace tandem {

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
};

}  // namespace tandem
