// Francis's QR iteration with one bulge.
#include <algorithm>

#include "core/tuning.hpp"
#include "drivers/nonsymmetric/window/similarity.hpp"
#include "drivers/nonsymmetric/window/widest_vectors.hpp"

namespace tandem::nonsymmetric {
namespace {

template <typename E>
void reflect_rows(const BulgeReflector<E> q, MatrixRef<E> a, int first, Range cols) {
    for (Index j = cols.begin; j < cols.end; ++j) q.apply(a(first, j), a(first + 1, j), a(first + 2, j));
}

template <typename E>
void reflect_columns(const BulgeReflector<E> q, E* __restrict x0, E* __restrict x1, E* __restrict x2, Index rows) {
    for (Index i = 0; i < rows; ++i) q.apply(x0[i], x1[i], x2[i]);
}

template <typename E>
class Francis {
    using R = RealOf<E>;

public:
    explicit Francis(const PlainWindow<E>& window) : window_(window), t_(window.t) {}

    bool run() {
        int stalled = 0;
        for (int bottom = window_.order(); bottom > 0;) {
            const int top = split_above(bottom);
            if (bottom - top <= 2) {
                if (bottom - top == 2) standardize_at(window_, top);
                bottom = top;
                stalled = 0;
            } else if (++stalled > tuning::most_window_steps_per_row * std::max(window_.order(), 10)) {
                return false;
            } else {
                sweep(top, bottom, choose_shifts(top, bottom, stalled));
            }
        }
        return true;
    }

private:
    int split_above(int bottom) const {
        int top = bottom - 1;
        while (top > 0 && !is_negligible(t_, top)) --top;
        if (top > 0) t_(top, top - 1) = E{};
        return top;
    }

    // Two unrelated shifts can lie evenly among the eigenvalues, and then nothing converges. The nearer one alone,
    // taken twice, cannot. A complex matrix falls back on it only when it has stalled, since it is slower there.
    ShiftPair<E> choose_shifts(int top, int bottom, int stalled) const {
        const int last = bottom - 1;
        if (stalled % tuning::exceptional_window_step == 0) {
            return stalled / tuning::exceptional_window_step % 2 == 1
                       ? exceptional_shifts(t_(top, top), t_(top + 1, top), t_(top + 2, top + 1))
                       : exceptional_shifts(t_(last, last), t_(last, last - 1), t_(last - 1, last - 2));
        }
        auto corner = Small<E, 2>::copied_from(t_, last - 1);
        standardize(corner);
        const ShiftPair<E> both = eigenvalues_of(corner);
        if (both.imaginary != E{} || (!is_real<E> && stalled < tuning::exceptional_window_step / 2)) return both;
        const bool first_is_nearer = size_of(both.first - t_(last, last)) < size_of(both.second - t_(last, last));
        const E nearer = first_is_nearer ? both.first : both.second;
        return {nearer, nearer, E{}};
    }

    // Whether a bulge that starts in row k leaves only negligible entries in the column before. The shifts of a bulge
    // from further up might underflow on their way past this row.
    bool can_start_at(int k, const ShiftPair<E>& shifts) const {
        const R nearby = size_of(t_(k - 1, k - 1)) + size_of(t_(k, k)) + size_of(t_(k + 1, k + 1));
        const R before = size_of(t_(k, k - 1));
        const R reach = nearby + size_of(shifts.first) + size_of(shifts.second) + size_of(shifts.imaginary);
        if (std::min(before, size_of(t_(k + 1, k))) > std::sqrt(ulp<R>) * reach) return false;  // spares the divisions
        const Triple<E> x = first_column(t_, k, shifts);
        const R tail = size_of(x.x1) + size_of(x.x2);
        const R size = size_of(x.x0) + tail;
        return size > 0 && before * (tail / size) <= ulp<R> * (size_of(x.x0) / size) * nearby;
    }

    void sweep(int top, int bottom, const ShiftPair<E>& shifts) const {
        int start = bottom - 3;
        while (start > top && !can_start_at(start, shifts)) --start;
        for (int k = start; k + 2 < bottom; ++k) {
            const Triple<E> x =
                k == start ? first_column(t_, k, shifts) : Triple<E>{t_(k, k - 1), t_(k + 1, k - 1), t_(k + 2, k - 1)};
            E beta;
            const auto q = BulgeReflector<E>::of(x, beta);
            if (k > start) {
                t_(k, k - 1) = beta;
                t_(k + 1, k - 1) = t_(k + 2, k - 1) = E{};
            } else if (k > top) {
                t_(k, k - 1) = t_(k, k - 1) * (from_real<E>(1) - conj(q.t0));
            }
            // The next reflector needs only the first two of these, so the processor can make it beside the others.
            reflect_rows(q.conjugated(), t_, k, {k, k + 3});
            reflect_columns(q, &t_(0, k), &t_(0, k + 1), &t_(0, k + 2), std::min(k + 4, bottom));
            reflect_rows(q.conjugated(), t_, k, {k + 3, t_.cols});
            reflect_columns(q, &window_.v(0, k), &window_.v(0, k + 1), &window_.v(0, k + 2), window_.v.rows);
        }
        remove_bulge(bottom - 2);
    }

    // In the last two rows it is a single entry.
    void remove_bulge(int k) const {
        if (t_(k + 1, k - 1) == E{}) return;
        const Small<E, 2> q = rotation_towards(t_(k, k - 1), t_(k + 1, k - 1));
        t_(k, k - 1) = conj(q(0, 0)) * t_(k, k - 1) + conj(q(1, 0)) * t_(k + 1, k - 1);
        t_(k + 1, k - 1) = E{};
        multiply_rows(t_, k, k, q);
        multiply_columns(t_, k + 2, k, q);
        multiply_columns(window_.v, window_.v.rows, k, q);
    }

    PlainWindow<E> window_;
    MatrixRef<E> t_;
};

}  // namespace

template <Scalar T>
bool find_schur_form(const Window<T>& window) {
    return with_widest_vectors([&] { return Francis(plain_window(window)).run(); });
}

template <Scalar T>
void choose_exceptional_shifts(HostMatrixIn<T> h, Shifts<T>& shifts) {
    const auto entries = plain(h);
    shifts.clear();
    for (Index k = h.rows - 1; k >= 2; k -= 2)
        shifts.push_back(exceptional_shifts(entries(k, k), entries(k, k - 1), entries(k - 1, k - 2)));
}

#define INSTANTIATE(T)                               \
    template bool find_schur_form(const Window<T>&); \
    template void choose_exceptional_shifts<T>(HostMatrixIn<T>, Shifts<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::nonsymmetric
