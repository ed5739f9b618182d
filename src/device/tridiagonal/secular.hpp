// The roots of the secular equation, 1 + sum of weight(i) / (pole(i) - x) = 0.
//
// A root is measured from its nearest pole, the origin. Each step keeps the origin's term as it is, and replaces all
// the others by a constant and one pole that match their sum and its first two derivatives. So convergence is cubic,
// however small the origin's weight. A bracket catches any step that strays, and bisection takes over if steps are
// slow.
#pragma once

#include "device/tridiagonal/arithmetic.hpp"
#include "device/tridiagonal/merge.hpp"

namespace tandem::tridiagonal {

// A sum of terms weight / distance. Its derivatives are taken with the root's distance t from the origin as the unit,
// which keeps them in range however small that is.
template <typename R>
struct Terms {
    R value = 0;
    R magnitude = 0;  // of the terms, which bounds the rounding errors
    R slope = 0;
    R bend = 0;  // half the second derivative

    TANDEM_HOST_DEVICE void add(R weight, R inverse_distance, R t) {
        const R term = weight * inverse_distance;
        const R nearness = t * inverse_distance;
        const R rate = term * nearness;
        value += term;
        magnitude += fabs(term);
        slope += rate;
        bend += rate * nearness;
    }
};

// The terms at x of all poles but j and j + 1.
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE Terms<R> outer_terms(Lanes lanes, const Pole<R>* poles, int count, int j, Root<R> x) {
    Terms<R> terms;
    TANDEM_UNROLL(4)
    for (int i = lanes.first(); i < count; i += lanes.stride()) {
        const Pole<R> pole = poles[i];
        const R inverse_distance = reciprocal(-x.minus(pole.value));
        terms.add(pole.weight, static_cast<unsigned>(i - j) < 2 ? 0 : inverse_distance, fabs(x.offset));
    }
    return {lanes.sum(terms.value), lanes.sum(terms.magnitude), lanes.sum(terms.slope), lanes.sum(terms.bend)};
}

// The least positive root of rest + slope (x - 1) / (1 - (x - 1) bend / slope) - weight / x. If there is none, the
// result is negative, infinite or NaN.
template <typename R>
TANDEM_HOST_DEVICE R model_root(R rest, R slope, R bend, R weight) {
    const R q = slope > 0 ? bend * reciprocal(slope) : 0;
    const R p = 1 + q;
    const R shrink = reciprocal(fabs(rest) + slope + weight);  // for the squares
    const R a = (slope - rest * q) * shrink;
    const R b = (rest * p - slope + weight * q) * shrink;
    const R c = weight * p * shrink;
    const R radical = sqrt(b * b + 4 * a * c);
    return (b > 0 ? 2 * c : radical - b) / (b > 0 ? b + radical : 2 * a);
}

// The root between poles j and j + 1, or beyond the last. The poles are as deflation leaves them: at most merge_norm
// in size, ulps of their own size apart, and with weights that add up to at most merge_norm.
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE Root<R> secular_root(Lanes lanes, const Pole<R>* poles, int count, int j) {
    constexpr int free_steps = 3;  // later ones must halve in size, on a logarithmic scale
    constexpr int most_model_steps = 24;
    constexpr int most_steps = most_model_steps + 16 + std::numeric_limits<R>::digits;
    // No other pole is nearer than the origin, so a step of h t leaves an error of at most h^3 t.
    constexpr R last_step = R{1} / (1 << (std::numeric_limits<R>::digits / 3 + 1));

    const bool is_last = j + 1 == count;
    Pole<R> origin = poles[j];
    Pole<R> other = is_last ? Pole<R>{4 * merge_norm<R>, 0} : poles[j + 1];
    R side = 1;  // on which the root lies, at the distance t
    R t = is_last ? merge_norm<R> : (other.value - origin.value) / 2;
    R low = 0;
    R high = is_last ? 2 * t : t;
    R last_leap = 0;

    for (int step = 0; step < most_steps; ++step) {
        Terms<R> rest = outer_terms(lanes, poles, count, j, {origin.value, side * t});
        if (step == 0 && !is_last && (1 + rest.value) * t + (other.weight - origin.weight) < 0) {
            other = origin;
            origin = poles[j + 1];
            side = -1;
        }
        if (step == 0) low = tiny<R> * fmax(R{1}, 16 * origin.weight);  // the origin's term stays finite
        rest.add(other.weight, reciprocal((other.value - origin.value) - side * t), t);

        const R own = origin.weight * reciprocal(t);
        const R smooth = side * (1 + rest.value);
        const R residual = smooth - own;  // rises with t
        (residual < 0 ? low : high) = t;

        const R rate = rest.slope + own;
        if (fabs(residual) <= last_step * rate) {  // Halley's correction rounds less than a new root of the model
            const R newton = residual * reciprocal(rate);
            t -= t * residual / (rate - newton * (side * rest.bend - own));
            break;
        }
        if (fabs(residual) <= ulp<R> * (1 + rest.magnitude + own)) break;
        if (high - low <= 2 * ulp<R> * high) break;

        const R next = t * model_root(smooth, rest.slope, side * rest.bend, own);
        const R leap = fmax(next, t) * reciprocal(fmin(next, t));
        const bool is_closing_in = step < free_steps || (step < most_model_steps && leap * leap < last_leap);
        if (next > low && next < high && is_closing_in) {
            t = next;
            last_leap = leap;
        } else {
            t = high < 2 * low ? (low + high) / 2 : sqrt(low) * sqrt(high);
            last_leap = 1 / tiny<R>;
        }
    }
    return {origin.value, side * t};
}

template <typename R, typename Lanes>
TANDEM_HOST_DEVICE void find_root(Lanes lanes, const Merge<R>& merge, int j) {
    const int count = merge.pole_count->poles;
    if (j >= count) return;
    const Root<R> root = secular_root(lanes, merge.poles, count, j);
    if (lanes.first() != 0) return;
    merge.roots[j] = root;
    merge.slot_values[j] = (root.origin + root.offset) / *merge.scale;
}

// Replaces z(i) by the one for which the computed roots are exact, up to a common factor. That keeps the eigenvectors
// orthogonal in clusters (Gu and Eisenstat, 1995). Roots are paired with poles so that each factor lies in (0, 1).
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE void refit_component(Lanes lanes, const Merge<R>& merge, int i) {
    const int count = merge.pole_count->poles;
    if (i >= count) return;
    const R pole = merge.poles[i].value;
    R product = 1;
    TANDEM_UNROLL(4)
    for (int j = lanes.first(); j < count - 1; j += lanes.stride()) {
        product *= quotient(merge.roots[j].minus(pole), merge.poles[j < i ? j : j + 1].value - pole);
    }
    const R square = lanes.product(product) * merge.roots[count - 1].minus(pole);
    if (lanes.first() == 0) merge.components[i].z = copysign(sqrt(square), merge.components[i].z);
}

// Puts the eigenvalue in this slot in its place. In a tie the roots go first, and the others keep the order of their
// items, which is the reverse of their slots'. Counting takes a small part of the time that the roots take.
template <typename R, typename Lanes>
TANDEM_HOST_DEVICE void place_value(Lanes lanes, const Merge<R>& merge, int slot) {
    const int roots = merge.pole_count->poles;
    const R value = merge.slot_values[slot];
    const auto count_before = [&](int begin, int end) {
        int count = 0;
        TANDEM_UNROLL(4)
        for (int i = begin + lanes.first(); i < end; i += lanes.stride()) {
            const R other = merge.slot_values[i];
            count += i < roots || (slot >= roots && i > slot) ? other <= value : other < value;
        }
        return lanes.sum(count);
    };
    const int roots_before = slot < roots ? slot : count_before(0, roots);
    const int rank = roots_before + count_before(roots, merge.size);
    if (lanes.first() != 0) return;
    merge.values[rank] = value;
    merge.places[rank] = {slot, roots_before};
}

}  // namespace tandem::tridiagonal
