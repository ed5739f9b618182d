// Products of Householder reflectors in compact WY form (Schreiber and Van Loan, 1989).
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "core/steps.hpp"
#include "device/sums.hpp"
#include "drivers/common/utilities.hpp"

namespace tandem {

// I - V T V^H, with the zeros and ones of V and T written out, so that gemm can apply it.
template <Scalar T>
struct BlockReflector {
    DeviceMatrix<const T> v;
    DeviceMatrix<const T> t;
};

// How V^H V is formed. Where the result is itself an orthogonal matrix, it is worth three products.
enum class Gram { plain, accurate };

// Room for one block reflector.
template <Scalar T>
class ReflectorStore {
public:
    // What only form() needs lies in `scratch`.
    ReflectorStore(Context& context, Index rows, Index width, Gram gram = Gram::plain, Overlay scratch = {})
        : v_(context.workspace.device_matrix<T>(rows, width)), t_(context.workspace.device_matrix<T>(width, width)) {
        context.workspace.overlay(scratch, [&] {
            if (gram == Gram::accurate && width > tuning::widest_plain_gram)
                rest_ = context.workspace.device_matrix<T>(rows, width);
            gram_ = context.workspace.device_matrix<T>(width, width);
        });
    }

    // From reflectors as geqrf leaves them. The result lasts until the next call.
    BlockReflector<T> form(device::Queue& queue, DeviceMatrixIn<T> panel, DeviceVectorIn<T> tau) const {
        const DeviceMatrix<T> v = v_.corner(panel.rows, panel.cols);
        const DeviceMatrix<T> gram = gram_.corner(panel.cols, panel.cols);
        const DeviceMatrix<T> t = t_.corner(panel.cols, panel.cols);
        device::expand_reflectors(queue, panel, v);
        if (rest_.empty()) {
            multiply(queue, Op::adjoint, 1, v, v, 0, gram);
        } else {
            form_gram_accurately(queue, panel, v, gram);
        }
        device::triangular_factor(queue, gram, tau, t);
        return {v, t};
    }

    // The same where T is known.
    BlockReflector<T> join(device::Queue& queue, DeviceMatrixIn<T> panel, DeviceMatrixIn<T> t) const {
        const DeviceMatrix<T> v = v_.corner(panel.rows, panel.cols);
        device::expand_reflectors(queue, panel, v);
        return {v, t};
    }

private:
    // In a wide block the errors of V^H V add up to a loss of orthogonality. So V is cut into H + L (Ozaki et al.,
    // 2012). No column's norm exceeds sqrt(2), which makes H^H H exact, and H^H L + L^H V is small.
    void form_gram_accurately(device::Queue& queue, DeviceMatrix<const T> panel, DeviceMatrix<T> v,
                              DeviceMatrix<T> gram) const {
        const DeviceMatrix<T> rest = rest_.corner(v.rows, v.cols);
        device::split_digits(queue, v, rest);
        multiply(queue, Op::adjoint, 1, v, v, 0, gram);
        multiply(queue, Op::adjoint, 1, v, rest, 1, gram);
        device::expand_reflectors(queue, panel, v);
        multiply(queue, Op::adjoint, 1, rest, v, 1, gram);
    }

    DeviceMatrix<T> v_;
    DeviceMatrix<T> t_;
    DeviceMatrix<T> rest_;
    DeviceMatrix<T> gram_;
};

// Applies block reflectors of up to `width` to up to `cols` columns, on one queue. V^H C is summed in so many runs of
// rows, for the reason that device/sums.hpp gives.
template <Scalar T>
class Reflecting {
public:
    Reflecting(Context& context, device::Queue& queue, Index width, Index cols, Index runs = 1)
        : queue_(queue),
          runs_(runs),
          piece_(piece_for(width, cols)),
          strip_(context.workspace.device_matrix<T>(width + piece_, cols)) {}

    // C = op(H) C, where C is known to end in so many rows of zeros.
    void apply(Op op, const BlockReflector<T>& h, DeviceMatrix<T> c, Index zero_rows = 0) const {
        if (c.empty()) return;
        const DeviceMatrix<T> high = strip_.corner(h.v.cols, c.cols);
        const DeviceMatrix<T> low = strip_({piece_, piece_ + h.v.cols}, c.all_cols());
        const auto [projection, weights] = op == Op::none ? std::pair(low, high) : std::pair(high, low);
        const Index filled = c.rows - zero_rows;
        const Index length = round_up(ceil_div(filled, runs_), run_alignment);
        for (Range run; run.end < filled;) {
            run = {run.end, std::min(run.end + length, filled)};
            multiply_by(Op::adjoint, 1, h.v(run, h.v.all_cols()), c(run, c.all_cols()), run.begin > 0 ? 1 : 0,
                        projection);
        }
        weigh(op, h.t, projection, weights);
        multiply_by(Op::none, -1, h.v, weights, 1, c);
    }

private:
    static constexpr Index run_alignment = 256;  // rows, which keeps gemm's operands aligned and a short V in one run

    static Index piece_for(Index width, Index cols) {
        const bool is_large = width > tuning::widest_whole_reflector && cols >= tuning::pieced_reflector_aspect * width;
        return is_large ? tuning::reflector_piece : width;
    }

    void multiply_by(Op op, Real<T> alpha, DeviceMatrix<const T> a, DeviceMatrix<const T> b, Real<T> beta,
                     DeviceMatrix<T> c) const {
        if constexpr (std::is_same_v<T, std::complex<float>>) {
            if (c.cols > 1) return device::gemm3m(queue_, op, alpha, a, b, beta, c);
        }
        multiply(queue_, op, alpha, a, b, beta, c);
    }

    // weights = op(T) projection, a piece of rows at a time. That skips T's zeros, and each piece may overwrite rows of
    // the projection that no later one needs.
    void weigh(Op op, DeviceMatrix<const T> t, DeviceMatrix<T> projection, DeviceMatrix<T> weights) const {
        std::vector<Range> pieces = blocks(t.all_rows(), piece_);
        if (op != Op::none) std::ranges::reverse(pieces);
        for (const Range piece : pieces) {
            const Range needed = op == Op::none ? Range{piece.begin, t.cols} : Range{0, piece.end};
            multiply_by(op, 1, op == Op::none ? t(piece, needed) : t(needed, piece),
                        projection(needed, projection.all_cols()), 0, weights(piece, weights.all_cols()));
        }
    }

    device::Queue& queue_;
    Index runs_;
    Index piece_;
    DeviceMatrix<T> strip_;  // the projection V^H C and the weights, which lie one piece apart
};

// Applies a whole Q = H(1) ... H(k) of up to `rows` rows to up to `cols` columns, on the urgent queue.
template <Scalar T>
class ProductWithQ {
public:
    ProductWithQ(Context& context, Index rows, Index cols, Index width, Gram gram = Gram::plain, Index runs = 1)
        : queue_(context.urgent), progress_(context.call.progress), width_(width) {
        Overlay scratch;
        context.workspace.overlay(scratch, [&] { reflecting_.emplace(context, queue_, width, cols, runs); });
        store_.emplace(context, rows, width, gram, scratch);
    }

    // C = op(Q) C, where C is known to end in so many rows of zeros, all below the reflectors' square.
    void apply(Op op, DeviceMatrixIn<T> reflectors, DeviceVectorIn<T> tau, DeviceMatrix<T> c,
               Index zero_rows = 0) const {
        apply_blocks(op, reflectors, c, zero_rows, [&](const Step& step) {
            return store_->form(queue_, reflectors(step.rows, step.panel), tau(step.panel));
        });
    }

    // Puts the blocks' T side by side in `factors`, on any queue. That must be done before the next product begins.
    void form_factors(device::Queue& queue, DeviceMatrixIn<T> reflectors, DeviceVectorIn<T> tau,
                      DeviceMatrix<T> factors) const {
        for (const Step& step : steps(reflectors.rows, reflectors.cols, width_)) {
            const BlockReflector<T> h = store_->form(queue, reflectors(step.rows, step.panel), tau(step.panel));
            device::copy(queue, Op::none, h.t, factors(h.t.all_rows(), step.panel));
        }
    }

    // C = op(Q) C with those.
    void apply_formed(Op op, DeviceMatrixIn<T> reflectors, DeviceMatrixIn<T> factors, DeviceMatrix<T> c) const {
        apply_blocks(op, reflectors, c, 0, [&](const Step& step) {
            return store_->join(queue_, reflectors(step.rows, step.panel), factors({0, step.panel.size()}, step.panel));
        });
    }

private:
    void apply_blocks(Op op, DeviceMatrixIn<T> reflectors, DeviceMatrix<T> c, Index zero_rows, auto block_of) const {
        if (c.empty()) return;
        std::vector<Step> order = steps(reflectors.rows, reflectors.cols, width_);
        if (op == Op::none) std::ranges::reverse(order);
        for (const Step& step : order) {
            reflecting_->apply(op, block_of(step), c(step.rows, c.all_cols()), std::exchange(zero_rows, 0));
            progress_.add(queue_, step.rows.size(), c.cols, 2 * step.panel.size());
        }
    }

    device::Queue& queue_;
    Progress& progress_;
    Index width_;
    std::optional<Reflecting<T>> reflecting_;
    std::optional<ReflectorStore<T>> store_;
};

}  // namespace tandem
