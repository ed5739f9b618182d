#include "device/pivoting.hpp"

#include "operand.hpp"
#include "simulator/pivoting_reference.hpp"

namespace tandem::test {
namespace {

constexpr Placement odd_placement = placements[4];

// An array of any type, on both sides.
template <typename Element>
struct Records {
    explicit Records(Index size) : host(size), memory(device_memory(size * sizeof(Element))) {}

    DeviceVector<Element> gpu() const { return {static_cast<Element*>(memory.get()), std::ssize(host)}; }

    std::vector<Element> fetched(Index count) const {
        std::vector<Element> copy(count);
        device::download(queue(), gpu().first(count), HostVector<Element>{copy.data(), count});
        queue().synchronize();
        return copy;
    }

    std::vector<Element> host;
    DeviceMemory memory;
};

// The columns' scales are spread out, so that rounding decides no pivot.
template <Scalar T>
void compare_search(Shape shape, Index count, Index most) {
    SCOPED_TRACE(testing::Message() << shape);
    constexpr Index first = 3;
    const Index n = shape.cols;
    Operand<T> a(shape, odd_placement);
    a.fill([&](Index, Index j) { return number<T>(fraction(), fraction()) * Real<T>(std::pow(0.98, j * 37 % n)); });
    Operand<T> c({shape.rows, count}, odd_placement);
    const Operand<T> products({count, n});
    const Operand<T> r({n, most});
    const VectorOperand<Real<T>> largest(n);
    Records<pivoting::Column<kernels::Element<T>>> columns(n);
    Records<std::int32_t> candidates(count);
    Records<Pivot> swaps(most);
    Records<pivoting::Status> status(1);
    const device::PivotSearch<T> search{columns.gpu(), candidates.gpu(), products.gpu, r.gpu,
                                        swaps.gpu(),   status.gpu(),     first};
    const reference::Search<T> twin{columns.host.data(),
                                    candidates.host.data(),
                                    reference::as_elements(products.host),
                                    reference::as_elements(r.host),
                                    swaps.host.data(),
                                    status.host.data(),
                                    first};

    device::column_maxima<T>(queue(), a.gpu, largest.gpu_vector);
    device::begin_pivot_search(queue(), a.gpu, largest.gpu_vector, search);
    reference::begin_pivot_search<T>(a.host, twin);
    while (!status.host[0].has_ended) {
        device::nominate_pivots(queue(), a.gpu, search, c.gpu);
        reference::nominate_pivots(a.host, twin, c.host);
        ASSERT_EQ(candidates.fetched(count), candidates.host);
        ASSERT_TRUE(c.agrees(8 * std::numeric_limits<Real<T>>::epsilon()));

        device::gemm(queue(), Op::adjoint, Op::none, 1, c.gpu, a.gpu, 0, products.gpu);
        reference::gemm(Op::adjoint, Op::none, 1, c.host, a.host, 0, products.host);
        device::choose_pivots(queue(), search);
        reference::choose_pivots<T>(twin);
        const auto [pivots, has_ended] = status.fetched(1)[0];
        ASSERT_EQ(std::pair(pivots, has_ended), std::pair(status.host[0].pivots, status.host[0].has_ended));
        ASSERT_EQ(swaps.fetched(pivots), std::vector(swaps.host.begin(), swaps.host.begin() + pivots));
    }
    EXPECT_EQ(status.host[0].pivots, most);
}

TANDEM_GPU_SUITE(Pivoting);

// One block, several, and more columns than the grid has threads.
TYPED_TEST(Pivoting, TheSearchTakesItsTwinsSteps) {
    compare_search<TypeParam>({5, 1}, 1, 1);
    compare_search<TypeParam>({300, 20}, 8, 20);
    compare_search<TypeParam>({400, 600}, 16, 40);
    compare_search<TypeParam>({60, 40001}, 4, 9);
}

TYPED_TEST(Pivoting, ColumnsAreSwappedInTurn) {
    Operand<TypeParam> a({131, 9}, odd_placement);
    Records<Pivot> swaps(5);
    swaps.host = {9, 4, 6, 9, 8};
    device::upload(queue(), HostVector<const Pivot>{swaps.host.data(), 5}, swaps.gpu());
    device::swap_columns(queue(), a.gpu, 2, swaps.gpu());
    reference::swap_columns(a.host, 2, {swaps.host.data(), 5});
    EXPECT_TRUE(a.agrees());
}

}  // namespace
}  // namespace tandem::test
