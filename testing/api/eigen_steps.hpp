// The steps of an eigenproblem, as in routines.hpp.
#pragma once

#include "calls.hpp"
#include "solvers.hpp"
#include "support/lapack.hpp"
#include "support/tridiagonal.hpp"

namespace tandem::suites {

template <Scalar T>
struct Reduction {
    int info;
    Part triangle;
    Dense<T> factors;
    Tridiagonal<Real<T>> t;
    std::vector<T> tau;
};

// `factored` holds B's factor in place of B.
template <Scalar T>
Solution<T> sygst(const Pencil<T>& factored, const Place& place) {
    const Index n = factored.a.rows();
    Operand<T> a(factored.a, place);
    Operand<T> b(*factored.b, place);
    const int info = call(place, n == 0, api::sygst<T>, api::sygst_gpu<T>, factored.type,
                          static_cast<char>(factored.triangle), n, a.data(), a.ld(), b.data(), b.ld());
    b.expect_still(*factored.b);
    return {info, take_triangle(a, factored.triangle, factored.a)};
}

template <Scalar T>
Reduction<T> sytrd(Part triangle, const Dense<T>& a, const Place& place) {
    const Index n = a.rows();
    Operand<T> matrix(a, place);
    Array<Real<T>> d(n, place);
    Array<Real<T>> e(std::max<Index>(n - 1, 0), place);
    Array<T> tau(std::max<Index>(n - 1, 0), place);
    const int info = call(place, n == 0, api::sytrd<T>, api::sytrd_gpu<T>, static_cast<char>(triangle), n,
                          matrix.data(), matrix.ld(), d.data(), e.data(), tau.data());
    return {info, triangle, take_triangle(matrix, triangle, a), {d.take(), e.take()}, tau.take()};
}

// The vectors replace `z`.
template <Scalar T>
Eigen<T> stedc(char compz, const Tridiagonal<Real<T>>& t, const Dense<T>& z, const Place& place) {
    Array<Real<T>> d(t.d, place);
    Array<Real<T>> e(t.e, place);
    Operand<T> matrix(z, place);
    const int info = call(place, t.d.empty(), api::stedc<T>, api::stedc_gpu<T>, compz, t.order(), d.data(), e.data(),
                          matrix.data(), matrix.ld());
    e.take();
    return {info, matrix.take(), d.take()};
}

template <Scalar T>
Solution<T> orgtr(const Reduction<T>& r, const Place& place) {
    Operand<T> matrix(r.factors, place);
    Array<T> tau(r.tau, place);
    const int info = call(place, r.t.d.empty(), api::orgtr<T>, api::orgtr_gpu<T>, static_cast<char>(r.triangle),
                          r.t.order(), matrix.data(), matrix.ld(), tau.data());
    tau.expect_still(r.tau);
    return {info, matrix.take()};
}

template <Scalar T>
Solution<T> ormtr(Side side, Op op, const Reduction<T>& r, const Dense<T>& c, const Place& place) {
    Operand<T> reflectors(r.factors, place);
    Array<T> tau(r.tau, place);
    Operand<T> matrix(c, place);
    const char trans = op == Op::none ? 'N' : is_complex<T> ? 'C' : 'T';
    const int info = call(place, r.tau.empty() || c.stored().empty(), api::ormtr<T>, api::ormtr_gpu<T>,
                          static_cast<char>(side), static_cast<char>(r.triangle), trans, c.rows(), c.cols(),
                          reflectors.data(), reflectors.ld(), tau.data(), matrix.data(), matrix.ld());
    reflectors.expect_still(r.factors);
    tau.expect_still(r.tau);
    return {info, matrix.take()};
}

// L Z, for B's factor in either triangle.
template <Scalar T>
Dense<T> times_factor(Part triangle, const Dense<T>& factor, const Dense<T>& z) {
    const Dense<T> l = triangle == Part::lower ? factor : adjoint_of(factor);
    Dense<T> product = z;
    for_each_element(product, [&](T& entry, Index i, Index j) {
        entry = 0;
        for (Index k = 0; k <= i; ++k) entry += l(i, k) * z(k, j);
    });
    return product;
}

// All eigenpairs, by the calls that sygvd makes.
template <Scalar T>
Eigenpairs<T> eigenpairs_in_steps(const Pencil<T>& pencil, const Request& request, const Place& place) {
    const Part triangle = pencil.triangle;
    const Dense<T> factor = pencil.type != 0 ? potrf(triangle, *pencil.b, host_path).x : Dense<T>();
    const Dense<T> a = pencil.type != 0 ? sygst<T>({pencil.type, triangle, pencil.a, &factor}, place).x : pencil.a;
    const Reduction<T> reduction = sytrd(triangle, a, place);
    const Eigen<T> eigen = stedc(request.jobz == 'V' ? 'I' : 'N', reduction.t, a, place);
    Dense<T> z = request.jobz == 'V' ? ormtr(Side::left, Op::none, reduction, eigen.a, place).x : a;
    if (pencil.type == 3) z = times_factor(triangle, factor, z);
    if (pencil.type == 1 || pencil.type == 2)
        z = trtrs(triangle, to_upper(triangle), Diagonal::stored, factor, z, host_path).x;
    return {eigen.info, eigen.values, z, a, factor, {}};
}

// What the reference LAPACK makes of the reflectors.
template <Scalar T>
Dense<T> lapack_q(const Reduction<T>& r) {
    Dense<T> q(r.factors, {});
    const auto n = static_cast<int>(q.rows());
    std::vector<T> work(q.rows() * q.rows() + 1);
    EXPECT_EQ(lapack::orgtr_work<T>(LAPACK_COL_MAJOR, static_cast<char>(r.triangle), n, q.data(), std::max(n, 1),
                                    r.tau.data(), work.data(), n * n + 1),
              0);
    return q;
}

// With LAPACK's own orgtr, and T both in its arrays and in the matrix.
template <Scalar T>
Verdict reduces(const Reduction<T>& r, const Dense<T>& a) {
    if (r.info != 0) return returned(r.info, 0);
    for (Index i = 0; i < a.rows(); ++i) {
        const bool lower = r.triangle == Part::lower;
        if (r.factors(i, i) != r.t.d[i] || (i > 0 && r.factors(lower ? i : i - 1, lower ? i - 1 : i) != r.t.e[i - 1]))
            return ::testing::AssertionFailure() << "the matrix and the arrays differ in row " << i;
    }
    return below_limit(tridiagonal_form_ratios(a, r.triangle, lapack_q(r), r.factors));
}

}  // namespace tandem::suites
