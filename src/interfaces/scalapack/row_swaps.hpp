// One process's part in a panel's row swaps.
//
// A row has each element on a cache line of its own, and often on a page of its own. ScaLAPACK walks along two for
// every swap, on one thread, and MPI packs and unpacks them an element at a time. Here threads go down the columns
// instead, and do all the swaps within this process at once. The rows that go to other processes wait meanwhile in
// *parcels*, where they are contiguous.
#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/affinity.hpp"
#include "core/matrix.hpp"
#include "core/signals.hpp"
#include "core/tuning.hpp"

namespace tandem::scalapack {

// The threads that a pass may use. Their cores are dear to find, so a pass asks for them only if it starts any.
struct Threads {
    Index most;
    cpu_set_t (*mask)() noexcept;
};

// Rows have their local numbers. The swaps are noted in their order, and then carried out in three steps: pack(), the
// exchanges of parcels in that same order, and unpack().
class RowSwaps {
public:
    void note_swap(Index i, Index j) {
        swaps_.emplace_back(i, j);
        Content &x = content(i), &y = content(j);
        std::swap(x, y);
        if (x.parcel != none) parcels_[x.parcel].to = i;
        if (y.parcel != none) parcels_[y.parcel].to = j;
    }

    // Returns the parcel to exchange. A row that has come in one may leave again in it.
    Index note_exchange(Index row) {
        Content& x = content(row);
        if (x.parcel == none) {
            x.parcel = parcel_count();
            parcels_.push_back({x.origin, row});
        }
        return x.parcel;
    }

    Index parcel_count() const { return std::ssize(parcels_); }

    // Each parcel is a column of `parcels`.
    template <Scalar T>
    void pack(HostMatrix<T> a, HostMatrix<T> parcels, Threads threads) const noexcept {
        each_column(a.cols, parcel_count() + 2 * std::ssize(swaps_), threads, [&](Index j) {
            for (Index k = 0; k < parcel_count(); ++k) parcels(j, k) = far(a, parcels_[k].from, j);
            for (const auto& [x, y] : swaps_) std::swap(a(x, j), far(a, y, j));
        });
    }

    template <Scalar T>
    void unpack(HostMatrix<T> parcels, HostMatrix<T> a, Threads threads) const noexcept {
        each_column(a.cols, parcel_count(), threads, [&](Index j) {
            for (Index k = 0; k < parcel_count(); ++k) far(a, parcels_[k].to, j) = parcels(j, k);
        });
    }

private:
    static constexpr Index none = -1;

    // What a row holds after the swaps so far.
    struct Content {
        Index origin;
        Index parcel = none;
    };

    struct Parcel {
        Index from;
        Index to;
    };

    Content& content(Index row) { return contents_.try_emplace(row, Content{row}).first->second; }

    // An element that will miss the cache. So will its neighbour in the next column, which is requested now.
    template <Scalar T>
    static T& far(HostMatrix<T> a, Index i, Index j) {
        __builtin_prefetch(&a(i, std::min(j + 1, a.cols - 1)), 1);
        return a(i, j);
    }

    template <typename Visit>
    static void each_column(Index cols, Index elements_in_each, Threads threads, const Visit& visit) {
        constexpr Index strip = tuning::row_swap_strip;
        std::atomic<Index> claimed = 0;
        const auto work = [&] {
            for (Index first = 0; (first = claimed.fetch_add(strip)) < cols;) {
                for (Index j = first; j < std::min(first + strip, cols); ++j) visit(j);
            }
        };
        const Index count = std::min(threads.most, cols * elements_in_each / tuning::row_swap_elements_worth_a_thread);
        if (count <= 1) return work();
        const AffinityWidened widened(threads.mask());
        std::vector<std::jthread> helpers;
        try {
            while (std::ssize(helpers) + 1 < count) {
                const SignalsBlocked blocked;
                helpers.emplace_back(work);
            }
        } catch (const std::exception&) {  // fewer will do
        }
        work();
    }

    std::unordered_map<Index, Content> contents_;
    std::vector<std::pair<Index, Index>> swaps_;
    std::vector<Parcel> parcels_;
};

}  // namespace tandem::scalapack
