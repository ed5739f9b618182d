// Sets up a merge of two bidiagonal pieces (Gu and Eisenstat, 1995).
//
// Every piece but the matrix's last is solved as if its last row were zero. So it is square, its last value is zero,
// and that value's left vector is the last unit vector. A merge puts the upper piece's row back. In the pieces' bases
// it is then a diagonal matrix D, except that the row of that zero, the *head*, is a full vector z.
//
// The squares of its singular values are the eigenvalues of D^2 + z z^T, so the tridiagonal solver's deflation and
// secular equation serve here too. Rounding the squares changes each entry of D only by a part of its own last digit.
#pragma once

#include "device/tridiagonal/deflation.hpp"

namespace tandem::bidiagonal {

using std::copysign;
using std::fabs;
using std::fmax;
using std::sqrt;
using tridiagonal::Merge;
using tridiagonal::Move;
using tridiagonal::Resolution;

// A device::TwoSided as the functions of this folder see it.
template <typename R>
struct TwoSided {
    Move<R>* left_moves;
    R* diagonal;
    int* sources;

    TANDEM_HOST_DEVICE TwoSided of(const Merge<R>& merge) const {
        return {left_moves + merge.begin, diagonal + merge.begin, sources + merge.begin};
    }
};

// For tridiagonal::Deflation. A pole that cannot be told from the head's becomes zero, so that the head's stays zero.
template <typename R>
struct SquareUnits {
    R scale;

    TANDEM_HOST_DEVICE R pole(R value) const {
        const R square = (value * scale) * (value * scale);
        return square <= Resolution<R>::confused_with_zero ? 0 : square;
    }
    TANDEM_HOST_DEVICE R value(R pole) const { return sqrt(pole) / scale; }
    TANDEM_HOST_DEVICE R component(R z) const { return z; }  // sort_items has scaled it
    TANDEM_HOST_DEVICE R weight(R component) const { return component * component; }
};

// The row that a merge puts back, in the pieces' right vectors.
template <typename R, typename Matrix>
class JoiningRow {
public:
    template <typename Vector>
    TANDEM_HOST_DEVICE JoiningRow(const Merge<R>& merge, Vector d, Vector e, Matrix v)
        : v_(v),
          values_(merge.values),
          half_(merge.upper_size),
          row_(merge.begin + half_ - 1),
          d_(half_ < merge.size ? d[row_] : 0),
          e_(half_ < merge.size ? e[row_] : 0) {}

    TANDEM_HOST_DEVICE R norm_bound() const { return fabs(d_) + fabs(e_); }

    // To drop z(i) is to subtract z(i) / D(i) times row i from the head's, which changes each value by a smaller part
    // of itself. So an item is judged against its own size, and a graded matrix keeps its small values.
    TANDEM_HOST_DEVICE R z(int i) const {
        const R z = i < half_ ? d_ * v_(row_, i) : e_ * v_(row_ + 1, i - half_);
        return fabs(z) <= tridiagonal::ulp<R> / 2 * values_[i] ? 0 : z;
    }

private:
    Matrix v_;
    const R* values_;
    int half_;
    Index row_;
    R d_;
    R e_;
};

// In ascending order, except that the head follows the other poles of zero, and so absorbs them. It must remain a pole
// for its row to exist, so its z is raised if it is too small for that.
template <typename R, typename Block, typename Row>
TANDEM_HOST_DEVICE void sort_items(Block block, const Merge<R>& merge, const Row& row, SquareUnits<R> units) {
    const int half = merge.upper_size;
    const auto count = [&](bool in_upper, auto is_small) {  // the pieces' values descend
        const int end = in_upper ? half : merge.size;
        return end - tridiagonal::partition_point(in_upper ? 0 : half, end,
                                                  [&](int j) { return !is_small(merge.values[j]); });
    };
    const auto is_zero = [&](R value) { return units.pole(value) == 0; };
    const int zeros = count(true, is_zero) + count(false, is_zero);
    const R least_z = row.norm_bound() == 0 ? 0 : 2 * sqrt(Resolution<R>::dropped_weight);

    block.for_each(merge.size, [&](int i) {
        const bool upper = i < half;
        const R value = merge.values[i];
        R z = row.z(i) * units.scale;
        if (i == half - 1) z = copysign(fmax(fabs(z), least_z), z);

        int rank = (upper ? half : merge.size) - 1 - i;
        rank += count(!upper, [&](R other) { return upper ? other < value : other <= value; });
        if (rank < zeros) rank = (rank == 0 ? zeros : rank) - 1;
        merge.items[rank] = {value, z, i, upper, !upper};
    });
}

// The rows of D that are zero are so in any basis. So the rotations among them are for V alone, which leaves the head
// and the lower piece's last row with their unit vectors.
template <typename R, typename Block>
TANDEM_HOST_DEVICE void prepare_left_side(Block block, const Merge<R>& merge, TwoSided<R> sides) {
    const int poles = merge.pole_count->poles;
    block.for_each(merge.size, [&](int i) {
        const Move<R>& move = merge.moves[i];
        const bool rotates = move.joins && merge.candidates[i].value != 0;
        sides.left_moves[i] = {rotates ? move.cosine : 1, rotates ? move.sine : 0, move.source, move.joins,
                               move.target};
        if (move.target.upper >= poles) sides.sources[move.target.upper] = move.source;
        if (i < poles) sides.diagonal[i] = sqrt(merge.poles[i].value);
    });
}

// `v` is the strip of the pieces' right vectors. The scale comes from the items that the row reaches.
template <typename R, typename Block, typename Vector, typename Matrix>
TANDEM_HOST_DEVICE void deflate_merge(Block block, const Merge<R>& merge, TwoSided<R> sides, Vector d, Vector e,
                                      Matrix v) {
    const JoiningRow<R, Matrix> row(merge, d, e, v);
    const R reached = block.maximum(merge.size, [&](int i) { return row.z(i) == 0 ? 0 : merge.values[i]; });
    const SquareUnits<R> units{
        tridiagonal::merge_scale(fmax(reached, row.norm_bound()), sqrt(tridiagonal::merge_norm<R>))};
    sort_items(block, merge, row, units);
    tridiagonal::Deflation(block, merge, units).run();
    prepare_left_side(block, merge, sides.of(merge));
}

}  // namespace tandem::bidiagonal
