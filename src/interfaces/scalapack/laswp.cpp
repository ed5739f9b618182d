// p?laswp, for the forward row swaps of ScaLAPACK's LU, which would take longer than its updates on a GPU.
//
// Only the way through local memory changes (row_swaps.hpp). Rows still travel by ScaLAPACK's p?swap, in the messages
// that the reference p?laswp would send. So the ranks need not agree: any of them may hand a call on to that instead.
#include <cctype>
#include <memory>
#include <new>
#include <optional>

#include "dispatch/entries.hpp"
#include "interfaces/scalapack/displaced.hpp"
#include "interfaces/scalapack/grid.hpp"
#include "interfaces/scalapack/row_swaps.hpp"

namespace tandem::scalapack {
namespace {

using Swap = void (*)(const int* n, void* x, const int* ix, const int* jx, const Descriptor* of_x, const int* incx,
                      void* y, const int* iy, const int* jy, const Descriptor* of_y, const int* incy);
using Original = void (*)(const char* direction, const char* what, const int* n, void* a, const int* ia, const int* ja,
                          const Descriptor* descriptor, const int* k1, const int* k2, const int* pivots, std::size_t,
                          std::size_t);

template <Scalar T>
class Laswp {
public:
    // Nothing for replicated matrices, or for arguments that ScaLAPACK should judge. It throws only std::bad_alloc.
    static std::optional<Laswp> plan(const Displaced& scalapack, T* a, const Descriptor& d, Range panel, Range cols,
                                     const int* pivots) {
        if (d.type != Descriptor::block_cyclic) return {};
        const Grid grid(scalapack.blacs, d.context);
        const Axis down = grid.down(d);
        const Axis across = grid.across(d);
        if (!down.is_valid() || !across.is_valid() || !down.holds(panel) || !across.holds(cols)) return {};
        if (d.ld < std::max<Index>(down.local(down.size), 1)) return {};

        Laswp laswp(scalapack, d, down.processes, cols);
        pivots += down.local(panel.begin);
        for (Index i = panel.begin; i < panel.end; ++i) {
            const Index pivot = Index{*pivots++} - 1;
            if (!down.holds({pivot, pivot + 1})) return {};
            if (pivot != i) laswp.note(down, i, pivot);
        }
        laswp.place(a, d.ld, {across.local(cols.begin), across.local(cols.end)});
        return laswp;
    }

    void run(Threads threads) const {
        const HostMatrix<T> filled = parcels_(local_cols_, parcels_.all_cols());
        swaps_.pack(a_, filled, threads);
        const int along_a_row = of_parcel_.rows;  // as an increment
        for (const auto& [x, y, parcel] : exchanges_) {
            T* const row = &parcels_(0, parcel);  // of the two operands, a process touches only its own
            swap_(&n_, row, &x, &first_col_, &of_parcel_, &along_a_row, row, &y, &first_col_, &of_parcel_,
                  &along_a_row);
        }
        swaps_.unpack(filled, a_, threads);
    }

private:
    // The two process rows, from 1. This process is in one of them.
    struct Exchange {
        int x;
        int y;
        Index parcel;
    };

    // To ScaLAPACK a parcel is part of a matrix with A's columns, and one row on each process row.
    Laswp(const Displaced& scalapack, const Descriptor& d, int process_rows, Range cols)
        : swap_(reinterpret_cast<Swap>(scalapack.swap)),
          of_parcel_{d.type, d.context, process_rows, d.cols, 1, d.block_cols, 0, d.first_process_col, 1},
          n_(static_cast<int>(cols.size())),
          first_col_(static_cast<int>(cols.begin + 1)) {}

    void note(const Axis& down, Index i, Index pivot) {
        const int x = down.owner(i);
        const int y = down.owner(pivot);
        if (x != down.own && y != down.own) return;
        if (x == y) return swaps_.note_swap(down.local(i), down.local(pivot));
        exchanges_.push_back({x + 1, y + 1, swaps_.note_exchange(down.local(x == down.own ? i : pivot))});
    }

    // Parcels start at local column 0, as p?swap expects. They are an odd number of cache lines apart, which spreads
    // them over the cache's sets.
    void place(T* a, Index ld, Range local_cols) {
        constexpr Index line = tuning::host_cache_line_bytes / Index{sizeof(T)};
        const Index pitch = (ceil_div(local_cols.end, line) | 1) * line;
        memory_ = std::make_unique_for_overwrite<std::byte[]>(pitch * swaps_.parcel_count() * sizeof(T));
        parcels_ = {reinterpret_cast<T*>(memory_.get()), local_cols.end, swaps_.parcel_count(), pitch};
        a_ = HostMatrix<T>{a, ld, local_cols.end, ld}.columns(local_cols);
        local_cols_ = local_cols;
    }

    Swap swap_;
    Descriptor of_parcel_;
    int n_;
    int first_col_;
    RowSwaps swaps_;
    std::vector<Exchange> exchanges_;
    std::unique_ptr<std::byte[]> memory_;
    HostMatrix<T> parcels_;
    HostMatrix<T> a_;
    Range local_cols_;
};

template <Scalar T>
void laswp(const Displaced& scalapack, const char* direction, const char* what, const int* n, T* a, const int* ia,
           const int* ja, const Descriptor* descriptor, const int* k1, const int* k2, const int* pivots) {
    const dispatch::PrivateEntries* tandem = tandem_private_entries(TANDEM_VERSION);
    const Index threads = tandem != nullptr ? tandem->row_swap_threads() : 0;
    std::optional<Laswp<T>> planned;
    if (threads > 0 && scalapack.replaceable && scalapack.swap != nullptr && std::toupper(*direction) == 'F' &&
        std::toupper(*what) == 'R') {
        try {
            const Range cols{Index{*ja} - 1, Index{*ja} - 1 + *n};
            planned = Laswp<T>::plan(scalapack, a, *descriptor, {Index{*k1} - 1, *k2}, cols, pivots);
        } catch (const std::bad_alloc&) {  // ScaLAPACK needs room for one row only
        }
    }
    if (planned) return planned->run({threads, tandem->process_mask});
    reinterpret_cast<Original>(scalapack.routine)(direction, what, n, a, ia, ja, descriptor, k1, k2, pivots, 1, 1);
}

}  // namespace

// As in libtandem_blas, the hidden string lengths are not declared, and are added on the way out.
#define EXPORT(x, T)                                                                                                   \
    extern "C" [[gnu::visibility("default")]] void p##x##laswp_(                                                       \
        const char* direction, const char* what, const int* n, void* a, const int* ia, const int* ja,                  \
        const Descriptor* descriptor, const int* k1, const int* k2, const int* pivots) {                               \
        laswp(displaced("p" #x "laswp_", __builtin_return_address(0)), direction, what, n, static_cast<T*>(a), ia, ja, \
              descriptor, k1, k2, pivots);                                                                             \
    }
TANDEM_FOR_EACH_PRECISION(EXPORT)

}  // namespace tandem::scalapack
