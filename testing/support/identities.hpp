// More test ratios, as in checks.hpp, each for an identity between products of matrices of moderate scale.
#pragma once

#include "support/checks.hpp"

namespace tandem::support {

// |A - L L^H| / (n |A| eps) within the leading block of that order. A and its factor are in the named triangles.
template <Scalar T>
double cholesky_ratio(const Dense<T>& a, Part triangle, const Dense<T>& factor, Index order);

// |X A - I| / (n |X| |A| eps). With a triangle named, both are the Hermitian matrices in it.
template <Scalar T>
double inverse_ratio(const Dense<T>& a, Part part, const Dense<T>& x);

// How far `product` is from op(Q) C or C op(Q), over |C| eps and Q's order. Q is that of the first tau.size()
// reflectors.
template <Scalar T>
double reflection_ratio(Side side, Op op, const Dense<T>& factors, Same<std::span<const T>> tau, const Dense<T>& c,
                        const Dense<T>& product);

// How far x is from the solution of least norm, as the part of it outside the span of the orthonormal columns of the Q
// in `factors`, over |x| eps and Q's order.
template <Scalar T>
double least_norm_ratio(const Dense<T>& factors, Same<std::span<const T>> tau, const Dense<T>& x);

// A Hermitian eigenproblem of LAPACK's itype, in the named triangles. Type 0 is the standard one, and has no B.
template <Scalar T>
struct Pencil {
    int type;
    Part triangle;
    const Dense<T>& a;
    const Dense<T>* b = nullptr;
};

// As eigen_ratios, for the first values.size() columns of z. For type 3, orthogonality is measured as Z^H A Z = W.
template <Scalar T>
FactorRatios eigenpair_ratios(const Pencil<T>& pencil, const Dense<T>& z, Same<std::span<const Real<T>>> values);

// How far the named triangle of C is from what sygst makes of a pencil whose `b` is the factor L or L^H. That is
// |A - L C L^H| / |C| for type 1, and otherwise |C - L^H A L| / |A|, each over n |L|^2 eps.
template <Scalar T>
double standard_form_ratio(const Pencil<T>& factored, const Dense<T>& c);

// |A Q - Q T| / (n |A| ulp) and |I - Q^H Q| / (n ulp). T is where sytrd leaves it in the same triangle of `reduced`.
template <Scalar T>
FactorRatios tridiagonal_form_ratios(const Dense<T>& a, Part triangle, const Dense<T>& q, const Dense<T>& reduced);

// As reflection_ratio, for a Q that is written out.
template <Scalar T>
double rotation_ratio(Side side, Op op, const Dense<T>& q, const Dense<T>& c, const Dense<T>& product);

// Each is an error over max(m, n) ulp, as in LAPACK's tests of gesvd. These matrices may have any scale.
struct SvdRatios {
    double values = 0;    // how far their norm is from |A|_F; infinity unless they descend and none is negative
    double residual = 0;  // |A - U S V^H| / |A|, or with U alone |A A^H U - U S^2| / |A|^2, and likewise with V
    double left = 0;      // |I - U^H U|
    double right = 0;     // |I - V^H V|
};

// U and V^H may each be empty, thin or square.
template <Scalar T>
SvdRatios svd_ratios(const Dense<T>& a, const Dense<T>& u, Same<std::span<const Real<T>>> values, const Dense<T>& vt);

template <Scalar T>
Dense<T> block_of(const Dense<T>& a, Range rows, Range cols) {
    Dense<T> block(rows.size(), cols.size());
    for (Index j = 0; j < block.cols(); ++j) {
        for (Index i = 0; i < block.rows(); ++i) block(i, j) = a(rows.begin + i, cols.begin + j);
    }
    return block;
}

template <Scalar T>
Dense<T> adjoint_of(const Dense<T>& a) {
    Dense<T> adjoint(a.cols(), a.rows());
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = 0; i < a.rows(); ++i) adjoint(j, i) = conjugate(a(i, j));
    }
    return adjoint;
}

}  // namespace tandem::support
