// The caller's small arrays, for drivers that find them on the CPU. They are written once the matrices are home, and in
// a call on host matrices by a copy that cannot fail, so that the host can take over until then.
#pragma once

#include <algorithm>
#include <complex>
#include <limits>

#include "core/nonsymmetric_problem.hpp"
#include "drivers/common/utilities.hpp"

namespace tandem::routines {

template <typename T>
void deliver(Context& context, HostVector<T> source, T* target) {
    if (context.call.space == Space::host) {
        std::copy_n(source.data, source.size, target);
    } else if (source.size > 0) {
        copy_array(context.urgent, source.data, target, source.size);
        context.urgent.synchronize();
    }
}

// It is NaN until a driver writes it.
template <std::floating_point R>
HostVector<R> room_for_scale(Context& context, Index n) {
    const HostVector<R> scale = context.workspace.pinned_vector<R>(n);
    std::fill_n(scale.data, n, std::numeric_limits<R>::quiet_NaN());
    return scale;
}

template <Scalar T>
class Eigenvalues {
public:
    Eigenvalues(Context& context, Index n)
        : values(context.workspace.pinned_vector<std::complex<Real<T>>>(n)),
          context_(context),
          parts_(context.workspace.pinned_matrix<T>(n, is_complex<T> ? 0 : 2)) {}

    void deliver_to(const EigenvalueArrays<T>& arrays) const {
        if constexpr (is_complex<T>) {
            deliver(context_, values, arrays[0]);
        } else {
            for (Index i = 0; i < values.size; ++i) {
                parts_(i, 0) = values[i].real();
                parts_(i, 1) = values[i].imag();
            }
            for (const Index part : {0, 1}) deliver(context_, parts_.column(part), arrays[part]);
        }
    }

    const HostVector<std::complex<Real<T>>> values;

private:
    Context& context_;
    HostMatrix<T> parts_;
};

}  // namespace tandem::routines
