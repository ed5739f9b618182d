// MAGMA's BLAS and auxiliary routines on device arrays.
#include <string>

#include "mirrored.hpp"

namespace {

using namespace problems;

constexpr int m = 23, n = 17, k = 5;

template <class T>
struct Names;

#define NAMES(T, M, p, P, plain, conjugated)                                               \
    template <>                                                                            \
    struct Names<T> {                                                                      \
        using Element = M;                                                                 \
        static constexpr auto gemm = magma_##p##gemm, own_gemm = magmablas_##p##gemm;      \
        static constexpr auto geadd = magmablas_##p##geadd;                                \
        static constexpr auto geadd2 = magmablas_##p##geadd2;                              \
        static constexpr auto lacpy = magmablas_##p##lacpy;                                \
        static constexpr auto laset = magmablas_##p##laset;                                \
        static constexpr auto scal = magma_##p##scal;                                      \
        static constexpr auto axpy = magma_##p##axpy;                                      \
        static constexpr auto dotu = magma_##p##plain, dotc = magma_##p##conjugated;       \
        static M theirs(T z) { return MAGMA_##P##_MAKE(std::real(z), std::imag(z)); }      \
        static T ours(M z) { return number<T>(MAGMA_##P##_REAL(z), MAGMA_##P##_IMAG(z)); } \
    };
NAMES(float, float, s, S, dot, dot)
NAMES(double, double, d, D, dot, dot)
NAMES(std::complex<float>, magmaFloatComplex, c, C, dotu, dotc)
NAMES(std::complex<double>, magmaDoubleComplex, z, Z, dotu, dotc)

template <class T>
using Matrix = Mirrored<T, typename Names<T>::Element>;

// Small integers, so that every result below is exact.
template <class T>
Dense<T> integers(int rows, int cols, int seed) {
    return tabulate<T>(
        rows, cols, [=](int i, int j) { return number<T>((3 * i + 5 * j + seed) % 11 - 5, (i + seed * j) % 7 - 3); });
}

template <class T>
Dense<T> not_numbers(int rows, int cols) {
    return tabulate<T>(rows, cols, [](int, int) { return T(std::numeric_limits<Real<T>>::quiet_NaN()); });
}

// A, with element(i, j) in that part of its leading block.
template <class T, class Element>
std::vector<T> changed(const Dense<T>& a, magma_uplo_t part, int rows, int cols, Element element) {
    const auto is_in = [=](int i, int j) { return i < rows && j < cols && part != (i < j ? MagmaLower : MagmaUpper); };
    const auto on_diagonal = [=](int i, int j) { return i == j && i < std::min(rows, cols); };
    return tabulate<T>(a.rows, a.cols,
                       [&](int i, int j) { return is_in(i, j) || on_diagonal(i, j) ? element(i, j) : a(i, j); })
        .values;
}

// Where BLAS finds element i of a vector of length n.
int place(int i, int increment) { return (increment > 0 ? i : i - (n - 1)) * increment; }

template <class T>
struct MagmaBlas : testing::Test {
    const T alpha = number<T>(2, -3), beta = number<T>(-1, 4);
};
TYPED_TEST_SUITE(MagmaBlas, Scalars, );

TYPED_TEST(MagmaBlas, GemmTakesEveryPairOfOptions) {
    using T = TypeParam;
    using Call = Names<T>;
    const auto left = integers<T>(m, k, 1), right = integers<T>(k, n, 2), start = integers<T>(m + 1, n + 1, 3);
    const auto product = left * right;
    const auto sum = changed(start, MagmaFull, m, n,
                             [&](int i, int j) { return this->alpha * product(i, j) + this->beta * start(i, j); });
    const auto stored = [](magma_trans_t op, const Dense<T>& a) {
        return op == MagmaNoTrans ? a : op == MagmaTrans ? transpose(a) : adjoint(a);
    };
    for (const auto op_a : {MagmaNoTrans, MagmaTrans, MagmaConjTrans}) {
        for (const auto op_b : {MagmaNoTrans, MagmaTrans, MagmaConjTrans}) {
            Matrix<T> a(stored(op_a, left)), b(stored(op_b, right)), c(start);
            const auto gemm = op_a == op_b ? Call::own_gemm : Call::gemm;
            gemm(op_a, op_b, m, n, k, Call::theirs(this->alpha), a.d(), a.ld, b.d(), b.ld, Call::theirs(this->beta),
                 c.d(), c.ld, nullptr);
            EXPECT_EQ(c.on_device().values, sum);
        }
    }
}

TYPED_TEST(MagmaBlas, GemmReadsNothingThatHasNoWeight) {
    using T = TypeParam;
    using Call = Names<T>;
    const auto square = integers<T>(n, n, 1), product = square * square;
    const auto zero = Call::theirs(0), one = Call::theirs(1), minus_one = Call::theirs(-1);
    Matrix<T> a(square), spoiled(not_numbers<T>(n, n)), c(not_numbers<T>(n, n));
    Call::gemm(MagmaNoTrans, MagmaNoTrans, n, n, n, one, a.d(), a.ld, a.d(), a.ld, zero, c.d(), c.ld, nullptr);
    EXPECT_EQ(c.on_device().values, product.values);
    Call::gemm(MagmaTrans, MagmaNoTrans, n, n, n, zero, spoiled.d(), a.ld, spoiled.d(), a.ld, minus_one, c.d(), c.ld,
               nullptr);
    EXPECT_EQ(c.on_device()(1, 2), -product(1, 2));
    Call::gemm(MagmaNoTrans, MagmaTrans, n, n, 0, one, nullptr, n, nullptr, n, minus_one, c.d(), c.ld, nullptr);
    EXPECT_EQ(c.on_device().values, product.values);
}

// The matrices have gaps between their columns unless they have 32 rows.
TYPED_TEST(MagmaBlas, GeaddAddsWithAndWithoutGaps) {
    using T = TypeParam;
    using Call = Names<T>;
    const T weight = this->alpha;
    for (const int rows : {1, m, 32}) {
        for (const int cols : {1, n}) {
            const auto x = integers<T>(40, n, 1), y = integers<T>(32, n + 1, 2);
            Matrix<T> a(x), b(y), c(y), twice(y);
            Call::geadd(rows, cols, Call::theirs(weight), a.d(), a.ld, b.d(), b.ld, nullptr);
            Call::geadd2(rows, cols, Call::theirs(weight), a.d(), a.ld, Call::theirs(this->beta), c.d(), c.ld, nullptr);
            Call::geadd(rows, cols, Call::theirs(1), twice.d(), twice.ld, twice.d(), twice.ld, nullptr);
            const auto expected = [&](auto element) { return changed(y, MagmaFull, rows, cols, element); };
            EXPECT_EQ(b.on_device().values, expected([&](int i, int j) { return weight * x(i, j) + y(i, j); }));
            EXPECT_EQ(c.on_device().values,
                      expected([&](int i, int j) { return weight * x(i, j) + this->beta * y(i, j); }));
            EXPECT_EQ(twice.on_device().values, expected([&](int i, int j) { return y(i, j) + y(i, j); }));
        }
    }
}

TYPED_TEST(MagmaBlas, LacpyAndLasetKeepToTheirPart) {
    using T = TypeParam;
    using Call = Names<T>;
    const auto x = integers<T>(m, m, 1), y = integers<T>(m + 1, m + 1, 2);
    for (const auto part : {MagmaLower, MagmaUpper, MagmaFull}) {
        for (const auto& [rows, cols] : {std::pair(m, n), {n, m}, {16, 16}, {1, 1}, {0, n}}) {
            Matrix<T> a(x), b(y);
            Call::lacpy(part, rows, cols, a.d(), a.ld, b.d(), b.ld, nullptr);
            EXPECT_EQ(b.on_device().values, changed(y, part, rows, cols, x));
            for (const T off_diagonal : {T(0), this->alpha}) {
                Matrix<T> c(y);
                Call::laset(part, rows, cols, Call::theirs(off_diagonal), Call::theirs(this->beta), c.d(), c.ld,
                            nullptr);
                EXPECT_EQ(c.on_device().values, changed(y, part, rows, cols, [&](int i, int j) {
                              return i == j ? this->beta : off_diagonal;
                          }));
            }
        }
    }
}

TYPED_TEST(MagmaBlas, VectorsFollowTheirIncrements) {
    using T = TypeParam;
    using Call = Names<T>;
    const auto u = integers<T>(3 * n, 1, 1), v = integers<T>(3 * n, 1, 2), conjugate = adjoint(u);
    for (const int incx : {1, 3, -1, -2}) {
        for (const int incy : {1, 2, -1, -3}) {
            Dense<T> sum = v, scaled = u;
            T plain = 0, conjugated = 0;
            for (int i = 0; i < n; ++i) {
                const int in_x = place(i, incx), in_y = place(i, incy);
                plain += u.values[in_x] * v.values[in_y];
                conjugated += conjugate.values[in_x] * v.values[in_y];
                sum.values[in_y] += this->alpha * u.values[in_x];
                if (incx > 0) scaled.values[in_x] *= this->beta;
            }
            Matrix<T> x(u), y(v);
            EXPECT_EQ(Call::ours(Call::dotu(n, x.d(), incx, y.d(), incy, nullptr)), plain);
            EXPECT_EQ(Call::ours(Call::dotc(n, x.d(), incx, y.d(), incy, nullptr)), conjugated);
            Call::axpy(n, Call::theirs(this->alpha), x.d(), incx, y.d(), incy, nullptr);
            Call::scal(n, Call::theirs(this->beta), x.d(), incx, nullptr);
            EXPECT_EQ(y.on_device().values, sum.values);
            EXPECT_EQ(x.on_device().values, scaled.values);
        }
    }
    EXPECT_EQ(Call::ours(Call::dotu(-1, nullptr, 1, nullptr, 1, nullptr)), T(0));
}

TEST(MagmaKernels, AxpyTakesTwoRowsOfOneMatrixOrOneRowTwice) {
    const auto start = integers<double>(2, n, 1);
    Matrix<double> a(start);
    magma_daxpy(n, 2, a.d(), a.ld, a.d() + 1, a.ld);
    magma_daxpy(n, 4, a.d(), a.ld, a.d(), a.ld);
    EXPECT_EQ(a.on_device().values, (Dense<double>{2, 2, {5, 2, 0, 1}} * start).values);
}

// These calls name no queue.
TEST(MagmaKernels, ConjugateTransposeInAndOutOfPlace) {
    using Z = std::complex<double>;
    using C = std::complex<float>;
    Matrix<Z> a(general<Z>(m, n)), at({n, m});
    Matrix<C> b(general<C>(n, n));
    magmablas_ztranspose_conj(m, n, a.d(), a.ld, at.d(), at.ld);
    magmablas_ctranspose_conj_inplace(n, b.d(), b.ld);
    EXPECT_EQ(at.on_device().values, adjoint(a.on_host()).values);
    EXPECT_EQ(b.on_device().values, adjoint(b.on_host()).values);
}

#define EXPECT_REFUSES(position, routine, ...)        \
    testing::internal::CaptureStderr();               \
    routine(__VA_ARGS__);                             \
    EXPECT_EQ(testing::internal::GetCapturedStderr(), \
              "tandem: " #routine ": argument " #position " has an illegal value\n")

TEST(MagmaKernels, ABadArgumentIsNamedAndChangesNothing) {
    Matrix<double> a(general<double>(n, n));
    double* const d = a.d();
    const int ld = a.ld;
    EXPECT_REFUSES(2, magma_dgemm, MagmaTrans, magma_trans_const('X'), n, n, n, 1, d, ld, d, ld, 0, d, ld);
    EXPECT_REFUSES(8, magma_dgemm, MagmaTrans, MagmaTrans, k, k, n, 1, d, k, d, ld, 0, d, ld);
    EXPECT_REFUSES(13, magmablas_dgemm, MagmaTrans, MagmaTrans, n, n, n, 1, d, ld, d, ld, 0, d, k);
    EXPECT_REFUSES(7, magmablas_dgeadd, n, n, 1, d, ld, d, k);
    EXPECT_REFUSES(8, magmablas_dgeadd2, n, n, 1, d, ld, 1, d, k);
    EXPECT_REFUSES(1, magmablas_dlacpy, MagmaHessenberg, n, n, d, ld, d, ld);
    EXPECT_REFUSES(4, magmablas_dlacpy, MagmaFull, n, n, a.h(), n, d, ld);
    EXPECT_REFUSES(7, magmablas_dlaset, MagmaFull, n, n, 0, 1, d, k);
    EXPECT_REFUSES(3, magma_dscal, n, 2, a.h(), 1);
    EXPECT_REFUSES(6, magma_daxpy, n, 2, d, 1, d, 0);
    EXPECT_REFUSES(3, magmablas_ztranspose_conj_inplace, k, reinterpret_cast<magmaDoubleComplex*>(d), 1);
    EXPECT_TRUE(std::isnan(magma_ddot(n, d, 1, a.h(), 1)));
    EXPECT_EQ(a.on_device().values, a.on_host().values);
}

}  // namespace
