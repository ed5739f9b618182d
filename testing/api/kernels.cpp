// The public kernels and the copies. testing/unit/operations covers the kernels' own tile edges.
#include <cstdlib>

#include "routines.hpp"
#include "support/device_dense.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {
namespace {

TANDEM_TYPED_SUITE(Kernels);
TANDEM_TYPED_SUITE(Copies);
TANDEM_TYPED_SUITE(HardGemv);

// A matrix, or a vector with BLAS's increment, in an allocation that ends with its last element. The gaps hold NaN.
template <Scalar T>
class Tight {
public:
    Tight(const Dense<T>& a, Index increment, Index ld, Index offset)
        : rows_(a.rows()),
          increment_(increment),
          offset_(offset),
          image_(offset + (a.rows() - 1) * std::abs(increment) + (a.cols() - 1) * ld + 1, 1),
          device_(image_.rows(), 1) {
        image_.fill(Limits<T>::quiet_NaN());
        for_each_element(a, [&](T x, Index i, Index j) { image_(position(i) + j * ld, 0) = x; });
        device_.upload(image_);
    }

    T* data() { return device_.data() + offset_; }

    // The vector as it is now. Nothing else may have changed.
    Dense<T> take_vector() {
        const Dense<T> now = device_.download();
        Dense<T> y(rows_, 1);
        for (Index i = 0; i < rows_; ++i) y(i, 0) = image_(position(i), 0) = now(position(i), 0);
        if (!same_bits(now, image_)) ADD_FAILURE() << "a gap in y has changed";
        return y;
    }

private:
    Index position(Index i) const { return offset_ + (increment_ > 0 ? i : i + 1 - rows_) * increment_; }

    Index rows_;
    Index increment_;
    Index offset_;
    Dense<T> image_;
    DeviceDense<T> device_;
};

struct Product {
    char option;  // gemv's trans, or symv's uplo
    Index m;
    Index n;
    Index incx = 1;
    Index incy = 1;
    Index offset = 0;    // elements before each array
    Index extra = 0;     // ldda - m
    bool fresh = false;  // beta is 0, and y holds NaN
};

template <Scalar T>
Verdict multiplies(const Product& p) {
    const char option = static_cast<char>(std::toupper(p.option));
    const bool is_symv = option == 'L' || option == 'U';
    const Op op = is_symv ? Op::none : static_cast<Op>(option);
    const Part part = is_symv ? static_cast<Part>(option) : Part::all;
    const T alpha = T{2} + turn<T>() / Real<T>{2};
    const T beta = p.fresh ? T{0} : turn<T>();

    auto a = generate<T>(p.m, p.n);
    if (is_symv) {
        for_each_element(a, [=](T& x, Index i, Index j) {
            if (part == Part::lower ? i < j : i > j) x = Limits<T>::quiet_NaN();
        });
    }
    const auto x = generate<T>(op == Op::none ? p.n : p.m, 1, {.seed = 2});
    auto y = generate<T>(op == Op::none ? p.m : p.n, 1, {.seed = 3});
    if (p.fresh) y.fill(Limits<T>::quiet_NaN());

    const Index ld = p.m + p.extra;
    Tight<T> da(a, 1, ld, p.offset);
    Tight<T> dx(x, p.incx, 0, p.offset);
    Tight<T> dy(y, p.incy, 0, p.offset);
    require(is_symv ? api::symv_gpu<T>(p.option, p.n, alpha, da.data(), ld, dx.data(), p.incx, beta, dy.data(), p.incy,
                                       nullptr)
                    : api::gemv_gpu<T>(p.option, p.m, p.n, alpha, da.data(), ld, dx.data(), p.incx, beta, dy.data(),
                                       p.incy, nullptr),
            "the product");
    return below_limit("product", product_ratio(op, part, alpha, a, x, beta, y, dy.take_vector()))
           << " for '" << p.option << "', " << p.m << " x " << p.n;
}

template <Scalar T>
void expect_every_option(Product product) {
    const Index n = requested_order.value_or(37);
    for (const char option : {'N', 'T', 'C', 'L', 'U'}) {
        product.option = option;
        product.n = n;
        product.m = option == 'L' || option == 'U' ? n : n + 6;
        EXPECT_TRUE(multiplies<T>(product));
    }
}

template <Scalar T>
Dense<T> transposed(const Dense<T>& a) {
    Dense<T> result(a.cols(), a.rows());
    for_each_element(a, [&](T x, Index i, Index j) { result(j, i) = x; });
    return result;
}

TYPED_TEST(HardGemv, TransposingAWideMatrixGivesEveryEntry) {
    using T = TypeParam;
    Dense<T> a(2, 5);
    for_each_element(a, [](T& x, Index i, Index j) { x = static_cast<Real<T>>(i + 2 * j); });
    const Dense<T> expected = column_of<T>({1, 5, 9, 13, 17});
    const DeviceDense<T> da(a);
    const DeviceDense<T> dx(column_of<T>({1, 1}));
    DeviceDense<T> from_gemv(5, 1);
    DeviceDense<T> from_gemvt(5, 1);
    EXPECT_EQ(api::gemv_gpu<T>('T', 2, 5, 1, da.data(), 2, dx.data(), 1, 0, from_gemv.data(), 1, nullptr), 0);
    EXPECT_EQ(api::gemvt_gpu<T>(2, 5, 1, da.data(), 2, dx.data(), from_gemvt.data(), nullptr), 0);
    EXPECT_EQ(relative_difference(from_gemv.download(), expected), 0);
    EXPECT_EQ(relative_difference(from_gemvt.download(), expected), 0);
}

TYPED_TEST(HardGemv, BetaZeroIgnoresNanInY) { expect_every_option<TypeParam>({'N', 0, 0, 1, 1, 0, 0, true}); }
TYPED_TEST(HardGemv, NegativeStrides) { expect_every_option<TypeParam>({'N', 0, 0, -2, -3}); }
TYPED_TEST(HardGemv, AnOddLdaAndPointersAlignedToOneElement) {
    expect_every_option<TypeParam>({'N', 0, 0, 1, 1, 1, 2});
}

TYPED_TEST(Kernels, ProductsOfManyShapes) {
    for (const Index n : {1, 2, 33, 130}) {
        for (const Index m : {1, 3, 64, 257}) {
            for (const char trans : {'n', 't', 'c'}) EXPECT_TRUE(multiplies<TypeParam>({trans, m, n, 2, 1, 0, 1}));
        }
        for (const char uplo : {'l', 'u'}) EXPECT_TRUE(multiplies<TypeParam>({uplo, n, n, 1, 3}));
    }
    for (const char trans : {'N', 'C'}) {
        EXPECT_TRUE(multiplies<TypeParam>({trans, 70000, 3}));
        EXPECT_TRUE(multiplies<TypeParam>({trans, 3, 70000}));
    }
}

TYPED_TEST(Kernels, GemvtDoesNotConjugate) {
    using T = TypeParam;
    const auto a = generate<T>(45, 19);
    const auto x = generate<T>(45, 1, {.seed = 2});
    const DeviceDense<T> da(a, padding);
    const DeviceDense<T> dx(x);
    DeviceDense<T> dy(19, 1);
    EXPECT_EQ(api::gemvt_gpu<T>(45, 19, turn<T>(), da.data(), da.ld(), dx.data(), dy.data(), nullptr), 0);
    const Dense<T> y = dy.download();
    EXPECT_TRUE(below_limit("product", product_ratio(Op::transpose, Part::all, turn<T>(), a, x, 0, y, y)));
}

TYPED_TEST(Kernels, AnEmptyMatrixLeavesYAlone) {
    using T = TypeParam;
    const auto y = generate<T>(4, 1);
    const DeviceDense<T> da(4, 4);
    DeviceDense<T> dy(y);
    EXPECT_EQ(api::gemv_gpu<T>('N', 4, 0, 1, da.data(), 4, da.data(), 1, 0, dy.data(), 1, nullptr), 0);
    EXPECT_EQ(api::gemv_gpu<T>('T', 0, 4, 1, da.data(), 4, da.data(), 1, 0, dy.data(), 1, nullptr), 0);
    EXPECT_TRUE(same_bits(dy.download(), y));
}

TYPED_TEST(Kernels, LaswpMatchesLapacks) {
    using T = TypeParam;
    const std::vector<Pivot> pivots{4, 9, 1, 4, 12, 6, 2, 12, 3, 7, 7, 1, 5, 10};
    DevicePivots dipiv(pivots);
    for (const int incx : {1, -1, 2, -2}) {
        auto a = generate<T>(12, 35);
        DeviceDense<T> da(a, padding);
        EXPECT_EQ(api::laswp_gpu<T>(35, da.data(), da.ld(), 2, 7, dipiv.data(), incx, nullptr), 0);
        lapack::laswp_work<T>(LAPACK_COL_MAJOR, 35, a.data(), 12, 2, 7, pivots.data(), incx);
        EXPECT_TRUE(same_bits(da.download(), a) && da.padding_intact()) << "incx = " << incx;
    }
}

TYPED_TEST(Kernels, TransposesOutOfPlaceAndInPlace) {
    using T = TypeParam;
    for (const Index m : {1, 31, 70}) {
        for (const Index n : {1, 31, 70}) {
            const auto a = generate<T>(m, n);
            DeviceDense<T> da(a, padding);
            DeviceDense<T> other(n, m, 1);
            DeviceDense<T>& db = m == n ? da : other;
            EXPECT_EQ(api::transpose_gpu<T>(m, n, da.data(), da.ld(), db.data(), db.ld(), nullptr), 0);
            EXPECT_TRUE(same_bits(db.download(), transposed(a)) && db.padding_intact()) << m << " x " << n;
        }
    }
}

// Going up in one storage and down in each of the others shows errors that a round trip would undo.
template <Scalar T>
void expect_copies(Index m, Index n) {
    constexpr std::array storages{by_columns, by_rows, pinned.storage, pinned_rows.storage, Storage{}};
    const auto a = generate<T>(m, n);
    for (std::size_t i = 0; i < storages.size(); ++i) {
        const DeviceDense<T> da(Dense<T>(a, storages.at(i)), i % 2 ? 0 : padding);
        Dense<T> back(m, n, storages.at((i + 1) % storages.size()));
        da.download(back);
        EXPECT_TRUE(same_bits(back, a) && back.padding_intact() && da.padding_intact())
            << m << " x " << n << ", storage " << i;
    }
}

TYPED_TEST(Copies, EveryStorageInSmallTiles) {
    const Setting block("TANDEM_BLOCK_SIZE", 4);
    for (const Index m : {0, 1, 4, 5, 17, 90}) {
        for (const Index n : {0, 1, 4, 5, 17, 90}) expect_copies<TypeParam>(m, n);
    }
}

TYPED_TEST(Copies, EveryStorageInDefaultTiles) {
    expect_copies<TypeParam>(1100, 1031);
    expect_copies<TypeParam>(600000, 2);
    expect_copies<TypeParam>(2, 600000);
}

}  // namespace
}  // namespace tandem::suites
