// geqrs and gels. What they do element by element, the host does: the bus would be slower.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "drivers/common/scaling.hpp"
#include "drivers/qr/out_of_core.hpp"

namespace tandem::out_of_core {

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
    for_each_element(slabs, a.storage(), pieces,
                     [&](T entry, Index piece) { largest[piece] = std::max(largest[piece], largest_part(entry)); });
    return std::ranges::max(largest);
}

// A = factor A, or its conjugate. A factor of zero clears NaN too.
template <Scalar T>
void rescale(Context& context, Slabs<T>& slabs, Real<T> factor, bool conjugated, Operand<T> a) {
    if (factor == 1 && !conjugated) return;
    context.workspace.seal();
    context.call.wrote_to_host_matrix = true;
    for_each_element(slabs, a.storage(), pieces_of(a.storage()), [=](T& entry, Index) {
        entry = factor == 0 ? T{0} : factor * (conjugated ? conjugate(entry) : entry);
    });
}

// As the in-core gels. A wide A is factored as its transpose, which leaves LQ as LAPACK stores it, and solves the
// conjugate problem.
template <Scalar T>
int gels(Context& context, const qr::Plan& plan, const SlabPlan& slab_plan, Op op, Operand<T> a, Operand<T> b) {
    const bool wide = a.rows < a.cols;
    const bool conjugated = wide && is_complex<T>;
    const bool overdetermined = wide == (op != Op::none);
    const Operand<T> tall = wide ? transposed(a) : a;
    const Operand<T> top = b({0, tall.cols}, {0, b.cols});
    const Operand<T> bottom = b({tall.cols, b.rows}, {0, b.cols});
    const Operand<T> given = overdetermined ? b : top;
    Qr<T> qr(context, plan, slab_plan, tall.rows, context.workspace.device_vector<T>(tall.cols),
             tall.row_major() || b.row_major());
    Slabs<T>& slabs = qr.slabs();

    const Real<T> size_of_a = size_of(slabs, a);
    if (size_of_a == 0) {
        rescale(context, slabs, 0, false, b);
        return 0;
    }
    const Real<T> a_factor = safe_factor(size_of_a, safe_for_sums<Real<T>>);
    const Real<T> b_factor = safe_factor(size_of(slabs, given), safe_for_sums<Real<T>>);
    rescale(context, slabs, a_factor, false, a);
    qr.factor(tall);
    if (const int zero = first_zero_on_diagonal(tall)) return zero;

    rescale(context, slabs, b_factor, conjugated, given);
    overdetermined ? qr.fit(tall, b) : qr.solve_adjoint(tall, b);
    rescale(context, slabs, a_factor / b_factor, conjugated, overdetermined ? top : b);
    if (overdetermined) rescale(context, slabs, 1 / b_factor, conjugated, bottom);
    return 0;
}

}  // namespace tandem::out_of_core
