// The symmetric indefinite routines, as in routines.hpp. Each call also checks that the other triangle is unchanged.
#pragma once

#include "calls.hpp"
#include "solvers.hpp"
#include "support/condition.hpp"
#include "support/indefinite.hpp"

namespace tandem::suites {

template <Scalar T>
struct Ldl {
    int info;
    SymmetricForm form;
    Dense<T> factors;
    std::vector<Pivot> pivots;

    char uplo() const { return static_cast<char>(form.triangle); }
    Index order() const { return factors.rows(); }
};

template <Scalar T>
Ldl<T> sytrf(SymmetricForm form, const Dense<T>& a, const Place& place) {
    Operand<T> matrix(a, place);
    Array<Pivot> pivots(a.rows(), place);
    const int info = call(place, a.rows() == 0, api::sytrf<T>(form), api::sytrf_gpu<T>(form),
                          static_cast<char>(form.triangle), a.rows(), matrix.data(), matrix.ld(), pivots.data());
    return {info, form, take_triangle(matrix, form.triangle, a), pivots.take()};
}

template <Scalar T>
std::pair<Ldl<T>, Solution<T>> sysv(SymmetricForm form, const Dense<T>& a, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(a, place);
    Array<Pivot> pivots(a.rows(), place);
    Operand<T> rhs(b, place);
    const int info =
        call(place, a.rows() == 0, api::sysv<T>(form), api::sysv_gpu<T>(form), static_cast<char>(form.triangle),
             a.rows(), b.cols(), matrix.data(), matrix.ld(), pivots.data(), rhs.data(), rhs.ld());
    return {{info, form, take_triangle(matrix, form.triangle, a), pivots.take()}, {info, rhs.take()}};
}

template <Scalar T>
Solution<T> sytrs(const Ldl<T>& ldl, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(ldl.factors, place);
    Array<Pivot> pivots(ldl.pivots, place);
    Operand<T> rhs(b, place);
    const int info = call(place, b.stored().empty(), api::sytrs<T>(ldl.form), api::sytrs_gpu<T>(ldl.form), ldl.uplo(),
                          ldl.order(), b.cols(), matrix.data(), matrix.ld(), pivots.data(), rhs.data(), rhs.ld());
    matrix.expect_still(ldl.factors);
    pivots.expect_still(ldl.pivots);
    return {info, rhs.take()};
}

template <Scalar T>
Solution<T> sytri(const Ldl<T>& ldl, const Place& place) {
    Operand<T> matrix(ldl.factors, place);
    Array<Pivot> pivots(ldl.pivots, place);
    const int info = call(place, ldl.order() == 0, api::sytri<T>(ldl.form), api::sytri_gpu<T>(ldl.form), ldl.uplo(),
                          ldl.order(), matrix.data(), matrix.ld(), pivots.data());
    pivots.expect_still(ldl.pivots);
    return {info, take_triangle(matrix, ldl.form.triangle, ldl.factors)};
}

// rcond comes as a 1 x 1 matrix, which holds guard_value if the call has not written it.
template <Scalar T>
Solution<Real<T>> sycon(const Ldl<T>& ldl, Real<T> norm, const Place& place) {
    Operand<T> matrix(ldl.factors, place);
    Array<Pivot> pivots(ldl.pivots, place);
    Real<T> rcond = guard_value;
    const int info = call(place, ldl.order() == 0, api::sycon<T>(ldl.form), api::sycon_gpu<T>(ldl.form), ldl.uplo(),
                          ldl.order(), matrix.data(), matrix.ld(), pivots.data(), norm, &rcond);
    matrix.expect_still(ldl.factors);
    return {info, column_of(std::vector{rcond})};
}

template <Scalar T>
Ldl<T> lapack_sytrf(SymmetricForm form, const Dense<T>& a) {
    Ldl<T> ldl{0, form, Dense<T>(a, {}), std::vector<Pivot>(a.rows())};
    const auto lwork = static_cast<lapack_int>(64 * std::max<Index>(a.rows(), 1));  // for LAPACK's own blocks
    std::vector<T> work(lwork + a.rows());  // OpenBLAS's complex gemv reads one column further
    ldl.info =
        lapack::sytrf_work<T>(form)(LAPACK_COL_MAJOR, ldl.uplo(), static_cast<lapack_int>(a.rows()), ldl.factors.data(),
                                    static_cast<lapack_int>(ldl.factors.ld()), ldl.pivots.data(), work.data(), lwork);
    return ldl;
}

template <Scalar T>
Verdict factors(const Ldl<T>& ldl, const Dense<T>& a, int info = 0) {
    if (ldl.info != info) return returned(ldl.info, info);
    return below_limit("residual", indefinite_ratio(ldl.form, a, ldl.factors, ldl.pivots));
}

template <Scalar T>
Verdict inverts(const Solution<T>& inverse, SymmetricForm form, const Dense<T>& a) {
    return succeeds(inverse.info, "inverse", inverse_ratio(a, Part::all, completed(form, inverse.x)));
}

}  // namespace tandem::suites
