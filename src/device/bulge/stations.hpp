// Bulge chasing (Lang, 1993) as a systolic array, for the kernel and the simulator alike.
//
// Sweep r reduces column r - 1 and chases the first column of the bulge down the band. Its step k works on two square
// blocks in the rows from r + k b on: the one on the diagonal, and its neighbour on the left. Station k takes step k of
// every sweep and keeps those two blocks. From one sweep to the next they slide down the diagonal by a single row, so
// only vectors travel: a reflector to the station below, and the row that slides out to the station above.
//
// A block's entry lies at its row and column numbers modulo b. Sliding then overwrites one row and one column.
//
// Each kind of chase, Hermitian and bidiagonal, brings its own `step`.
#pragma once

#include <limits>

#include "core/matrix.hpp"
#include "device/band.hpp"
#include "device/element.hpp"

namespace tandem::kernels::bulge {

inline constexpr int order = device::bulge_order;

// A row's columns are split into shares, with a thread for each.
inline constexpr int shares = 4;
inline constexpr int share_size = order / shares;

constexpr int stations_in_sweep(Index n, Index r) { return static_cast<int>(ceil_div(n - r, order)); }

constexpr int station_count(Index n) { return n > 1 ? stations_in_sweep(n, 1) : 1; }

// The slots of a station's mailbox. Each is written at most once in a sweep, and read before the next write.
inline constexpr int reflector_slots = 0;
inline constexpr int row_slots = order;
inline constexpr int diagonal_slot = 2 * order;
inline constexpr int mailbox_slots = 2 * order + 1;

template <typename E>
struct Block {
    E columns[order][order + 1];  // the padding keeps a row's entries in different banks of shared memory

    constexpr E& operator()(int i, int j) { return columns[j][i]; }
};

template <typename E>
struct Station {
    Block<E> left;
    Block<E> diagonal;
};

// The Hermitian matrix that has this band in one triangle, continued by zeros in all directions.
template <typename E>
struct Band {
    MatrixRef<const E> a;
    Part triangle;
    Index width;

    constexpr E operator()(Index i, Index j) const {
        const Index row = i > j ? i : j;
        const Index col = i > j ? j : i;
        if (col < 0 || row >= a.rows || row - col > width) return E{};
        const bool lower = triangle == Part::lower;
        const E stored = lower ? a(row, col) : a(col, row);
        return i == j ? from_real<E>(real_part(stored)) : conjugate_if(lower != (i > j), stored);
    }
};

template <typename E>
constexpr RealOf<E> squared_size(E x) {
    return real_part(x) * real_part(x) + imaginary_part(x) * imaginary_part(x);
}

template <typename E>
constexpr E total(const E (&parts)[shares][order], int i) {
    static_assert(shares == 4);
    return (parts[0][i] + parts[1][i]) + (parts[2][i] + parts[3][i]);
}

// add_term(sum, j) adds the term of column j.
template <typename E, typename AddTerm>
TANDEM_HOST_DEVICE E sum_of_share(int share, AddTerm add_term) {
    E even{};
    E odd{};
    for (int j = share * share_size; j < (share + 1) * share_size; j += 2) {
        add_term(even, j);
        add_term(odd, j + 1);
    }
    return even + odd;
}

// Puts the entry at place i of the reflector of sweep r and step k where device::BulgeReflectors has it, if anywhere.
template <typename E>
TANDEM_HOST_DEVICE void keep(MatrixRef<E> reflectors, int r, int k, int i, E entry) {
    const Index offset = Index{k} * order + (i - r % order + order) % order;
    if (offset < reflectors.rows - r) reflectors(offset, reflectors.rows - r) = entry;
}

// larfg's results. Beyond its leading 1, v is x `scale` `inverse_pivot`.
template <typename E>
struct Reflector {
    RealOf<E> beta;
    E tau;
    RealOf<E> scale;
    E inverse_pivot;
};

// `Threads` run a phase for every row and share: each(f) calls f(i, share) and then passes a barrier, and sum(f) gives
// all of them the sum of f(i).
template <typename E, typename Threads, typename Column>
TANDEM_HOST_DEVICE Reflector<E> make_reflector(const Threads& threads, Column x, int first) {
    using R = RealOf<E>;
    using Limits = std::numeric_limits<R>;
    constexpr R least = Limits::min() / (Limits::epsilon() * Limits::epsilon());
    constexpr R most = Limits::max() * Limits::epsilon();
    constexpr R boost = std::is_same_v<R, float> ? 0x1p96 : 0x1p768;  // takes every smaller norm into that range

    R scale = 1;
    E alpha = x(first);
    R tail = threads.sum([&](int i) { return i == first ? 0 : squared_size(x(i)); });
    if (const R square = squared_size(alpha) + tail; square < least || square > most) {
        scale = square < least ? boost : 1 / boost;
        alpha = alpha * scale;
        tail = threads.sum([&](int i) { return i == first ? 0 : squared_size(x(i) * scale); });
    }
    if (tail == 0 && imaginary_part(alpha) == 0) return {real_part(x(first)), E{}, 1, E{}};

    const R beta = -std::copysign(std::sqrt(squared_size(alpha) + tail), real_part(alpha));
    const E pivot = alpha - from_real<E>(beta);
    const R unscale = scale == 1 ? 1 : (scale == boost ? 1 / boost : boost);
    if constexpr (std::is_same_v<E, R>) {
        return {beta * unscale, -pivot / beta, scale, 1 / pivot};
    } else {
        return {beta * unscale, -pivot * (1 / beta), scale, conj(pivot) * (1 / squared_size(pivot))};
    }
}

// Station k before the first sweep.
template <typename E, typename Threads, typename Chase>
TANDEM_HOST_DEVICE void load(const Threads& threads, const Chase& chase, Station<E>& station, int k) {
    const auto number = [&](int place) { return Index{k} * order + (place == 0 ? order : place); };
    threads.each([&](int i, int share) {
        for (int j = share * share_size; j < (share + 1) * share_size; ++j) {
            station.left(i, j) = chase.entry(number(i), number(j) - order);
            station.diagonal(i, j) = chase.entry(number(i), number(j));
        }
        if (k == 0 && i == 0 && share == 0) chase.d[0] = real_part(chase.entry(0, 0));
    });
}

// All the work of the stations from `begin` up to `end`. Every step waits only for steps that come earlier in this
// order. `Mailboxes` have send(station, slot, sweep, value) and receive(station, slot, sweep), which waits.
template <typename E, typename Threads, typename Mailboxes, typename Chase>
TANDEM_HOST_DEVICE void run(const Threads& threads, const Mailboxes& mailboxes, const Chase& chase,
                            Station<E>* stations, typename Chase::Vectors& vectors, int begin, int end) {
    for (int k = begin; k < end; ++k) load(threads, chase, stations[k - begin], k);
    for (int r = 1; begin < stations_in_sweep(chase.d.size, r); ++r) {
        for (int k = begin; k < end && k < stations_in_sweep(chase.d.size, r); ++k) {
            step(threads, mailboxes, chase, stations[k - begin], vectors, r, k);
        }
    }
}

}  // namespace tandem::kernels::bulge
