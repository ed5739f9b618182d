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

    // Where a window's reflectors are kept, by steps and then by bulges.
    constexpr Index first_reflector(int round, int chain) const {
        return (Index{round} * chains() + chain) * round_reflectors;
    }

    constexpr Index stored_elements() const { return first_reflector(rounds(), 0) * BulgeReflector<float>::elements; }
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
        const Triple<E> x =
            enters_ ? first_column(h, k_, *shifts) : Triple<E>{h(k_, k_ - 1), h(k_ + 1, k_ - 1), h(k_ + 2, k_ - 1)};
        reflector_ = BulgeReflector<E>::of(x, beta_);
    }

    constexpr E& operator()(int i, int j) const { return window_[i + j * Sweep::window]; }
    constexpr const BulgeReflector<E>& reflector() const { return reflector_; }

    template <int lanes>
    TANDEM_HOST_DEVICE void reflect_rows(int lane) const {
        if (!is_active_) return;
        const BulgeStep& h = *this;
        reflect<lanes>(reflector_.conjugated(), lane, Sweep::window - k_, &h(k_, k_), 1, Sweep::window);
        if (lane != 0 || enters_) return;
        h(k_, k_ - 1) = from_real<E>(beta_);
        h(k_ + 1, k_ - 1) = h(k_ + 2, k_ - 1) = E{};
    }

    template <int lanes>
    TANDEM_HOST_DEVICE void reflect_columns(int lane) const {
        if (is_active_) reflect<lanes>(reflector_, lane, k_ + 4, &(*this)(0, k_), Sweep::window, 1);
    }

private:
    // `count` triples, whose entries are `along` apart. A lane loads all of its own first, so that their waits overlap.
    template <int lanes>
    TANDEM_HOST_DEVICE static void reflect(const BulgeReflector<E>& q, int lane, int count, E* first, int along,
                                           int across) {
        constexpr int each = (Sweep::window + lanes - 1) / lanes;
        Triple<E> x[each];
        TANDEM_UNROLL()
        for (int b = 0; b < each; ++b) {
            const E* const triple = first + smaller(lane + b * lanes, count - 1) * across;
            x[b] = lane + b * lanes < count ? Triple<E>{triple[0], triple[along], triple[2 * along]} : Triple<E>{};
        }
        TANDEM_UNROLL()
        for (int b = 0; b < each; ++b) q.apply(x[b].x0, x[b].x1, x[b].x2);
        TANDEM_UNROLL()
        for (int b = 0; b < each; ++b) {
            if (lane + b * lanes >= count) continue;
            E* const triple = first + (lane + b * lanes) * across;
            triple[0] = x[b].x0, triple[along] = x[b].x1, triple[2 * along] = x[b].x2;
        }
    }

    E* window_;
    int k_;
    bool enters_;
    bool is_active_;
    RealOf<E> beta_ = 0;
    BulgeReflector<E> reflector_ = {};
};

}  // namespace tandem::kernels::nonsymmetric
