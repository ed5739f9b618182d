// Gives ScaLAPACK's own vectors the signs that a gathered call would have given them. The rules are those of
// device/eigenvector_sign.hpp and device/singular_vector_sign.hpp. Every process calls each function here.
#pragma once

#include <array>
#include <bit>
#include <new>
#include <vector>

#include "device/eigenvector_sign.hpp"
#include "interfaces/scalapack/grid.hpp"

namespace tandem::scalapack {

// The columns of a submatrix, or its rows.
template <Scalar T>
struct Vectors {
    Submatrix<T> matrix;
    bool are_rows = false;

    Index count() const { return (are_rows ? matrix.rows : matrix.cols).range.size(); }

    // Calls visit(x, i, j) for each of this process's elements, which is entry i of the j-th of the chosen vectors.
    void for_each(Range chosen, const auto& visit) const {
        Stretch down = matrix.rows;
        Stretch across = matrix.cols;
        Range& narrowed = (are_rows ? down : across).range;
        narrowed = {narrowed.begin + chosen.begin, narrowed.begin + chosen.end};
        const Range rows = down.axis.local(down.range);
        const Range cols = across.axis.local(across.range);
        for (Index local_col = cols.begin; local_col < cols.end; ++local_col) {
            const Index col = across.axis.global(local_col) - across.range.begin;
            for (Index local_row = rows.begin; local_row < rows.end; ++local_row) {
                const Index row = down.axis.global(local_row) - down.range.begin;
                visit(matrix.local(local_row, local_col), are_rows ? col : row, are_rows ? row : col);
            }
        }
    }
};

template <Scalar T>
class Signs {
    using E = kernels::Element<T>;
    using Evidence = kernels::SignEvidence<E>;

public:
    // What the rule reads in a vector, as far as that is linear in it.
    struct Sums {
        T weighted{};
        T in_real_row{};
    };

    Signs(const Grid& grid, Index real_row) : grid_(grid), real_row_(real_row) {}

    // Partners, if any, take the conjugate factors.
    void choose(const Vectors<T>& deciding, const Vectors<T>* partners = nullptr) const {
        for_each_batch(deciding, [&](Range chosen, Batch& batch) {
            deciding.for_each(chosen, [&](T x, Index i, Index j) {
                add(batch.sums[j], i, x);
                batch.largest[j] = std::max(batch.largest[j], Evidence::of(i, std::bit_cast<E>(x)).largest);
            });
            add_up(batch.sums.data(), chosen.size());
            grid_.keep_largest_reals(batch.largest.data(), chosen.size());
            batch.decide();
            deciding.for_each(chosen, [&](T& x, Index i, Index j) {
                x *= batch.factors[j];
                if (i == real_row_ && batch.stays_real[j]) x = std::real(x);
            });
            if (partners != nullptr) follow(*partners, chosen, batch);
        });
    }

    // The shorter singular vectors decide even if they are not wanted. Since v^H = u^H A / sigma, their sums follow
    // from those of A's rows, or of a wide A's columns, which must be taken before ScaLAPACK destroys it. The result is
    // empty if some process has no memory for it.
    std::vector<Sums> sums_of(const Vectors<T>& a) const {
        std::vector<Sums> sums;
        const char* reason = nullptr;
        try {
            sums.resize(a.count());
        } catch (const std::bad_alloc&) {
            reason = "host-memory";
        }
        if (grid_.agree({reason}).reason != nullptr) return {};
        a.for_each({0, a.count()}, [&](T x, Index i, Index j) { add(sums[j], i, x); });
        add_up(sums.data(), a.count());
        return sums;
    }

    // The largest entry of a missing vector is not known, so its bound stands in for it.
    void choose_without_partners(const Vectors<T>& longer, const std::vector<Sums>& of_a, const Real<T>* values) const {
        for_each_batch(longer, [&](Range chosen, Batch& batch) {
            longer.for_each(chosen, [&](T x, Index i, Index j) {
                batch.sums[j].weighted += conjugate(x) * of_a[i].weighted;
                batch.sums[j].in_real_row += conjugate(x) * of_a[i].in_real_row;
            });
            std::copy_n(values + chosen.begin, chosen.size(), batch.largest.begin());
            add_up(batch.sums.data(), chosen.size());
            grid_.keep_largest_reals(batch.largest.data(), chosen.size());
            batch.decide();
            follow(longer, chosen, batch);
        });
    }

private:
    // It is small enough for the stack, since a lack of memory may be why ScaLAPACK got the call.
    struct Batch {
        static constexpr Index size = 256;

        void decide() {
            for (Index j = 0; j < size; ++j) {
                const Evidence evidence{std::bit_cast<E>(sums[j].weighted), largest[j]};
                const auto entry = std::bit_cast<E>(sums[j].in_real_row);
                factors[j] = std::bit_cast<T>(evidence.factor(entry));
                stays_real[j] = evidence.defers_to(entry);
            }
        }

        std::array<Sums, size> sums{};
        std::array<Real<T>, size> largest{};
        std::array<T, size> factors{};
        std::array<bool, size> stays_real{};
    };

    static void for_each_batch(const Vectors<T>& vectors, const auto& visit) {
        for (Index first = 0; first < vectors.count(); first += Batch::size) {
            Batch batch;
            visit(Range{first, std::min(first + Batch::size, vectors.count())}, batch);
        }
    }

    static void follow(const Vectors<T>& partners, Range chosen, const Batch& batch) {
        partners.for_each(chosen, [&](T& x, Index, Index j) { x *= conjugate(batch.factors[j]); });
    }

    void add(Sums& sums, Index i, T x) const {
        sums.weighted += std::bit_cast<T>(Evidence::of(i, std::bit_cast<E>(x)).sum);
        if (i == real_row_) sums.in_real_row = x;
    }

    void add_up(Sums* sums, Index count) const { grid_.add_up_reals(sums, count * (is_complex<T> ? 4 : 2)); }

    const Grid& grid_;
    Index real_row_;
};

}  // namespace tandem::scalapack
