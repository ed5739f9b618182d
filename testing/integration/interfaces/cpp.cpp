// <tandem/tandem.hpp>, compiled as C++17. complete.sh takes the C functions that this file reaches as its coverage.
#include <tandem/tandem.hpp>

#include "problems.hpp"

#if __has_include(<Eigen/Core>)
#include <Eigen/Core>
#endif

namespace {

using namespace problems;
using tandem::DeviceMatrix;
using tandem::Job;
using tandem::Layout;
using tandem::MatrixView;
using tandem::Op;
using tandem::Uplo;

constexpr int m = 23, n = 17, nrhs = 3;

template <class T>
MatrixView<T> host(Dense<T>& a) {
    return {a.data(), a.rows, a.cols};
}

template <class T>
DeviceMatrix<T> upload(Dense<T> a) {
    return DeviceMatrix(host(a));
}

template <class T>
Dense<T> download(const tandem::DeviceView<T>& da) {
    Dense<T> a{int(da.rows()), int(da.cols())};
    tandem::getmatrix(da, host(a));
    return a;
}

// A copy of a matrix as a block of a larger one, in pinned memory.
template <class T>
struct Padded {
    Padded(const Dense<T>& a, Layout layout)
        : storage((a.rows + 2) * (a.cols + 1)),
          view(MatrixView(storage.data(), a.rows + 2, a.cols + 1, layout).block(2, 1, a.rows, a.cols)) {
        tabulate<T>(a.rows, a.cols, [&](int i, int j) { return view(i, j) = a(i, j); });
    }

    Dense<T> dense() const { return tabulate<T>(view.rows(), view.cols(), view); }

    std::vector<T, tandem::PinnedAllocator<T>> storage;
    MatrixView<T> view;
};

template <class Call>
std::string failure(Call call) {
    try {
        call();
    } catch (const tandem::Error& error) {
        return std::to_string(error.code()) + " " + error.what();
    }
    return "no failure";
}

template <class T>
struct Cpp : testing::Test {};
TYPED_TEST_SUITE(Cpp, Scalars, );

TYPED_TEST(Cpp, HostRoutinesTakeAnyMixOfLayouts) {
    using T = TypeParam;
    const auto square = general<T>(n, n), tall = general<T>(m, n), x = general<T>(n, nrhs), h = hermitian<T>(n);
    std::vector<std::int32_t> ipiv(n);
    std::vector<T> tau(n);
    std::vector<Real<T>> w(n);
    for (const Layout layout : {Layout::col_major, Layout::row_major}) {
        Padded lu(square, layout), qr(tall, layout), vectors(lower(h), layout);
        tandem::getrf(lu.view, ipiv);
        tandem::geqrf(qr.view, tau);
        for (const Layout b_layout : {Layout::col_major, Layout::row_major}) {
            Padded a(square, layout), b(square * x, b_layout), c(adjoint(square) * x, b_layout), d(tall * x, b_layout);
            tandem::getrs(Op::adjoint, lu.view, ipiv, c.view);
            tandem::gesv(a.view, ipiv, b.view);
            tandem::geqrs(qr.view, tau, d.view.block(0, 0, m, 1));
            tandem::geqrs(qr.view, tau, d.view.block(0, 1, m, nrhs - 1));
            EXPECT_TRUE(near(b.dense(), x));
            EXPECT_TRUE(near(c.dense(), x));
            EXPECT_TRUE(near(d.dense(), x));
        }
        tandem::syevd(Job::vectors, Uplo::lower, vectors.view, w);
        EXPECT_TRUE(diagonalises(h, vectors.dense(), w));
    }
}

TYPED_TEST(Cpp, DeviceRoutinesSolve) {
    using T = TypeParam;
    const auto square = general<T>(n, n), tall = general<T>(m, n), x = general<T>(n, nrhs), h = hermitian<T>(n);
    std::vector<std::int32_t> ipiv(n);
    std::vector<T> tau(n);
    std::vector<Real<T>> w(n);
    const auto a = upload(square), lu = upload(square), qr = upload(tall), vectors = upload(lower(h));
    const auto b = upload(square * x), c = upload(transpose(square) * x), d = upload(tall * x);
    tandem::gesv(a, ipiv, b);
    tandem::getrf(lu, ipiv);
    tandem::getrs(Op::transpose, lu, ipiv, c);
    tandem::geqrf(qr, tau);
    tandem::geqrs(qr, tau, d);
    tandem::syevd(Job::vectors, Uplo::lower, vectors, w);
    EXPECT_TRUE(near(download(b), x));
    EXPECT_TRUE(near(download(c), x));
    EXPECT_TRUE(near(download(d.block(0, 0, n, nrhs)), x));
    EXPECT_TRUE(diagonalises(h, download(vectors), w));
}

TYPED_TEST(Cpp, KernelsTakeRowsAndColumnsAsVectors) {
    using T = TypeParam;
    const auto a = general<T>(m, n), h = hermitian<T>(n), x = general<T>(m, 1);
    const auto first_row = tabulate<T>(n, 1, [&](int i, int) { return a(0, i); });
    const auto da = upload(a);
    const DeviceMatrix<T> y(m, 1), z(n, 1), at(n, m);
    tandem::gemv(Op::none, 1, da, da.block(0, 0, 1, n), 0, y);
    EXPECT_TRUE(near(download(y), a * first_row));
    tandem::gemvt(1, da, upload(x), z);
    EXPECT_TRUE(near(download(z), transpose(a) * x));
    tandem::hemv(Uplo::lower, 1, upload(lower(h)), da.block(0, 0, 1, n), 0, z);
    EXPECT_TRUE(near(download(z), h * first_row));
    tandem::transpose(da, at);
    EXPECT_EQ(download(at).values, transpose(a).values);

    const DeviceMatrix<std::int32_t> dipiv(n, 1);
    tandem::getrf(upload(a), {dipiv.data(), n});
    tandem::laswp(da, 1, 1, {dipiv.data(), n});
    EXPECT_EQ(download(da)(0, 0), a(n - 1, 0));
}

TEST(CppErrors, NameTheArgumentAndTheSizes) {
    auto a = general<double>(3, 2), b = general<double>(2, 2);
    std::int32_t ipiv[1];
    EXPECT_EQ(failure([&] { tandem::getrf(host(a), ipiv); }), "-2 tandem::getrf: ipiv has 1 elements, and needs 2");
    EXPECT_EQ(failure([&] { tandem::gesv(host(a), ipiv, host(b)); }),
              "-1 tandem::gesv: a is 3 x 2, and must be square");
    EXPECT_EQ(failure([&] { tandem::geqrs(host(a), b.values, host(b)); }),
              "-3 tandem::geqrs: b is 2 x 2, and must be 3 x 2");
    EXPECT_EQ(failure([&] { MatrixView(a.data(), 3, 2, 2); }),
              "-4 tandem::MatrixView: ld is 2, and must be at least 3");
    EXPECT_EQ(failure([&] { host(a).block(2, 0, 2, 1); }),
              "-1 tandem::block: 2 x 1 at (2, 0) lies outside a matrix of 3 x 2");
    EXPECT_EQ(failure([] { DeviceMatrix<double>(-1, 2); }), "-2 tandem::DeviceView: the size -1 x 2 is negative");
    EXPECT_THROW(DeviceMatrix<double>(1LL << 40, 1LL << 40), tandem::Error);
}

TEST(CppErrors, ASingularMatrixIsANumericalErrorWithLapacksInfo) {
    Dense<double> ones{2, 2, {1, 1, 1, 1}};
    std::int32_t ipiv[2];
    EXPECT_EQ(failure([&] { tandem::getrf(host(ones), ipiv); }),
              "2 tandem::getrf: the matrix is singular: U(2, 2) is zero (info = 2)");
    EXPECT_EQ(ones.values, (std::vector<double>{1, 1, 1, 0}));
    ones.values = {1, 1, 1, 1};
    EXPECT_THROW(tandem::getrf(host(ones), ipiv), tandem::NumericalError);

    Dense<double> indefinite{2, 2, {1, 0, 0, -1}};
    EXPECT_EQ(failure([&] { tandem::potrf(tandem::Uplo::lower, host(indefinite)); }),
              "2 tandem::potrf: the leading block of order 2 is not positive definite (info = 2)");
    indefinite.values = {1, 0, 0, -1};
    double w[2];
    EXPECT_EQ(failure([&] {
                  tandem::sygvd(tandem::Pencil::a_minus_b, tandem::Job::values, tandem::Uplo::lower, host(ones),
                                host(indefinite), w);
              }),
              "4 tandem::sygvd: the leading block of order 2 of b is not positive definite (info = 4)");
}

TEST(CppErrors, AHostAddressInADeviceViewIsRefused) {
    auto a = general<double>(2, 2);
    std::int32_t ipiv[2];
    EXPECT_THROW(tandem::getrf(tandem::DeviceView(a.data(), 2, 2), ipiv), tandem::Error);
}

TEST(CppMemory, MovingADeviceMatrixMovesItsMemory) {
    static_assert(!std::is_copy_constructible_v<DeviceMatrix<double>>);
    const auto a = general<double>(m, n);
    DeviceMatrix<double> first = upload(a), second(1, 1);
    const double* address = first.data();
    second = std::move(first);
    first = DeviceMatrix<double>();
    EXPECT_EQ(second.data(), address);
    EXPECT_EQ(download(second).values, a.values);
}

TEST(CppViews, EmptyMatricesAreValid) {
    std::vector<double> none;
    std::vector<std::int32_t> ipiv;
    EXPECT_NO_THROW(tandem::gesv(MatrixView(none.data(), 0, 0), ipiv, tandem::view(none)));
    EXPECT_NO_THROW(tandem::getrf(DeviceMatrix<double>(0, 5), ipiv));
}

TEST(Progress, GoesToTheInnermostScope) {
    tandem_set_local("TANDEM_BLOCK_SIZE", "1");  // which makes a small call count as long
    const auto factor = [] {
        std::vector<double> a{1, 2, 3, 4};
        std::vector<std::int32_t> ipiv(2);
        tandem::getrf(MatrixView<double>(a.data(), 2, 2), ipiv);
    };
    std::string ended;
    const auto note = [&](const char* scope) {
        return [&ended, scope](std::string_view routine, double fraction) {
            if (fraction == 1) ended.append(routine).append(scope);
        };
    };
    {
        const tandem::ProgressScope outer(note(" outer "));
        {
            const tandem::ProgressScope inner(note(" inner "));
            factor();
        }
        factor();
    }
    factor();
    EXPECT_EQ(ended, "dgetrf inner dgetrf outer ");
    tandem_set_local("TANDEM_BLOCK_SIZE", nullptr);
}

#if __has_include(<Eigen/Core>)
TEST(CppViews, EigenBlocksAreSeenWhereTheyLie) {
    const auto expect_same_elements = [](auto&& a) {
        const auto seen = tandem::view(a);
        ASSERT_EQ(seen.rows(), a.rows());
        ASSERT_EQ(seen.cols(), a.cols());
        EXPECT_EQ(&seen(a.rows() - 1, a.cols() - 1), &a(a.rows() - 1, a.cols() - 1));
    };
    Eigen::MatrixXd a(5, 4);
    expect_same_elements(a.block(1, 1, 3, 2));
    expect_same_elements(a.transpose());
    expect_same_elements(a.row(1));
    expect_same_elements(a.row(1).transpose());
    expect_same_elements(a.col(2));
    expect_same_elements(a.diagonal());

    Eigen::Map<Eigen::MatrixXd, 0, Eigen::Stride<10, 2>> scattered(a.data(), 2, 2);
    EXPECT_THROW(tandem::view(scattered), tandem::Error);
    EXPECT_THROW(tandem::Span<double>(a.row(1)), tandem::Error);
    EXPECT_EQ(tandem::Span<double>(a.col(1)).data(), &a(0, 1));
}
#endif

}  // namespace
