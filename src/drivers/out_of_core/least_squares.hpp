// geqrs and gels. What they do element by element, the host does: the bus would be slower.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "drivers/gels.hpp"
#include "drivers/out_of_core/qr.hpp"

namespace tandem::out_of_core {

// Counted from 1, and 0 if there is none.
template <Scalar T>
int first_zero_on_diagonal(Operand<const T> a) {
    const HostVector<const T> diagonal = a.storage().diagonal();
    for (Index i = 0; i < diagonal.size; ++i) {
        if (diagonal[i] == T{0}) return static_cast<int>(i + 1);
    }
    return 0;
}

// Calls visit(element, piece) for all of A, on the copy threads. One thread has each piece.
template <Scalar T, typename Visit>
void for_each_element(Slabs<T>& slabs, HostMatrix<T> a, const std::vector<Tile>& pieces, Visit visit) {
    slabs.on_host(std::ssize(pieces), [&](Index piece) {
        const HostMatrix<T> block = a(pieces[piece].rows, pieces[piece].cols);
        for (Index j = 0; j < block.cols; ++j) {
            for (Index i = 0; i < block.rows; ++i) visit(block(i, j), piece);
        }
    });
}

template <Scalar T>
std::vector<Tile> pieces_of(HostMatrix<T> a) {
    return cut_into_tiles({a.all_rows(), a.all_cols()}, tuning::host_pass_elements);
}

// The largest real or imaginary part, with NaN counted as infinity.
template <Scalar T>
Real<T> size_of(Slabs<T>& slabs, Operand<T> a) {
    const std::vector<Tile> pieces = pieces_of(a.storage());
    std::vector<Real<T>> largest(pieces.size() + 1);
    for_each_element(slabs, a.storage(), pieces, [&](T entry, Index piece) {
        for (const Real<T> size : {std::abs(std::real(entry)), std::abs(std::imag(entry))}) {
            if (!(size <= largest[piece]))
                largest[piece] = std::isnan(size) ? std::numeric_limits<Real<T>>::infinity() : size;
        }
    });
    return std::ranges::max(largest);
}

// A = factor A, or its conjugate. A factor of zero clears NaN too.
template <Scalar T>
void rescale(Context& context, Slabs<T>& slabs, Real<T> factor, bool conjugated, Operand<T> a) {
    if (factor == 1 && !conjugated) return;
    context.call.wrote_to_host_matrix = true;
    for_each_element(slabs, a.storage(), pieces_of(a.storage()), [=](T& entry, Index) {
        entry = factor == 0 ? T{0} : factor * (conjugated ? conjugate(entry) : entry);
    });
}

// As the in-core gels. A wide A is factored as its transpose, which leaves LQ as LAPACK stores it, and solves the
// conjugate problem.
template <Scalar T>
int gels(Context& context, Op op, Operand<T> a, Operand<T> b) {
    using Size = least_squares::Size<T>;
    const bool wide = a.rows < a.cols;
    const bool conjugated = wide && is_complex<T>;
    const bool overdetermined = wide == (op != Op::none);
    const Operand<T> tall = wide ? transposed(a) : a;
    const Operand<T> top = b({0, tall.cols}, {0, b.cols});
    const Operand<T> bottom = b({tall.cols, b.rows}, {0, b.cols});
    const Operand<T> given = overdetermined ? b : top;
    Qr<T> qr(context, tall.rows, context.workspace.device_vector<T>(tall.cols), Qr<T>::Factors::to_be_made,
             tall.row_major() || b.row_major());
    Slabs<T>& slabs = qr.slabs();

    const Real<T> size_of_a = size_of(slabs, a);
    if (size_of_a == 0) {
        rescale(context, slabs, 0, false, b);
        return 0;
    }
    const Real<T> a_factor = Size::safe_factor(size_of_a);
    const Real<T> b_factor = Size::safe_factor(size_of(slabs, given));
    rescale(context, slabs, a_factor, false, a);
    qr.factor(tall);
    if (const int zero = first_zero_on_diagonal<T>(tall)) return zero;

    rescale(context, slabs, b_factor, conjugated, given);
    overdetermined ? qr.fit(tall, b) : qr.solve_adjoint(tall, b);
    rescale(context, slabs, a_factor / b_factor, conjugated, overdetermined ? top : b);
    if (overdetermined) rescale(context, slabs, 1 / b_factor, conjugated, bottom);
    return 0;
}

}  // namespace tandem::out_of_core
