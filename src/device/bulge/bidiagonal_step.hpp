// The chase of a lower band matrix to lower bidiagonal form, on the stations of stations.hpp.
//
// Without symmetry a step makes two reflectors. H clears the first column of `left`, and fills `diagonal`. G clears the
// first row of that, and travels to the station below, whose `left` shares its columns.
#pragma once

#include "device/bulge/stations.hpp"

namespace tandem::kernels::bulge {

// The step turns `left` into H^H left F and `diagonal` into H^H diagonal G, where F = I - sigma u u^H is the G of the
// station above, H = I - tau v v^H, and G = I - rho g g^H. That is left - y u^H - v q^T and diagonal - v z^T - w g^H.
template <typename E>
struct alignas(16) BidiagonalVectors {
    E u[order];
    E y[order];
    E v[order];
    E q[order];
    E z[order];
    E g[order];
    E sums[shares][order];
    E column_sums[shares][order];
    E sigma;
};

template <typename E>
struct BidiagonalChase {
    using Vectors = BidiagonalVectors<E>;

    Band<E> band;
    VectorRef<RealOf<E>> d;
    VectorRef<RealOf<E>> e;
    MatrixRef<E> h_reflectors;
    MatrixRef<E> g_reflectors;

    constexpr E entry(Index i, Index j) const { return i < j ? E{} : band(i, j); }
};

// Step k of sweep r. The station below waits for G, and the one above for the row that slides out, so each leaves as
// soon as it is known.
template <typename E, typename Threads, typename Mailboxes>
TANDEM_HOST_DEVICE void step(const Threads& threads, const Mailboxes& mailboxes, const BidiagonalChase<E>& chase,
                             Station<E>& station, BidiagonalVectors<E>& s, int r, int k) {
    const Index n = chase.d.size;
    const int first = r % order;
    const int last = (r - 1) % order;
    const int pivot_column = k > 0 ? first : last;  // the top station has a column to reduce and no bulge
    const auto from_below = [&](int slot) {
        return k + 1 < stations_in_sweep(n, r - 1) ? mailboxes.receive(k, slot, r - 1) : E{};
    };

    // Take in F, and slide.
    threads.each([&](int i, int share) {
        if (share == 0) {
            const E entry = k > 0 ? mailboxes.receive(k, reflector_slots + i, r) : E{};
            s.u[i] = i == first ? from_real<E>(1) : entry;
            if (i == first) s.sigma = entry;
        } else if (share == 1 && r > 1) {
            const E entry = from_below(row_slots + i);
            station.left(last, i) = i == last ? entry : E{};
            if (i == last) return;
            station.left(i, last) = station.diagonal(i, last);
            station.diagonal(last, i) = entry;
            station.diagonal(i, last) = E{};
        }
    });

    // Make H from the first column of left F. The corner comes later than its row, and is not needed until now.
    threads.each([&](int i, int share) {
        s.sums[share][i] = sum_of_share<E>(share, [&](E& sum, int j) { add_product(sum, station.left(i, j), s.u[j]); });
    });
    const auto y = [&](int i) { return s.sigma * total(s.sums, i); };
    const auto column = [&](int i) { return station.left(i, pivot_column) - y(i); };
    const Reflector<E> h = make_reflector<E>(threads, column, first);
    threads.each([&](int i, int share) {
        const E entry = i == first ? h.tau : column(i) * h.scale * h.inverse_pivot;
        if (share == 0 && i == 0 && r > 1) station.diagonal(last, last) = from_below(diagonal_slot);
        if (share == 1) s.v[i] = i == first ? from_real<E>(1) : entry;
        if (share == 2) s.y[i] = y(i);
        if (share == 3) keep(chase.h_reflectors, r, k, i, entry);
    });

    // Find q and z, and send the first row of `left`.
    threads.each([&](int i, int share) {
        s.column_sums[share][i] =
            sum_of_share<E>(share, [&](E& sum, int j) { add_product(sum, conj(s.v[j]), station.left(j, i)); });
        s.sums[share][i] =
            sum_of_share<E>(share, [&](E& sum, int j) { add_product(sum, conj(s.v[j]), station.diagonal(j, i)); });
    });
    const E v_y = threads.sum([&](int i) { return conj(s.v[i]) * s.y[i]; });
    threads.each([&](int i, int share) {
        if (share == 0) {
            s.q[i] = conj(h.tau) * (total(s.column_sums, i) - v_y * conj(s.u[i]));
            const E entry = station.left(first, i) - s.y[first] * conj(s.u[i]) - s.q[i];
            if (k > 0) mailboxes.send(k - 1, row_slots + i, r, i == first ? from_real<E>(h.beta) : entry);
        }
        if (share == 1) s.z[i] = conj(h.tau) * total(s.sums, i);
    });

    // Make G from the first row of H^H diagonal.
    const auto row = [&](int j) { return conj(station.diagonal(first, j) - s.z[j]); };
    const Reflector<E> g = make_reflector<E>(threads, row, first);
    threads.each([&](int i, int share) {
        const E entry = i == first ? g.tau : row(i) * g.scale * g.inverse_pivot;
        if (share == 0 && k + 1 < stations_in_sweep(n, r)) mailboxes.send(k + 1, reflector_slots + i, r, entry);
        if (share == 1) s.g[i] = i == first ? from_real<E>(1) : entry;
        if (share == 2) keep(chase.g_reflectors, r, k, i, entry);
        if (share != 3 || i != first) return;
        if (k > 0) return mailboxes.send(k - 1, diagonal_slot, r, from_real<E>(g.beta));
        chase.d[r] = g.beta;
        chase.e[r - 1] = h.beta;
    });

    // Update both blocks while the messages travel.
    threads.each([&](int i, int share) {
        s.sums[share][i] =
            sum_of_share<E>(share, [&](E& sum, int j) { add_product(sum, station.diagonal(i, j), s.g[j]); });
    });
    const E z_g = threads.sum([&](int j) { return s.z[j] * s.g[j]; });
    threads.each([&](int i, int share) {
        const E minus_y = -s.y[i];
        const E minus_v = -s.v[i];
        const E minus_w = g.tau * (s.v[i] * z_g - total(s.sums, i));
        for (int j = share * share_size; j < (share + 1) * share_size; ++j) {
            E in_left = station.left(i, j);
            E in_diagonal = station.diagonal(i, j);
            add_product(in_left, minus_y, conj(s.u[j]));
            add_product(in_left, minus_v, s.q[j]);
            add_product(in_diagonal, minus_v, s.z[j]);
            add_product(in_diagonal, minus_w, conj(s.g[j]));
            station.left(i, j) = in_left;
            station.diagonal(i, j) = in_diagonal;
        }
    });
}

}  // namespace tandem::kernels::bulge
