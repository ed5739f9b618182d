// The chase of a Hermitian band matrix to tridiagonal form, on the stations of stations.hpp.
#pragma once

#include "device/bulge/stations.hpp"

namespace tandem::kernels::bulge {

// The step turns `left` into H^H left G and `diagonal` into H^H diagonal H, where G = I - sigma u u^H comes from the
// station above and H = I - tau v v^H is its own. That is left - y u^H - v q^T and diagonal - v w^H - w v^H.
template <typename E>
struct alignas(16) HermitianVectors {
    E u[order];
    E y[order];
    E v[order];
    E q[order];
    E w[order];
    E row_sums[shares][order];
    E column_sums[shares][order];
    E sigma;
};

template <typename E>
struct HermitianChase {
    using Vectors = HermitianVectors<E>;

    Band<E> band;
    VectorRef<RealOf<E>> d;
    VectorRef<RealOf<E>> e;
    MatrixRef<E> reflectors;

    constexpr E entry(Index i, Index j) const { return band(i, j); }
};

// Step k of sweep r.
template <typename E, typename Threads, typename Mailboxes>
TANDEM_HOST_DEVICE void step(const Threads& threads, const Mailboxes& mailboxes, const HermitianChase<E>& chase,
                             Station<E>& station, HermitianVectors<E>& s, int r, int k) {
    const Index n = chase.d.size;
    const int first = r % order;
    const int last = (r - 1) % order;
    const int pivot_column = k > 0 ? first : last;  // the top station has a column to reduce and no bulge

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
            sum_of_share<E>(share, [&](E& sum, int j) { add_product(sum, station.left(i, j), s.u[j]); });
    });
    const auto y = [&](int i) { return s.sigma * total(s.row_sums, i); };
    const auto x = [&](int i) { return station.left(i, pivot_column) - y(i); };
    const Reflector<E> h = make_reflector<E>(threads, x, first);
    threads.each([&](int i, int share) {
        const E entry = i == first ? h.tau : x(i) * h.scale * h.inverse_pivot;
        if (share == 0 && k + 1 < stations_in_sweep(n, r)) mailboxes.send(k + 1, reflector_slots + i, r, entry);
        if (share == 1) s.v[i] = i == first ? from_real<E>(1) : entry;
        if (share == 2) s.y[i] = y(i);
        if (share == 3) keep(chase.reflectors, r, k, i, entry);
    });

    // Find q and w, and with them the row that will slide out.
    threads.each([&](int i, int share) {
        s.row_sums[share][i] =
            sum_of_share<E>(share, [&](E& sum, int j) { add_product(sum, station.diagonal(i, j), s.v[j]); });
        s.column_sums[share][i] =
            sum_of_share<E>(share, [&](E& sum, int j) { add_product(sum, conj(s.v[j]), station.left(j, i)); });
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

}  // namespace tandem::kernels::bulge
