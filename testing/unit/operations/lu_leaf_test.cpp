#include "device/lu_leaf.hpp"

#include <cstring>

#include "operand.hpp"
#include "simulator/lu_leaf_reference.hpp"

namespace tandem::test {
namespace {

constexpr Index first_row = 11;

// Heights that reach a single block, clusters with one, two and four rows to a thread, and the cooperative grid.
constexpr Index heights[] = {1, 2, 33, 130, 777, 8193, 16385, 32769};

enum class Kernel { leaf, short_panel };

template <Scalar T>
Index widest(Kernel kernel, Index rows) {
    return std::min(rows, kernel == Kernel::leaf ? device::widest_lu_leaf<T>(rows) : device::widest_short_lu<T>(rows));
}

template <Scalar T>
void compare(Operand<T>& panel, Range leaf, double tolerance, Kernel kernel = Kernel::leaf) {
    const std::size_t bytes = leaf.size() * sizeof(Pivot);
    const DeviceMemory memory = device_memory(bytes);
    const DeviceVector<Pivot> pivots{static_cast<Pivot*>(memory.get()), leaf.size()};
    std::vector<Pivot> found(leaf.size());
    std::vector<Pivot> expected(leaf.size());
    if (kernel == Kernel::leaf) {
        device::factor_lu_leaf(queue(), panel.gpu, leaf, first_row, pivots);
        reference::factor_lu_leaf(panel.host, leaf, first_row, {expected.data(), leaf.size()});
    } else {
        device::factor_short_lu(queue(), panel.gpu.columns(leaf), first_row, pivots);
        reference::factor_lu_leaf(panel.host.columns(leaf), {0, leaf.size()}, first_row,
                                  {expected.data(), leaf.size()});
    }
    device::download<Pivot>(queue(), pivots, HostVector<Pivot>{found.data(), leaf.size()});
    queue().synchronize();
    ASSERT_EQ(found, expected) << panel.host.rows << " x " << leaf.size();
    ASSERT_TRUE(panel.agrees(tolerance)) << panel.host.rows << " x " << leaf.size();
}

// Each column has a pivot that no rounding can change, often in a row near the top, so that swaps build on each other.
template <Scalar T>
void compare_with_planted_pivots(Index rows, Index width, Placement placement, Kernel kernel = Kernel::leaf) {
    const Range leaf{2, 2 + std::min(width, widest<T>(kernel, rows))};
    const auto size = static_cast<Real<T>>(8 * ceil_div(width, 128));
    std::vector<Index> planted;
    while (std::ssize(planted) < leaf.size()) {
        const Index reach = small_integer() > 0 ? rows : std::min(rows, 2 * leaf.size());
        const Index row = static_cast<Index>(std::abs(fraction()) * static_cast<double>(reach)) % reach;
        if (std::ranges::count(planted, row) == 0) planted.push_back(row);
    }
    Operand<T> panel({rows, leaf.end + 3}, placement);
    panel.fill([&](Index i, Index j) {
        const bool pivot = j >= leaf.begin && j < leaf.end && planted[j - leaf.begin] == i;
        return pivot ? number<T>(2, 1) * size : number<T>(fraction(), fraction());
    });
    compare(panel, leaf, 125 * size * std::numeric_limits<Real<T>>::epsilon(), kernel);
}

// A row has at most one entry that is not zero, and all those are of one size; some columns have none. The pivot
// rows are zero further right, so all arithmetic is exact.
template <Scalar T>
void compare_with_ties(Index rows, Kernel kernel = Kernel::leaf) {
    const Index width = std::min(Index{40}, widest<T>(kernel, rows));
    Operand<T> panel({rows, width});
    panel.fill([&](Index i, Index j) {
        if (j % 5 == 3 || (i + 7) % width != j) return T{0};
        return is_complex<T> && i % 2 == 0 ? number<T>(1, -1) : number<T>(i % 3 == 0 ? 2 : -2, 0);
    });
    compare(panel, {0, width}, 0, kernel);
}

// The least height, among powers of two, that does not fit in the registers.
template <Scalar T>
Index beyond_registers() {
    Index rows = 1;
    while (device::widest_lu_leaf<T>(rows) == device::widest_lu_leaf<T>(1)) rows *= 2;
    return rows;
}

TANDEM_GPU_SUITE(LuLeaf);

TYPED_TEST(LuLeaf, EveryWidthAroundTheSubpanels) {
    for (const Index width : {1, 3, 4, 5, 16, 17, 32, 33, 65, 127, 128}) {
        compare_with_planted_pivots<TypeParam>(150, width, placements[width % std::size(placements)]);
    }
}

TYPED_TEST(LuLeaf, EveryKindOfLaunch) {
    for (const Index rows : heights) compare_with_planted_pivots<TypeParam>(rows, 37, placements[4]);
}

TYPED_TEST(LuLeaf, TiesGoToTheFirstRowAndZeroPivotsAreKept) {
    for (const Index rows : heights) compare_with_ties<TypeParam>(rows);
}

TYPED_TEST(LuLeaf, NanIsThePivot) {
    for (const Index rows : {Index{777}, beyond_registers<TypeParam>()}) {
        Operand<TypeParam> panel({rows, 2});
        panel.fill([&](Index i, Index j) { return i == rows - 2 && j == 0 ? not_a_number<TypeParam> : TypeParam(1); });
        compare(panel, {0, 2}, 0);
    }
}

TYPED_TEST(LuLeaf, TallerThanTheRegisters) {
    compare_with_planted_pivots<TypeParam>(beyond_registers<TypeParam>() + 1, 8, placements[4]);
    compare_with_ties<TypeParam>(beyond_registers<TypeParam>());
}

TYPED_TEST(LuLeaf, LargeAndFullWidth) {
    for (const Index rows : {8192, 16384, 32768, 100000}) compare_with_planted_pivots<TypeParam>(rows, 128, {});
}

// Each number of rows for a thread, full and as empty as can be, as far as the GPU takes them.
template <Scalar T>
std::vector<Index> short_heights() {
    std::vector<Index> taken{1,    2,    33,   257,  1024, 1025, 1280, 1281, 1536,
                             1537, 2048, 2049, 2304, 2305, 3072, 3073, 4096};
    std::erase_if(taken, [](Index rows) { return device::widest_short_lu<T>(rows) == 0; });
    return taken;
}

TYPED_TEST(LuLeaf, AShortPanelOfEveryWidthAroundTheBlocks) {
    for (const Index rows : short_heights<TypeParam>()) {
        for (const Index width : {1, 3, 4, 5, 8, 9, 17, 25, 70})
            compare_with_planted_pivots<TypeParam>(rows, width, placements[width % 5], Kernel::short_panel);
    }
}

TYPED_TEST(LuLeaf, AShortPanelBreaksTiesAlike) {
    for (const Index rows : short_heights<TypeParam>()) compare_with_ties<TypeParam>(rows, Kernel::short_panel);
}

TYPED_TEST(LuLeaf, AShortPanelsPivotMayWinByItsLastBit) {
    using T = TypeParam;
    for (const Index rows : short_heights<T>()) {
        Operand<T> panel({rows, 1});
        panel.fill([&](Index i, Index) { return T(i == rows / 2 ? 2 : std::nextafter(Real<T>{2}, Real<T>{0})); });
        compare(panel, {0, 1}, 0, Kernel::short_panel);
    }
}

// Its bits are all ones, as are those of a multiplier that has not come yet.
TYPED_TEST(LuLeaf, ANanPassesThroughAShortPanel) {
    using T = TypeParam;
    T ones;
    std::memset(static_cast<void*>(&ones), 0xff, sizeof ones);
    for (const Index rows : short_heights<T>()) {
        const Index width = std::min<Index>(rows, 30);
        Operand<T> panel({rows, width});
        panel.fill([&](Index i, Index j) { return i >= rows - 2 && j == 0 ? ones : T(1); });
        compare(panel, {0, width}, 0, Kernel::short_panel);
    }
}

TYPED_TEST(LuLeaf, LargeShortPanelsOfFullWidth) {
    for (const Index rows : short_heights<TypeParam>())
        compare_with_planted_pivots<TypeParam>(rows, 1056, {}, Kernel::short_panel);
}

}  // namespace
}  // namespace tandem::test
