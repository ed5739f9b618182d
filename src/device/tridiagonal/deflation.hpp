// Deflation as in LAPACK's laed2 (Dongarra and Sorensen, 1987): an item goes if its z is negligible, or if its value
// is so near the next one's that a rotation can make it so.
//
// But each item is judged against its own size, not against the norm. The eigenvectors of a graded matrix are graded
// too, and their products keep that grading, so its small eigenpairs come out as accurately as its large ones. The same
// goes for the blocks of a split matrix, although the tree takes no notice of them.
#pragma once

#include "device/tridiagonal/arithmetic.hpp"
#include "device/tridiagonal/merge.hpp"

namespace tandem::tridiagonal {

template <typename R, typename Block>
class Deflation {
public:
    TANDEM_HOST_DEVICE Deflation(Block block, const Merge<R>& merge) : block_(block), merge_(merge) {}

    // `vectors` is the strip of the pieces' eigenvectors.
    template <typename Matrix>
    TANDEM_HOST_DEVICE void run(Matrix vectors) {
        sort_items(vectors);
        choose_scale();
        drop_small_components();
        find_rotations();
        assign_slots();
    }

private:
    static constexpr R tolerance = 2 * ulp<R>;
    // Dropping a z moves its vector by that over the gap to the next eigenvalue, even where rounding errors would not.
    static constexpr R negligible = ulp<R> / 256;
    static constexpr R least_size = merge_norm<R> * merge_range<R>;

    template <typename Matrix>
    TANDEM_HOST_DEVICE void sort_items(Matrix vectors) const {
        const Tear<R> tear = merge_.tear();
        const R lower_factor = copysign(1 / tear.skew, tear.coupling);
        const R root_of_rho = sqrt(fabs(tear.coupling)) * sqrt(tear.strength);
        const int half = merge_.upper_size;
        const Index cut = merge_.begin + half;
        block_.for_each(merge_.size, [&](int i) {
            const bool upper = i < half;
            const R value = merge_.values[i];
            R z = 0;
            if (tear.coupling != 0) z = upper ? vectors(cut - 1, i) * tear.skew : vectors(cut, i - half) * lower_factor;
            // Dropping z(i) changes each entry (i, j) by rho z(i) z(j), which is to be small beside both items.
            if (root_of_rho * fabs(z) <= negligible * sqrt(fabs(value))) z = 0;

            const bool wins_tie = upper == (merge_.ties == Ties::upper_first);
            int low = upper ? half : 0;  // searches the other piece
            for (int high = upper ? merge_.size : half; low < high;) {
                const int middle = (low + high) / 2;
                if (wins_tie ? merge_.values[middle] < value : merge_.values[middle] <= value) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            merge_.items[i + low - half] = {value, z, i, upper, !upper};
        });
    }

    // From the items that the coupling reaches. z takes over all but a factor near 1 from rho, so that its squares are
    // in range wherever the weights are.
    TANDEM_HOST_DEVICE void choose_scale() {
        const R reached = block_.maximum(merge_.size, [&](int i) {
            const Item<R> item = merge_.items[i];
            return item.z == 0 ? 0 : fabs(item.value);
        });
        const Tear<R> tear = merge_.tear();
        scale_ = merge_scale(fmax(reached, tear.above() + tear.below()));
        const R rho = fabs(tear.coupling) * scale_;
        z_scale_ = 1 / unit_scale(sqrt(rho));
        rho_ = rho / z_scale_ / z_scale_;
    }

    // The other items become candidates for poles. Their moves come first.
    TANDEM_HOST_DEVICE void drop_small_components() {
        const auto stays = [&](int i) {
            const R z = merge_.items[i].z * z_scale_;
            return rho_ * z * z > tolerance * tolerance * least_size;
        };
        const auto weigh = [&](int i) { return PoleCount{stays(i), 0, 0}; };
        const auto move = [&](int i, PoleCount before) {
            Item<R> item = merge_.items[i];
            if (stays(i)) {
                item.value *= scale_;
                item.z *= z_scale_;
                merge_.candidates[before.poles] = item;
            } else {
                const int slot = merge_.size - 1 - (i - before.poles);
                merge_.moves[slot] = {1, 0, item.source, false, {slot, slot}};
                merge_.slot_values[slot] = item.value;
            }
        };
        candidates_ = block_.enumerate(merge_.size, weigh, move).poles;
    }

    // LAPACK also rotates poles that lie apart, if the angle is small. That mixes vectors which the matrix keeps apart.
    static TANDEM_HOST_DEVICE bool can_rotate(const Item<R>& held, const Item<R>& next) {
        const R size = fmax(fabs(next.value), least_size);
        return held.z != 0 && next.value - held.value <= 2 * tolerance * size;
    }

    // Leaves in items[i] what candidate i is after it has absorbed those before it.
    TANDEM_HOST_DEVICE void scan(Item<R> held, int begin, int end) const {
        Item<R> ahead = merge_.candidates[begin];
        for (int i = begin; i < end; ++i) {
            Item<R> next = ahead;
            if (i + 1 < end) ahead = merge_.candidates[i + 1];
            Move<R> move{1, 0, next.source, can_rotate(held, next), {0, 0}};
            if (move.joins) {
                const R length = sqrt(held.z * held.z + next.z * next.z);
                move.cosine = next.z / length;
                move.sine = held.z / length;
                const R value = next.value - move.sine * move.sine * (next.value - held.value);
                next = {fmax(value, held.value), length, next.source, held.upper || next.upper,
                        held.lower || next.lower};
            }
            merge_.moves[i] = move;
            merge_.items[i] = held = next;
        }
    }

    // A rotation changes the test for the next one, so the scan is serial by nature. Stretches are therefore scanned as
    // if nothing came in, and again whenever the stretch before carries something new out. That ends with the serial
    // scan's result, in about the time of the longest chain of rotations.
    TANDEM_HOST_DEVICE void find_rotations() const {
        int length = 2;
        while (8 * length * length < candidates_) length *= 2;
        const int stretches = (candidates_ + length - 1) / length;
        const auto scan_if_new = [&](int s) {
            const int end = (s + 1) * length;
            if (merge_.carries[s].is_new)
                scan(merge_.carries[s].item, s * length, end < candidates_ ? end : candidates_);
        };
        const auto renew_carry = [&](int s) {
            const bool joins = s > 0 && can_rotate(merge_.items[s * length - 1], merge_.candidates[s * length]);
            const Item<R> now = joins ? merge_.items[s * length - 1] : Item<R>{};
            const Item<R> old = merge_.carries[s].item;
            const bool is_new =
                now.value != old.value || now.z != old.z || now.upper != old.upper || now.lower != old.lower;
            merge_.carries[s] = {now, is_new};
            return is_new;
        };
        block_.for_each(stretches, [&](int s) { merge_.carries[s] = {Item<R>{}, true}; });
        for (int round = 0; round < stretches; ++round) {  // each settles at least one more
            block_.for_each(stretches, scan_if_new);
            if (!block_.any(stretches, renew_carry)) break;
        }
    }

    // The candidates that are rotated away take the slots between the roots and the dropped items.
    TANDEM_HOST_DEVICE void assign_slots() const {
        const auto is_pole = [&](int i) { return i + 1 == candidates_ || !merge_.moves[i + 1].joins; };
        const auto weigh = [&](int i) {
            return is_pole(i) ? PoleCount{1, merge_.items[i].upper, merge_.items[i].lower} : PoleCount{0, 0, 0};
        };
        const auto place = [&](int i, PoleCount before) {
            const Item<R> item = merge_.items[i];
            if (is_pole(i)) {
                const Columns columns{item.upper ? before.upper : Columns::none,
                                      item.lower ? before.lower : Columns::none};
                merge_.moves[i].target = columns;
                merge_.poles[before.poles] = {item.value, rho_ * item.z * item.z};
                merge_.components[before.poles] = {item.z, columns};
            } else {
                const int slot = candidates_ - 1 - (i - before.poles);
                const R sine = merge_.moves[i + 1].sine;
                const R gap = merge_.candidates[i + 1].value - item.value;
                merge_.moves[i].target = {slot, slot};
                merge_.slot_values[slot] = (item.value + sine * sine * gap) / scale_;
            }
        };
        const PoleCount pole_count = block_.enumerate(candidates_, weigh, place);
        block_.for_each(1, [&](int) {
            *merge_.pole_count = pole_count;
            *merge_.scale = scale_;
        });
    }

    Block block_;
    Merge<R> merge_;
    R scale_ = 1;
    R z_scale_ = 1;
    R rho_ = 0;
    int candidates_ = 0;
};

}  // namespace tandem::tridiagonal
