// Each estimate is checked against the condition number that Tandem's explicit inverse gives.
#include "support/condition.hpp"

#include "programs/host_peer.hpp"
#include "programs/solver.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// `estimate` takes one of the three routines, and then a, lda and rcond. `info` is that of forming the inverse.
template <Scalar T>
void run_estimate(const Case& test, Table& table, Solver<T>& solver, Real<T> norm, const Dense<T>& inverse, int info,
                  auto tandem, auto tandem_gpu, auto lapack, auto estimate) {
    const Index n = inverse.rows();
    const Real<T> exact = n == 0 ? 1 : info > 0 ? 0 : std::fmax(1 / one_norm(inverse) / norm, Real<T>{0});
    const auto on_host = [&](auto routine) {
        return [&, routine](Operands<T>& x) {
            return estimate([&](auto... arguments) { return routine(x.a.layout(), arguments...); }, x.a.data(),
                            narrow(x.a.ld()), &x.rcond);
        };
    };
    solver.returns_a = false;
    solver.tandem = on_host(tandem);
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return estimate([&](auto... arguments) { return tandem_gpu(arguments..., nullptr); }, da.data, da.ld, &x.rcond);
    };
    solver.lapack = [&] {
        using Extra = std::conditional_t<is_complex<T>, Real<T>, lapack_int>;
        return on_host([&, work = std::make_shared<std::vector<T>>(4 * n),
                        more = std::make_shared<std::vector<Extra>>(2 * n)](auto... arguments) {
            return lapack(arguments..., work->data(), more->data());
        });
    };
    solver.cusolver = [](auto&&...) -> VendorCall<T> {
        throw std::invalid_argument("cuSOLVER has no condition estimate");
    };
    solver.ratio_names = {"rcond"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{provided(x.info == 0, condition_ratio(x.rcond, exact))};
    };
    run_solver(solver, test, table);
}

// Of the usual five solves with one triangle.
double estimate_flops(Index n) { return 5 * static_cast<double>(n) * static_cast<double>(n); }

// Fills in the other triangle of a Hermitian matrix.
template <Scalar T>
void complete(Dense<T>& a, Part triangle) {
    const bool lower = triangle == Part::lower;
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = lower ? 0 : j + 1; i < (lower ? j : a.rows()); ++i) a(i, j) = conjugate(a(j, i));
    }
}

template <Scalar T>
void gecon(const Case& test, Table& table) {
    Solver<T> solver;
    Dense<T>& a = solver.input.a = test.matrix<T>();
    const lapack_int n = narrow(a.rows());
    const Real<T> norm = one_norm(a);
    std::vector<Pivot> pivots(n);
    require(api::getrf<T>(a.layout(), n, n, a.data(), a.ld(), pivots.data()), "getrf");
    Dense<T> inverse = a;
    const int info = require(api::getri<T>(a.layout(), n, inverse.data(), a.ld(), pivots.data()), "getri");
    solver.real_flops = 2 * estimate_flops(n);
    run_estimate(test, table, solver, norm, inverse, info, api::gecon<T>, api::gecon_gpu<T>, lapack::gecon_work<T>,
                 [=](auto routine, T* lu, auto ld, Real<T>* rcond) { return routine('1', n, lu, ld, norm, rcond); });
}

template <Scalar T>
void pocon(const Case& test, Table& table) {
    Solver<T> solver;
    Dense<T>& a = solver.input.a = test.matrix<T>();
    if (test.file.empty() && test.options.recipe.kind.starts_with("rand")) raise_diagonal(a);
    const lapack_int n = narrow(a.rows());
    const char uplo = test.options.uplo;
    const Real<T> norm = one_norm(a);
    if (require(api::potrf<T>(a.layout(), uplo, n, a.data(), a.ld()), "potrf") > 0)
        throw std::invalid_argument("the matrix is not positive definite");
    Dense<T> inverse = a;
    const int info = require(api::potri<T>(a.layout(), uplo, n, inverse.data(), a.ld()), "potri");
    complete(inverse, test.options.triangle());
    solver.real_flops = 2 * estimate_flops(n);
    run_estimate(test, table, solver, norm, inverse, info, api::pocon<T>, api::pocon_gpu<T>, lapack::pocon_work<T>,
                 [=](auto routine, T* l, auto ld, Real<T>* rcond) { return routine(uplo, n, l, ld, norm, rcond); });
}

template <Scalar T>
void trcon(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = triangular_matrix<T>(test);
    const lapack_int n = narrow(a.rows());
    const char uplo = test.options.uplo;
    Dense<T> inverse = a;
    const int info = require(api::trtri<T>(a.layout(), uplo, 'N', n, inverse.data(), a.ld()), "trtri");
    solver.real_flops = estimate_flops(n);
    run_estimate(test, table, solver, one_norm(a), inverse, info, api::trcon<T>, api::trcon_gpu<T>,
                 lapack::trcon_work<T>,
                 [=](auto routine, T* t, auto ld, Real<T>* rcond) { return routine('1', uplo, 'N', n, t, ld, rcond); });
}

#define DRIVER(routine, its_shape, more_flags, what)                                                        \
    const Registration routine##_driver({.name = #routine,                                                  \
                                         .summary = "Times and checks the condition estimate of " what ".", \
                                         .category = Category::solver,                                      \
                                         .shape = Shape::its_shape,                                         \
                                         .flags = (more_flags),                                             \
                                         .by_precision = TANDEM_EACH_PRECISION(routine)});

DRIVER(gecon, square, 0, "a general matrix")
DRIVER(pocon, hermitian, uplo_flags, "a positive definite matrix")
DRIVER(trcon, square, uplo_flags, "a triangle")

}  // namespace
}  // namespace tandem::programs
