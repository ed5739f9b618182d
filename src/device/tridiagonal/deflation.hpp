// Deflation as in LAPACK's laed2 (Dongarra and Sorensen, 1987): an item goes if its z is negligible, or if its value
// is so near the next one's that a rotation can make it so.
//
// It starts from the items in ascending order, with a z of zero wherever the caller finds it negligible. The caller's
// *units* turn an item's value and z into a pole and its component, a component into a weight, and a pole back into a
// value.
#pragma once

#include "device/tridiagonal/arithmetic.hpp"
#include "device/tridiagonal/merge.hpp"

namespace tandem::tridiagonal {

// The first index in a range that fails a test, which only the earlier ones pass.
template <typename Test>
TANDEM_HOST_DEVICE int partition_point(int low, int high, Test test) {
    while (low < high) {
        const int middle = (low + high) / 2;
        if (test(middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// What the secular equation can resolve.
template <typename R>
struct Resolution {
    static constexpr R tolerance = 2 * ulp<R>;
    static constexpr R least_size = merge_norm<R> * merge_range<R>;
    static constexpr R dropped_weight = tolerance * tolerance * least_size;  // and any below it
    static constexpr R confused_with_zero = 2 * tolerance * least_size;      // likewise, for a pole

    // Whether two poles, in ascending order, are too near to be told apart.
    static TANDEM_HOST_DEVICE bool confuses(R low, R high) {
        return high - low <= 2 * tolerance * fmax(fabs(high), least_size);
    }
};

template <typename R, typename Block, typename Units>
class Deflation {
public:
    TANDEM_HOST_DEVICE Deflation(Block block, const Merge<R>& merge, Units units)
        : block_(block), merge_(merge), units_(units) {}

    TANDEM_HOST_DEVICE void run() {
        drop_small_components();
        find_rotations();
        assign_slots();
    }

private:
    // The other items become candidates for poles. Their moves come first.
    TANDEM_HOST_DEVICE void drop_small_components() {
        const auto stays = [&](int i) {
            return units_.weight(units_.component(merge_.items[i].z)) > Resolution<R>::dropped_weight;
        };
        const auto weigh = [&](int i) { return PoleCount{stays(i), 0, 0}; };
        const auto move = [&](int i, PoleCount before) {
            Item<R> item = merge_.items[i];
            if (stays(i)) {
                item.value = units_.pole(item.value);
                item.z = units_.component(item.z);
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
        return held.z != 0 && Resolution<R>::confuses(held.value, next.value);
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
                merge_.poles[before.poles] = {item.value, units_.weight(item.z)};
                merge_.components[before.poles] = {item.z, columns};
            } else {
                const int slot = candidates_ - 1 - (i - before.poles);
                const R sine = merge_.moves[i + 1].sine;
                const R gap = merge_.candidates[i + 1].value - item.value;
                merge_.moves[i].target = {slot, slot};
                merge_.slot_values[slot] = units_.value(item.value + sine * sine * gap);
            }
        };
        const PoleCount pole_count = block_.enumerate(candidates_, weigh, place);
        block_.for_each(1, [&](int) {
            *merge_.pole_count = pole_count;
            *merge_.scale = units_.scale;
        });
    }

    Block block_;
    Merge<R> merge_;
    Units units_;
    int candidates_ = 0;
};

}  // namespace tandem::tridiagonal
