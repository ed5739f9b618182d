#include "routines.hpp"

#include "calls.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {

using ::testing::AssertionFailure;
using ::testing::AssertionSuccess;

template <Scalar T>
Lu<T> getrf(const Dense<T>& a, const Place& place) {
    const Index k = std::min(a.rows(), a.cols());
    Operand<T> matrix(a, place);
    Array<Pivot> pivots(k, place);
    const int info = call(place, k == 0, api::getrf<T>, api::getrf_gpu<T>, a.rows(), a.cols(), matrix.data(),
                          matrix.ld(), pivots.data());
    return {info, matrix.take(), pivots.take()};
}

template <Scalar T>
Solution<T> getrs(char trans, const Lu<T>& lu, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(lu.factors, place);
    Operand<T> sides(b, place);
    Array<Pivot> pivots(lu.pivots, place);
    const int info = call(place, b.stored().empty(), api::getrs<T>, api::getrs_gpu<T>, trans, b.rows(), b.cols(),
                          matrix.data(), matrix.ld(), pivots.data(), sides.data(), sides.ld());
    matrix.expect_still(lu.factors);
    pivots.expect_still(lu.pivots);
    return {info, sides.take()};
}

template <Scalar T>
std::pair<Lu<T>, Solution<T>> gesv(const Dense<T>& a, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(a, place);
    Operand<T> sides(b, place);
    Array<Pivot> pivots(a.rows(), place);
    const int info = call(place, a.rows() == 0, api::gesv<T>, api::gesv_gpu<T>, b.rows(), b.cols(), matrix.data(),
                          matrix.ld(), pivots.data(), sides.data(), sides.ld());
    return {Lu<T>{info, matrix.take(), pivots.take()}, Solution<T>{info, sides.take()}};
}

template <Scalar T>
Qr<T> geqrf(const Dense<T>& a, const Place& place) {
    const Index k = std::min(a.rows(), a.cols());
    Operand<T> matrix(a, place);
    Array<T> tau(k, place);
    const int info = call(place, k == 0, api::geqrf<T>, api::geqrf_gpu<T>, a.rows(), a.cols(), matrix.data(),
                          matrix.ld(), tau.data());
    return {info, matrix.take(), tau.take()};
}

template <Scalar T>
Solution<T> geqrs(const Qr<T>& qr, const Dense<T>& b, const Place& place) {
    Operand<T> matrix(qr.factors, place);
    Operand<T> sides(b, place);
    Array<T> tau(qr.tau, place);
    const int info =
        call(place, qr.tau.empty() || b.cols() == 0, api::geqrs<T>, api::geqrs_gpu<T>, b.rows(), qr.factors.cols(),
             b.cols(), matrix.data(), matrix.ld(), tau.data(), sides.data(), sides.ld());
    matrix.expect_still(qr.factors);
    tau.expect_still(qr.tau);
    return {info, sides.take()};
}

template <Scalar T>
Eigen<T> syevd(char jobz, char uplo, const Dense<T>& a, const Place& place) {
    Operand<T> matrix(a, place);
    Array<Real<T>> values(a.rows(), place);
    const int info = call(place, a.rows() == 0, api::syevd<T>, api::syevd_gpu<T>, jobz, uplo, a.rows(), matrix.data(),
                          matrix.ld(), values.data());
    return {info, matrix.take(), values.take()};
}

template <Scalar T>
Lu<T> lapack_getrf(const Dense<T>& a) {
    Lu<T> lu{0, Dense<T>(a, {}), std::vector<Pivot>(std::min(a.rows(), a.cols()))};
    lu.info =
        lapack::getrf2<T>(LAPACK_COL_MAJOR, a.rows(), a.cols(), lu.factors.data(), lu.factors.ld(), lu.pivots.data());
    return lu;
}

template <Scalar T>
Qr<T> lapack_geqrf(const Dense<T>& a) {
    Qr<T> qr{0, Dense<T>(a, {}), std::vector<T>(std::min(a.rows(), a.cols()))};
    qr.info = lapack::geqrf<T>(LAPACK_COL_MAJOR, a.rows(), a.cols(), qr.factors.data(), qr.factors.ld(), qr.tau.data());
    return qr;
}

Verdict below_limit(const char* name, double ratio) {
    return passes(ratio) ? AssertionSuccess() : AssertionFailure() << "the " << name << " ratio is " << ratio;
}

template <Scalar T>
Verdict factors(const Lu<T>& lu, const Dense<T>& a, std::optional<int> info) {
    int first_zero = 0;
    for (int i = static_cast<int>(lu.pivots.size()); i > 0; --i) {
        if (lu.factors(i - 1, i - 1) == T{0}) first_zero = i;
    }
    if (const Verdict verdict = returned(lu.info, info.value_or(first_zero)); !verdict) return verdict;
    if (!multipliers_bounded(lu.factors)) return AssertionFailure() << "L has an entry that partial pivoting forbids";
    return below_limit("residual", lu_ratio(a, lu.factors, lu.pivots));
}

template <Scalar T>
Verdict factors(const Qr<T>& qr, const Dense<T>& a) {
    return qr.info != 0 ? returned(qr.info, 0) : below_limit(qr_ratios(a, qr.factors, qr.tau));
}

template <Scalar T>
Verdict solves(const Solution<T>& solution, const Dense<T>& a, const Dense<T>& b, Op op) {
    return solution.info != 0 ? returned(solution.info, 0) : below_limit("residual", solve_ratio(a, solution.x, b, op));
}

template <Scalar T>
Verdict fits(const Solution<T>& solution, const Dense<T>& a, const Dense<T>& b) {
    if (solution.info != 0) return returned(solution.info, 0);
    return below_limit("least-squares", least_squares_ratio(a, solution.x, b));
}

template <Scalar T>
Verdict diagonalizes(const Eigen<T>& eigen, const Dense<T>& a, Part triangle) {
    return eigen.info != 0 ? returned(eigen.info, 0) : below_limit(eigen_ratios(a, triangle, eigen.a, eigen.values));
}

template <Scalar T>
Verdict has_spectrum(const Eigen<T>& eigen, const Dense<T>& a, Part triangle) {
    if (eigen.info != 0) return returned(eigen.info, 0);
    return below_limit("spectrum", spectrum_ratio(a, triangle, eigen.values));
}

template <Scalar T>
Verdict agrees(const Dense<T>& a, const Dense<T>& reference) {
    const auto size = static_cast<double>(std::max(a.rows(), a.cols()));
    return below_limit("difference", relative_difference(a, reference) / (size * Limits<T>::epsilon()));
}

#define INSTANTIATE(T)                                                                           \
    template Lu<T> getrf(const Dense<T>&, const Place&);                                         \
    template Solution<T> getrs(char, const Lu<T>&, const Dense<T>&, const Place&);               \
    template std::pair<Lu<T>, Solution<T>> gesv(const Dense<T>&, const Dense<T>&, const Place&); \
    template Qr<T> geqrf(const Dense<T>&, const Place&);                                         \
    template Solution<T> geqrs(const Qr<T>&, const Dense<T>&, const Place&);                     \
    template Eigen<T> syevd(char, char, const Dense<T>&, const Place&);                          \
    template Lu<T> lapack_getrf(const Dense<T>&);                                                \
    template Qr<T> lapack_geqrf(const Dense<T>&);                                                \
    template Verdict factors(const Lu<T>&, const Dense<T>&, std::optional<int>);                 \
    template Verdict factors(const Qr<T>&, const Dense<T>&);                                     \
    template Verdict solves(const Solution<T>&, const Dense<T>&, const Dense<T>&, Op);           \
    template Verdict fits(const Solution<T>&, const Dense<T>&, const Dense<T>&);                 \
    template Verdict diagonalizes(const Eigen<T>&, const Dense<T>&, Part);                       \
    template Verdict has_spectrum(const Eigen<T>&, const Dense<T>&, Part);                       \
    template Verdict agrees(const Dense<T>&, const Dense<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::suites
