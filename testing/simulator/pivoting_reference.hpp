// Host twins of the operations in device/pivoting.hpp. They run the kernels' own arithmetic, one column at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "collectives.hpp"
#include "device/pivoting.hpp"

namespace tandem::reference {

template <Scalar T>
using Search = pivoting::Search<kernels::Element<T>>;

template <typename T>
auto as_elements(HostMatrix<T> a) {
    using Element = kernels::Element<std::remove_const_t<T>>;
    using E = std::conditional_t<std::is_const_v<T>, const Element, Element>;
    return kernels::MatrixRef<E>{reinterpret_cast<E*>(a.data), a.rows, a.cols, a.ld};
}

// The range of long double makes scaling needless.
template <Scalar T>
void begin_pivot_search(HostMatrix<const T> a, const Search<T>& search) {
    for (Index j = 0; j < a.cols; ++j) {
        long double sum = 0;
        for (Index i = 0; i < a.rows; ++i) sum += std::norm(std::complex<long double>(a(i, j)));
        search.begin(j, static_cast<Real<T>>(std::sqrt(sum)));
    }
}

template <Scalar T>
void nominate_pivots(HostMatrixIn<T> a, const Search<T>& search, HostMatrix<T> c) {
    std::array<pivoting::Bid, pivoting::groups> winners;
    search.nominate(simulator::SerialBlock(), winners.data());
    for (Index slot = 0; slot < c.cols; ++slot) {
        for (Index i = 0; i < c.rows; ++i) as_elements(c)(i, slot) = search.candidate_entry(as_elements(a), i, slot);
    }
}

template <Scalar T>
void choose_pivots(const Search<T>& search) {
    constexpr int batch = 3;  // so that small searches have whole and partial ones
    for (int k = search.status->pivots;; ++k) {
        pivoting::Bid best = pivoting::Bid::none();
        for (Index j = 0; j < search.r.rows; ++j) best = best + search.bid(j, k);
        if (const pivoting::Next next = search.judge(best, k); next != pivoting::Next::step) {
            *search.status = {k, next == pivoting::Next::end};
            return;
        }
        for (Index j = 0; j < search.r.rows; ++j) search.template step<batch>(j, best, k);
    }
}

template <Scalar T>
void swap_columns(HostMatrix<T> a, Index first, HostVector<const Pivot> swaps) {
    for (Index j = 0; j < swaps.size; ++j) {
        for (Index i = 0; i < a.rows; ++i) std::swap(a(i, first + j), a(i, swaps[j] - 1));
    }
}

}  // namespace tandem::reference
