// Bulge chasing (Lang, 1993) as a systolic array, for the kernel and the simulator alike.
//
// Sweep r reduces column r - 1 and chases the first column of the bulge down the band. Its step k works on two square
// blocks in the rows from r + k b on: the one on the diagonal, and its neighbour on the left. Station k takes step k of
// every sweep and keeps those two blocks. From one sweep to the next they slide down the diagonal by a single row, so
// only vectors travel: a reflector to the station below, and the row that slides out to the station above.
//
// A block's entry lies at its row and column numbers modulo b. Sliding then overwrites one row and one column.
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

// The step turns `left` into H^H left G and `diagonal` into H^H diagonal H, where G = I - sigma u u^H comes from the
// station above and H = I - tau v v^H is its own. That is left - y u^H - v q^T and diagonal - v w^H - w v^H.
template <typename E>
struct alignas(16) Vectors {
    E u[order];
    E y[order];
    E v[order];
    E q[order];
    E w[order];
    E row_sums[shares][order];
    E column_sums[shares][order];
    E sigma;
};

// The matrix, continued by zeros in all directions.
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
struct Chase {
    Band<E> band;
    VectorRef<RealOf<E>> d;
    VectorRef<RealOf<E>> e;
    MatrixRef<E> reflectors;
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
template <typename E, typename Threads>
TANDEM_HOST_DEVICE void load(const Threads& threads, const Chase<E>& chase, Station<E>& station, int k) {
    const auto number = [&](int place) { return Index{k} * order + (place == 0 ? order : place); };
    threads.each([&](int i, int share) {
        for (int j = share * share_size; j < (share + 1) * share_size; ++j) {
            station.left(i, j) = chase.band(number(i), number(j) - order);
            station.diagonal(i, j) = chase.band(number(i), number(j));
        }
        if (k == 0 && i == 0 && share == 0) chase.d[0] = real_part(chase.band(0, 0));
    });
}

// Step k of sweep r. `Mailboxes` have send(station, slot, sweep, value) and receive(station, slot, sweep), which waits.
template <typename E, typename Threads, typename Mailboxes>
TANDEM_HOST_DEVICE void step(const Threads& threads, const Mailboxes& mailboxes, const Chase<E>& chase,
                             Station<E>& station, Vectors<E>& s, int r, int k) {
    const Index n = chase.d.size;
    const int first = r % order;
    const int last = (r - 1) % order;
    const int pivot_column = k > 0 ? first : last;  // the top station has a column to reduce and no bulge
    const auto sum_of_share = [](int share, auto add_term) {
        E even{};
        E odd{};
        for (int j = share * share_size; j < (share + 1) * share_size; j += 2) {
            add_term(even, j);
            add_term(odd, j + 1);
        }
        return even + odd;
    };

    // Take in G, and slide.
    threads.each([&](int i, int share) {
        const auto from_below = [&](int slot) {
            return k + 1 < stations_in_sweep(n, r - 1) ? mailboxes.receive(k, slot, r - 1) : E{};
        };
        if (share == 0) {
            const E entry = k > 0 ? mailboxes.receive(k, reflector_slots + i, r) : E{};
            s.u[i] = i == first ? from_real<E>(1) : entry;
            if (i == first) s.sigma = entry;
        } else if (share == 1 && r > 1) {
            const E leaving = i == last ? E{} : station.diagonal(i, last);
            const E entry = from_below(row_slots + i);
            station.left(last, i) = i == last ? entry : E{};
            if (i == last) return;
            station.left(i, last) = leaving;
            station.diagonal(last, i) = entry;
            station.diagonal(i, last) = conj(entry);
        } else if (share == 2 && r > 1 && i == 0) {
            station.diagonal(last, last) = from_below(diagonal_slot);
        }
    });

    // Make H from the first column of left G, and pass it on at once.
    threads.each([&](int i, int share) {
        s.row_sums[share][i] =
            sum_of_share(share, [&](E& sum, int j) { add_product(sum, station.left(i, j), s.u[j]); });
    });
    const auto y = [&](int i) { return s.sigma * total(s.row_sums, i); };
    const auto x = [&](int i) { return station.left(i, pivot_column) - y(i); };
    const Reflector<E> h = make_reflector<E>(threads, x, first);
    threads.each([&](int i, int share) {
        const E entry = i == first ? h.tau : x(i) * h.scale * h.inverse_pivot;
        const Index offset = Index{k} * order + (i - first + order) % order;
        if (share == 0 && k + 1 < stations_in_sweep(n, r)) mailboxes.send(k + 1, reflector_slots + i, r, entry);
        if (share == 1) s.v[i] = i == first ? from_real<E>(1) : entry;
        if (share == 2) s.y[i] = y(i);
        if (share == 3 && chase.reflectors.rows > 0 && offset < n - r) chase.reflectors(offset, n - r) = entry;
    });

    // Find q and w, and with them the row that will slide out.
    threads.each([&](int i, int share) {
        s.row_sums[share][i] =
            sum_of_share(share, [&](E& sum, int j) { add_product(sum, station.diagonal(i, j), s.v[j]); });
        s.column_sums[share][i] =
            sum_of_share(share, [&](E& sum, int j) { add_product(sum, conj(s.v[j]), station.left(j, i)); });
    });
    const auto p = [&](int i) { return h.tau * total(s.row_sums, i); };
    const E v_y = threads.sum([&](int i) { return conj(s.v[i]) * s.y[i]; });
    const RealOf<E> half_v_p = threads.sum([&](int i) { return real_part(conj(h.tau * s.v[i]) * p(i)); }) / 2;
    threads.each([&](int i, int share) {
        if (share == 0) {
            s.q[i] = conj(h.tau) * (total(s.column_sums, i) - v_y * conj(s.u[i]));
            const E entry = station.left(first, i) - s.y[first] * conj(s.u[i]) - s.q[i];
            if (k > 0) mailboxes.send(k - 1, row_slots + i, r, i == first ? from_real<E>(h.beta) : entry);
        } else if (share == 1) {
            s.w[i] = p(i) - s.v[i] * half_v_p;
            if (i != first) return;
            const RealOf<E> entry = real_part(station.diagonal(i, i)) - 2 * real_part(s.w[i]);
            if (k > 0) return mailboxes.send(k - 1, diagonal_slot, r, from_real<E>(entry));
            chase.d[r] = entry;
            chase.e[r - 1] = h.beta;
        }
    });

    // Update both blocks while the messages travel.
    threads.each([&](int i, int share) {
        const E minus_y = -s.y[i];
        const E minus_v = -s.v[i];
        const E minus_w = -s.w[i];
        for (int j = share * share_size; j < (share + 1) * share_size; ++j) {
            E in_left = station.left(i, j);
            E in_diagonal = station.diagonal(i, j);
            add_product(in_left, minus_y, conj(s.u[j]));
            add_product(in_left, minus_v, s.q[j]);
            add_product(in_diagonal, minus_v, conj(s.w[j]));
            add_product(in_diagonal, minus_w, conj(s.v[j]));
            station.left(i, j) = in_left;
            station.diagonal(i, j) = in_diagonal;
        }
    });
}

// All the work of the stations from `begin` up to `end`. Every step waits only for steps that come earlier in this
// order.
template <typename E, typename Threads, typename Mailboxes>
TANDEM_HOST_DEVICE void run(const Threads& threads, const Mailboxes& mailboxes, const Chase<E>& chase,
                            Station<E>* stations, Vectors<E>& vectors, int begin, int end) {
    for (int k = begin; k < end; ++k) load(threads, chase, stations[k - begin], k);
    for (int r = 1; begin < stations_in_sweep(chase.d.size, r); ++r) {
        for (int k = begin; k < end && k < stations_in_sweep(chase.d.size, r); ++k) {
            step(threads, mailboxes, chase, stations[k - begin], vectors, r, k);
        }
    }
}

}  // namespace tandem::kernels::bulge
