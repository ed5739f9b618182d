// One merge of divide and conquer: the eigenpairs of diag(D1, D2) + rho z z^T from those of the two halves.
//
// LAPACK's laed2 deflates and laed4 finds each root. Its own laed1 would find them one after another; here they share
// the threads, and the product that ends the merge is left to the caller.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/parallel.hpp"
#include "core/tuning.hpp"
#include "host/lapack.hpp"

namespace tandem::host {

// Z = [upper S(1:, :); lower S(lower_offset + 1:, :)], where the square S starts as the top rows of Z.
template <Scalar R>
struct Rotation {
    HostMatrix<const R> upper;
    HostMatrix<const R> lower;
    Index lower_offset;
    HostMatrix<R> z;
};

template <Scalar R>
class RankOneMerge {
public:
    // Z is block diagonal, and its first block has order `cut`. `work` has room for a copy of Z.
    RankOneMerge(const Lapack& lapack, Index threads, HostVector<R> values, HostMatrix<R> z, Index cut,
                 HostVector<R> work)
        : lapack_(lapack),
          threads_(threads),
          values_(values),
          z_(z),
          cut_(cut),
          work_(work),
          poles_(z.rows),
          weights_(z.rows),
          grouped_(z.rows) {}

    // `ascending` lists each half's eigenpairs in order, counted from 1; afterwards, the whole's. Returns info.
    template <typename Rotate>
    int run(R tie, HostVector<Index> ascending, const Rotate& rotate) {
        const Rotation<R> rotation = deflate(tie, ascending);
        if (kept_ > 0) {
            if (const int info = find_roots()) return info;
            if (kept_ > 2) refit_weights();
            form_vectors();
            rotate(rotation);
        }
        std::iota(ascending.data, ascending.data + ascending.size, 1);
        std::stable_sort(ascending.data, ascending.data + ascending.size,
                         [&](Index i, Index j) { return values_[i - 1] < values_[j - 1]; });
        return 0;
    }

private:
    // An array in the host's width.
    struct Integers {
        explicit Integers(Index size) : wide(size), narrow(size) {}
        void* data(const Lapack& lapack) { return lapack.wide() ? static_cast<void*>(wide.data()) : narrow.data(); }
        Index operator[](Index i) const { return wide[i] + narrow[i]; }  // one of them is still zero

        std::vector<Index> wide;
        std::vector<std::int32_t> narrow;
    };

    // Deflated pairs move to the end of the values and of Z. The other columns of Z are packed into the workspace in
    // three groups: zero below the cut, full, and zero above it.
    Rotation<R> deflate(R tie, HostVector<Index> ascending) {
        const Index n = z_.rows;
        std::vector<R> link(n);
        for (Index j = 0; j < n; ++j) link[j] = z_(j < cut_ ? cut_ - 1 : cut_, j);
        Integers order(n), sorted(n), placed(n), counts(std::max<Index>(n, 4));
        std::copy_n(ascending.data, n, order.wide.data());
        std::copy_n(ascending.data, n, order.narrow.data());
        rho_ = tie;
        lapack_.call_for_info<R>(Symbol::laed2, &kept_, n, cut_, values_.data, z_.data, z_.ld, order.data(lapack_),
                                 &rho_, link.data(), poles_.data(), weights_.data(), work_.data, sorted.data(lapack_),
                                 grouped_.data(lapack_), placed.data(lapack_), counts.data(lapack_));
        const HostMatrix<R> upper{work_.data, cut_, counts[0] + counts[1], cut_};
        const HostMatrix<R> lower{upper.data + cut_ * upper.cols, n - cut_, counts[1] + counts[2], n - cut_};
        return {upper, lower, counts[0], z_.columns({0, kept_})};
    }

    // Column j of Z gets the poles' distances from root j, or, for up to two roots, the eigenvector itself.
    int find_roots() {
        std::atomic<int> failure = 0;
        shared([&](Range roots) {
            for (Index j = roots.begin; j < roots.end; ++j) {
                const int info = lapack_.call_for_info<R>(Symbol::laed4, kept_, j + 1, poles_.data(), weights_.data(),
                                                          &z_(0, j), rho_, &values_[j]);
                if (info != 0) failure = info;
            }
        });
        return failure;
    }

    // The weights for which the computed roots are exact. They make the vectors orthogonal (Gu and Eisenstat, 1995).
    void refit_weights() {
        shared([&](Range rows) {
            std::vector<R> product(rows.size(), 1);
            for (Index j = 0; j < kept_; ++j) {
                for (Index i = rows.begin; i < rows.end; ++i)
                    product[i - rows.begin] *= z_(i, j) / (i == j ? -1 : poles_[i] - poles_[j]);
            }
            for (Index i = rows.begin; i < rows.end; ++i)
                weights_[i] = std::copysign(std::sqrt(product[i - rows.begin]), weights_[i]);
        });
    }

    // Their rows go into the order of the packed columns.
    void form_vectors() {
        shared([&](Range roots) {
            std::vector<R> vector(kept_);
            for (Index j = roots.begin; j < roots.end; ++j) {
                long double square = 0;  // wide enough to need no scaling
                for (Index i = 0; i < kept_; ++i) {
                    vector[i] = kept_ > 2 ? weights_[i] / z_(i, j) : z_(i, j);
                    square += static_cast<long double>(vector[i]) * vector[i];
                }
                const auto norm = static_cast<R>(std::sqrt(square));
                for (Index i = 0; i < kept_; ++i) z_(i, j) = vector[grouped_[i] - 1] / norm;
            }
        });
    }

    template <typename Body>
    void shared(const Body& body) const {
        in_parallel({0, kept_}, threads_, tuning::roots_worth_a_thread, body);
    }

    const Lapack& lapack_;
    Index threads_;
    HostVector<R> values_;
    HostMatrix<R> z_;
    Index cut_;
    HostVector<R> work_;

    Index kept_ = 0;  // pairs that were not deflated
    R rho_ = 0;
    std::vector<R> poles_;
    std::vector<R> weights_;
    Integers grouped_;
};

}  // namespace tandem::host
