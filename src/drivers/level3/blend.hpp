// Brings a tile of a product home by adding it to C on the host. So C never goes up, which halves the traffic of a
// low-rank update.
#pragma once

#include <complex>

#include "transfer/tiles.hpp"

namespace tandem {

// A copier's HostCopy: target = fresh * source + old * target. With old = 0 the target is not read.
template <Scalar T>
struct Blend {
    T fresh = 1;
    T old = 0;
    bool hermitian = false;

    void operator()(HostMatrix<const T> source, HostMatrix<T> target, Part part) const {
        for (Index j = 0; j < source.cols; ++j) {
            const Range rows = rows_within(part, source.all_rows(), {j, j + 1});
            blend(&source(rows.begin, j), &target(rows.begin, j), rows.size());
            if (hermitian && part != Part::all) target(j, j) = std::real(target(j, j));
        }
    }

private:
    // Real weights treat the two parts of a complex number alike.
    void blend(const T* source, T* target, Index size) const {
        if (std::imag(fresh) != 0 || std::imag(old) != 0) return combine(fresh, source, old, target, size);
        combine(std::real(fresh), reinterpret_cast<const Real<T>*>(source), std::real(old),
                reinterpret_cast<Real<T>*>(target), is_complex<T> ? 2 * size : size);
    }

    template <Scalar U>
    static void combine(U x_weight, const U* __restrict x, U y_weight, U* __restrict y, Index size) {
        if (y_weight == U{0}) {
            for (Index i = 0; i < size; ++i) y[i] = x_weight * x[i];
        } else {
            for (Index i = 0; i < size; ++i) y[i] = x_weight * x[i] + y_weight * y[i];
        }
    }
};

}  // namespace tandem
