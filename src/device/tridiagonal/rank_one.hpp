// Sets up a merge of two tridiagonal pieces as D + rho z z^T.
//
// Each item is judged against its own size, not against the norm. The eigenvectors of a graded matrix are graded too,
// and their products keep that grading, so its small eigenpairs come out as accurately as its large ones. The same goes
// for the blocks of a split matrix, although the tree takes no notice of them.
#pragma once

#include "device/tridiagonal/deflation.hpp"
#include "device/tridiagonal/tear.hpp"

namespace tandem::tridiagonal {

// z takes over all but a factor near 1 from rho, so that its squares are in range wherever the weights are.
template <typename R>
struct RankOneUnits {
    R scale;
    R z_scale;
    R rho;

    TANDEM_HOST_DEVICE R pole(R value) const { return value * scale; }
    TANDEM_HOST_DEVICE R value(R pole) const { return pole / scale; }
    TANDEM_HOST_DEVICE R component(R z) const { return z * z_scale; }
    TANDEM_HOST_DEVICE R weight(R component) const { return rho * component * component; }
};

template <typename R, typename Block, typename Matrix>
TANDEM_HOST_DEVICE void sort_items(Block block, const Merge<R>& merge, Tear<R> tear, Ties ties, Matrix vectors) {
    // Dropping a z moves its vector by that over the gap to the next eigenvalue, even where rounding errors would not.
    constexpr R negligible = ulp<R> / 256;
    const R lower_factor = copysign(1 / tear.skew, tear.coupling);
    const R root_of_rho = sqrt(fabs(tear.coupling)) * sqrt(tear.strength);
    const int half = merge.upper_size;
    const Index cut = merge.begin + half;
    block.for_each(merge.size, [&](int i) {
        const bool upper = i < half;
        const R value = merge.values[i];
        R z = 0;
        if (tear.coupling != 0) z = upper ? vectors(cut - 1, i) * tear.skew : vectors(cut, i - half) * lower_factor;
        // Dropping z(i) changes each entry (i, j) by rho z(i) z(j), which is to be small beside both items.
        if (root_of_rho * fabs(z) <= negligible * sqrt(fabs(value))) z = 0;

        const bool wins_tie = upper == (ties == Ties::upper_first);
        const int in_other_piece = partition_point(upper ? half : 0, upper ? merge.size : half, [&](int j) {
            return wins_tie ? merge.values[j] < value : merge.values[j] <= value;
        });
        merge.items[i + in_other_piece - half] = {value, z, i, upper, !upper};
    });
}

// `vectors` is the strip of the pieces' eigenvectors. The scale comes from the items that the coupling reaches.
template <typename R, typename Block, typename Matrix>
TANDEM_HOST_DEVICE void deflate_merge(Block block, const Merge<R>& merge, const Tear<R>* tears, Ties ties,
                                      Matrix vectors) {
    const Tear<R> tear = merge.upper_size < merge.size ? tears[merge.begin + merge.upper_size] : Tear<R>{0, 1, 0};
    sort_items(block, merge, tear, ties, vectors);

    const R reached = block.maximum(merge.size, [&](int i) {
        const Item<R> item = merge.items[i];
        return item.z == 0 ? 0 : fabs(item.value);
    });
    const R scale = merge_scale(fmax(reached, tear.above() + tear.below()));
    const R rho = fabs(tear.coupling) * scale;
    const R z_scale = 1 / unit_scale(sqrt(rho));
    Deflation(block, merge, RankOneUnits<R>{scale, z_scale, rho / z_scale / z_scale}).run();
}

}  // namespace tandem::tridiagonal
