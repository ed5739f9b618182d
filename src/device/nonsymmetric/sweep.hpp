// A sweep of the multishift QR iteration (Braman, Byers and Mathias, 2002), in several chains of bulges at once
// (Granat, Kagstrom and Kressner, 2010).
//
// A *chain* is a run of bulges three rows apart. In a *round*, each chain goes from the top to the bottom of a *window*
// on H's diagonal, and changes nothing else. Its reflectors are kept, and then applied to the rows and columns that
// cross the window. The chains' windows touch. Near H's corners a window reaches beyond H, which counts as zero there.
#pragma once

#include "core/matrix.hpp"
#include "device/nonsymmetric/bulge.hpp"

namespace tandem::kernels::nonsymmetric {

struct Sweep {
    static constexpr int chain_bulges = 8;
    static constexpr int window = 63;  // odd, against bank conflicts, and within 64 KiB in every precision
    static constexpr int chain_rows = 3 * chain_bulges;
    static constexpr int round_steps = window - chain_rows - 1;
    static constexpr int round_reflectors = round_steps * chain_bulges;

    int order;  // at least 3
    int bulges;

    constexpr int chains() const { return (bulges + chain_bulges - 1) / chain_bulges; }

    // Until the last bulge has had its reflector in H's last two rows.
    constexpr int rounds() const {
        return (order - 2 + (chains() - 1) * window + 3 * ((bulges - 1) % chain_bulges)) / round_steps + 1;
    }

    // The window's row in which a bulge's reflector starts. The row above and the row below change too, in part.
    static constexpr int place(int step, int bulge) { return 1 + step + 3 * (chain_bulges - 1 - bulge); }

    // The row of H in which a window starts. The first bulge of all enters H at the first step.
    static constexpr int start(int round, int chain) { return round * round_steps - chain * window - place(0, 0); }

    constexpr bool meets_matrix(int start) const { return start + window > 0 && start < order; }

    // A chain's windows that meet H are numbered by their last rows, which lie a round's steps apart.
    static constexpr int number_of(int start) { return (start + window - 1) / round_steps; }
    constexpr Index chain_windows() const { return number_of(order - 1) + 1; }

    // Where such a window's reflectors are kept, by steps and then by bulges.
    constexpr Index first_reflector(int round, int chain) const {
        return (chain * chain_windows() + number_of(start(round, chain))) * round_reflectors;
    }

    constexpr Index stored_elements() const {
        return chains() * chain_windows() * round_reflectors * BulgeReflector<float>::elements;
    }
};

// One bulge's step within a window. All bulges first reflect their rows, and then all reflect their columns. The lanes
// of a step share each of those loops.
template <typename E>
class BulgeStep {
public:
    // `start` is the window's place in H, and `shifts` is null if the chain has no such bulge. This only reads.
    TANDEM_HOST_DEVICE BulgeStep(const Sweep& sweep, E* window, int start, int place, const ShiftPair<E>* shifts)
        : window_(window),
          k_(place),
          enters_(start + place == 0),
          is_active_(shifts != nullptr && start + place >= 0 && start + place + 1 < sweep.order) {
        if (!is_active_) return;
        const BulgeStep& h = *this;
        if (enters_) {
            reflector_ = BulgeReflector<E>::of(first_column(h, k_, *shifts));
            return;
        }
        const Triple<E> bulge{h(k_, k_ - 1), h(k_ + 1, k_ - 1), h(k_ + 2, k_ - 1)};
        if (size_of(bulge.x2) < least_divisor<RealOf<E>> && start + place + 2 < sweep.order && renews(bulge, *shifts))
            return;
        reflector_ = BulgeReflector<E>::of(bulge, left_over_);
    }

    constexpr E& operator()(int i, int j) const { return window_[i + j * Sweep::window]; }
    constexpr const BulgeReflector<E>& reflector() const { return reflector_; }

    template <int lanes>
    TANDEM_HOST_DEVICE void reflect_rows(int lane) const {
        if (!is_active_) return;
        const BulgeStep& h = *this;
        reflect<lanes>(reflector_.conjugated(), lane, Sweep::window - k_, &h(k_, k_), 1, Sweep::window);
        if (lane != 0 || enters_) return;
        h(k_, k_ - 1) = left_over_;
        h(k_ + 1, k_ - 1) = h(k_ + 2, k_ - 1) = E{};
    }

    template <int lanes>
    TANDEM_HOST_DEVICE void reflect_columns(int lane) const {
        if (is_active_) reflect<lanes>(reflector_, lane, k_ + 4, &(*this)(0, k_), Sweep::window, 1);
    }

private:
    // Where H's entries are tiny beside the shifts, a bulge underflows, and no longer carries them. It starts afresh if
    // that leaves only negligible entries in its column, as in LAPACK's laqr5.
    TANDEM_HOST_DEVICE bool renews(Triple<E> bulge, const ShiftPair<E>& shifts) {
        const BulgeStep& h = *this;
        reflector_ = BulgeReflector<E>::of(first_column(h, k_, shifts));
        reflector_.conjugated().apply(bulge.x0, bulge.x1, bulge.x2);
        left_over_ = bulge.x0;
        return size_of(bulge.x1) + size_of(bulge.x2) <=
               ulp<RealOf<E>> * (size_of(h(k_, k_)) + size_of(h(k_ + 1, k_ + 1)));
    }

    // `count` triples, whose entries are `along` apart. A lane loads all of its own first, so that their waits overlap.
    template <int lanes>
    TANDEM_HOST_DEVICE static void reflect(const BulgeReflector<E>& q, int lane, int count, E* first, int along,
                                           int across) {
        constexpr int each = (Sweep::window + lanes - 1) / lanes;
        Triple<E> x[each];
        TANDEM_UNROLL()
        for (int b = 0; b < each; ++b) {
            const int k = (lane + b * lanes) * across;
            x[b] = lane + b * lanes < count ? Triple<E>{first[k], first[k + along], first[k + 2 * along]} : Triple<E>{};
        }
        TANDEM_UNROLL()
        for (int b = 0; b < each; ++b) q.apply(x[b].x0, x[b].x1, x[b].x2);
        TANDEM_UNROLL()
        for (int b = 0; b < each; ++b) {
            if (lane + b * lanes >= count) continue;
            const int k = (lane + b * lanes) * across;
            first[k] = x[b].x0, first[k + along] = x[b].x1, first[k + 2 * along] = x[b].x2;
        }
    }

    E* window_;
    int k_;
    bool enters_;
    bool is_active_;
    E left_over_ = {};  // of the bulge's column
    BulgeReflector<E> reflector_ = {};
};

}  // namespace tandem::kernels::nonsymmetric
