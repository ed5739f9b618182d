// Matrices in the order of elimination, as the kernels, the simulator and the CPU's panels see them.
#pragma once

#include "device/element.hpp"
#include "device/indefinite.hpp"

namespace tandem::kernels::indefinite {

template <typename E>
struct Ordered {
    E* data;
    Index step;
    Index ld;

    constexpr E& operator()(Index i, Index j) const { return data[i * step + j * ld]; }
};

// Of a matrix that is not empty, and whose entries are aligned to their size.
template <typename T, Space space>
auto ordered(Matrix<T, space> a, bool reversed = false) {
    using Plain = Element<std::remove_const_t<T>>;
    using E = std::conditional_t<std::is_const_v<T>, const Plain, Plain>;
    E* const first = reinterpret_cast<E*>(a.data);
    return reversed ? Ordered<E>{first + (a.rows - 1) + (a.cols - 1) * a.ld, -1, -a.ld} : Ordered<E>{first, 1, a.ld};
}

// A whole matrix, of which the lower triangle is stored.
template <typename E>
struct Symmetric {
    using Value = std::remove_const_t<E>;

    Ordered<E> lower;
    bool hermitian;

    constexpr Value mirrored(Value x) const { return conjugate_if(hermitian, x); }
    constexpr Value on_diagonal(Value x) const { return hermitian ? from_real<Value>(real_part(x)) : x; }

    constexpr Value operator()(Index i, Index j) const {
        return conjugate_if<Value>(hermitian && i < j, lower(i < j ? j : i, i < j ? i : j));
    }
    constexpr void set(Index i, Index j, Value x) const {
        lower(i < j ? j : i, i < j ? i : j) = conjugate_if(hermitian && i < j, x);
    }
};

template <typename T, Space space>
auto symmetric(SymmetricForm form, Matrix<T, space> a) {
    const auto lower = ordered(a, form.reversed());
    return Symmetric<std::remove_pointer_t<decltype(lower.data)>>{lower, form.hermitian};
}

template <typename E>
struct Panel {
    template <Scalar T, Space space>
    Panel(SymmetricForm of, const device::IndefinitePanel<T, space>& panel)
        : form(of),
          rows(static_cast<int>(panel.l.rows)),
          width(static_cast<int>(panel.l.cols)),
          l(ordered(panel.l, of.reversed())),
          w(ordered(panel.w, of.reversed())),
          factors(ordered(panel.factors, of.reversed())),
          positions(panel.positions.data),
          swaps(panel.swaps.data) {}

    SymmetricForm form;
    int rows;
    int width;
    Ordered<E> l;
    Ordered<E> w;
    Ordered<E> factors;
    Pivot* positions;
    Pivot* swaps;
};

}  // namespace tandem::kernels::indefinite
