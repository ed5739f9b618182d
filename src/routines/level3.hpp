// Level-3 BLAS on host matrices. Its only interface is the drop-in, whose host path is the displaced routine.
#pragma once

#include "drivers/level3/plan.hpp"
#include "drivers/level3/problem.hpp"
#include "routines/description.hpp"

namespace tandem::routines {

struct Level3Routine {
    TileLimits plan(const Machine& machine) const { return plan_tiles(machine); }

    int on_host(const host::Lapack& /*lapack*/) const {
        throw Error(TANDEM_ERROR_NO_HOST_LAPACK, "no library has the name that the program calls");
    }

protected:
    // The output is m x n. With alpha = 0 it is only scaled, and that is the host's work.
    template <Scalar T>
    static Sizes sizes_of(Index m, Index n, Index depth, T alpha) {
        const Index least = alpha == T{0} ? 0 : std::min({m, n, depth});
        return {m, n, 0, least, least == 0, depth};
    }

    // A row-major call is the transposed problem on the same memory.
    static auto by_columns(const Arguments& check, const auto& product) {
        return check.convention().layout == TANDEM_ROW_MAJOR ? product.transposed() : product;
    }

    // The memory of the matrix that `op` turns into one of this shape.
    template <typename T>
    static HostMatrix<T> matrix(Arguments& check, const char* name, T* data, Index ld, Index rows, Index cols,
                                Op op = Op::none) {
        if (op != Op::none) std::swap(rows, cols);
        return check.matrix(name, data, rows, cols, ld).storage();
    }
};

template <Scalar T>
struct ProductRoutine : Level3Routine {
    Product<T> product;

    Sizes sizes() const { return sizes_of(product.c.rows, product.c.cols, product.depth(), product.terms[0].alpha); }

    // C only comes down, and a triangle of it takes half the arithmetic.
    Cost cost(const TileLimits& /*plan*/) const {
        const auto [m, n, k, terms] = as_reals(product.c.rows, product.c.cols, product.depth(), product.term_count);
        const double outputs = product.part == Part::all ? m * n : m * n / 2;
        return Cost::of_flops(2 * terms * outputs * k).in_products(std::min({m, n, k})) +
               Cost::of_copies(terms * (m + n) * k + outputs) + Cost{.on_every_rank = true};
    }
};

template <Scalar T>
struct Gemm : ProductRoutine<T> {
    static constexpr const Symbol& symbol = symbols::gemm;

    static Gemm parse(Arguments& check, char transa, char transb, Index m, Index n, Index k, T alpha, const T* a,
                      Index lda, const T* b, Index ldb, T beta, T* c, Index ldc) {
        const Op op_a = check.op(transa);
        const Op op_b = check.op(transb);
        check.size("m", m);
        check.size("n", n);
        check.size("k", k);
        const typename Product<T>::Term term{check.scalar(alpha), Gemm::matrix(check, "a", a, lda, m, k, op_a),
                                             Gemm::matrix(check, "b", b, ldb, k, n, op_b)};
        const Product<T> p{op_a, op_b, {term}, 1, check.scalar(beta), Gemm::matrix(check, "c", c, ldc, m, n)};
        return {{{}, Gemm::by_columns(check, p)}};
    }
};

template <Scalar T, const Symbol& name, bool hermitian>
struct WithSymmetric : ProductRoutine<T> {
    static constexpr const Symbol& symbol = name;

    static WithSymmetric parse(Arguments& check, char side, char uplo, Index m, Index n, T alpha, const T* a, Index lda,
                               const T* b, Index ldb, T beta, T* c, Index ldc) {
        const bool left = check.side(side) == Side::left;
        const Symmetry symmetry{check.triangle(uplo), hermitian};
        check.size("m", m);
        check.size("n", n);
        typename Product<T>::Term term{check.scalar(alpha),
                                       WithSymmetric::matrix(check, "a", a, lda, left ? m : n, left ? m : n),
                                       WithSymmetric::matrix(check, "b", b, ldb, m, n)};
        if (!left) std::swap(term.a, term.b);
        Product<T> p{Op::none, Op::none,           {term},
                     1,        check.scalar(beta), WithSymmetric::matrix(check, "c", c, ldc, m, n)};
        (left ? p.of_a : p.of_b) = symmetry;
        return {{{}, WithSymmetric::by_columns(check, p)}};
    }
};

// The updates of rank k and 2k. In the Hermitian ones, some of the scalars are real.
template <Scalar T, bool hermitian>
struct RankUpdate : ProductRoutine<T> {
    using Weight = std::conditional_t<hermitian, Real<T>, T>;

protected:
    void parse_update(Arguments& check, Index terms, char uplo, char trans, Index n, Index k, T alpha, const T* a,
                      Index lda, const T* b, Index ldb, T beta, T* c, Index ldc) {
        constexpr Op mirror = hermitian ? Op::adjoint : Op::transpose;
        const Part triangle = check.triangle(uplo);
        const Op op = check.op(trans);
        check.require(!is_complex<T> || op == Op::none || op == mirror, "trans", "does not suit the routine");
        check.size("n", n);
        check.size("k", k);
        check.scalar(alpha);
        const auto left = this->matrix(check, "a", a, lda, n, k, op);
        const auto right = terms == 2 ? this->matrix(check, "b", b, ldb, n, k, op) : left;
        const Product<T> p{.op_a = op,
                           .op_b = op == Op::none ? mirror : Op::none,
                           .terms = {{{alpha, left, right}, {hermitian ? conjugate(alpha) : alpha, right, left}}},
                           .term_count = terms,
                           .beta = check.scalar(beta),
                           .c = this->matrix(check, "c", c, ldc, n, n),
                           .part = triangle,
                           .hermitian = hermitian};
        this->product = this->by_columns(check, p);
    }
};

template <Scalar T, const Symbol& name, bool hermitian>
struct RankK : RankUpdate<T, hermitian> {
    using Weight = typename RankK::Weight;
    static constexpr const Symbol& symbol = name;

    static RankK parse(Arguments& check, char uplo, char trans, Index n, Index k, Weight alpha, const T* a, Index lda,
                       Weight beta, T* c, Index ldc) {
        RankK routine;
        routine.parse_update(check, 1, uplo, trans, n, k, alpha, a, lda, a, lda, beta, c, ldc);
        return routine;
    }
};

template <Scalar T, const Symbol& name, bool hermitian>
struct Rank2k : RankUpdate<T, hermitian> {
    using Weight = typename Rank2k::Weight;
    static constexpr const Symbol& symbol = name;

    static Rank2k parse(Arguments& check, char uplo, char trans, Index n, Index k, T alpha, const T* a, Index lda,
                        const T* b, Index ldb, Weight beta, T* c, Index ldc) {
        Rank2k routine;
        routine.parse_update(check, 2, uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
        return routine;
    }
};

template <Scalar T>
struct TriangularRoutine : Level3Routine {
    TriangularProduct<T> product;

    Sizes sizes() const { return sizes_of(product.b.rows, product.b.cols, product.a.rows, product.alpha); }

    // B goes both ways. Under MPI, a triangle lies in one row or column of the grid.
    Cost cost(const TileLimits& /*plan*/) const {
        const auto [m, n, k] = as_reals(product.b.rows, product.b.cols, product.a.rows);
        return Cost::of_flops(m * n * k).in_products(std::min(m, n)) + Cost::of_copies(k * k / 2 + 2 * m * n) +
               Cost::of_substitution(tuning::least_level3_tiles * k);
    }
};

template <Scalar T, const Symbol& name, bool inverse>
struct WithTriangle : TriangularRoutine<T> {
    static constexpr const Symbol& symbol = name;

    static WithTriangle parse(Arguments& check, char side, char uplo, char trans, char diag, Index m, Index n, T alpha,
                              const T* a, Index lda, T* b, Index ldb) {
        TriangularProduct<T> p{
            inverse, check.side(side), check.triangle(uplo), check.op(trans), check.diagonal(diag), {}, {}, {}};
        const Index order = p.side == Side::left ? m : n;
        check.size("m", m);
        check.size("n", n);
        p.alpha = check.scalar(alpha);
        p.a = WithTriangle::matrix(check, "a", a, lda, order, order);
        p.b = WithTriangle::matrix(check, "b", b, ldb, m, n);
        return {{{}, WithTriangle::by_columns(check, p)}};
    }
};

template <Scalar T>
using Symm = WithSymmetric<T, symbols::symm, false>;
template <Scalar T>
using Hemm = WithSymmetric<T, symbols::hemm, true>;
template <Scalar T>
using Syrk = RankK<T, symbols::syrk, false>;
template <Scalar T>
using Herk = RankK<T, symbols::herk, true>;
template <Scalar T>
using Syr2k = Rank2k<T, symbols::syr2k, false>;
template <Scalar T>
using Her2k = Rank2k<T, symbols::her2k, true>;
template <Scalar T>
using Trsm = WithTriangle<T, symbols::trsm, true>;
template <Scalar T>
using Trmm = WithTriangle<T, symbols::trmm, false>;

}  // namespace tandem::routines
