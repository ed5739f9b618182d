#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// A random matrix is made positive definite. Any other is taken as it is.
bool is_random(const Case& test) { return test.file.empty() && test.options.recipe.kind.starts_with("rand"); }

template <Scalar T>
Dense<T> definite_matrix(const Case& test) {
    Dense<T> a = test.matrix<T>();
    if (is_random(test)) raise_diagonal(a);
    return a;
}

// Every contender starts from Tandem's factor, which is made outside the timing.
template <Scalar T>
Dense<T> factor_of(Dense<T> a, char uplo) {
    const int info = require(api::potrf<T>(a.layout(), uplo, a.rows(), a.data(), a.ld()), "potrf");
    if (info != 0) throw std::invalid_argument("the matrix is not positive definite");
    return a;
}

// After a failure, the block before it is still factored.
template <Scalar T>
double check_factor(const Case& test, const Dense<T>& a, const Operands<T>& x) {
    return provided(x.info == 0 || !is_random(test),
                    cholesky_ratio(a, test.options.triangle(), x.a, x.info > 0 ? x.info - 1 : a.rows()));
}

double solve_flops(Index n, Index nrhs) { return 2 * static_cast<double>(n * n) * static_cast<double>(nrhs); }

template <Scalar T>
void potrf(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = definite_matrix<T>(test);
    const Index n = a.rows();
    const char uplo = test.options.uplo;
    solver.real_flops = std::pow(n, 3) / 3;

    solver.tandem = [=](Operands<T>& x) { return api::potrf<T>(x.a.layout(), uplo, n, x.a.data(), x.a.ld()); };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>&) {
        return api::potrf_gpu<T>(uplo, n, da.data, da.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::potrf_work<T>(x.a.layout(), uplo, narrow(n), x.a.data(), narrow(x.a.ld()));
        };
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.posv(uplo, da, {}); };

    solver.ratio_names = {"|A-LL'|"};
    solver.check = [&](const Operands<T>& x) { return std::vector{check_factor(test, a, x)}; };
    run_solver(solver, test, table);
}

template <Scalar T>
void posv(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = definite_matrix<T>(test);
    const Index n = a.rows();
    const char uplo = test.options.uplo;
    const Index nrhs = test.options.nrhs;
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(n, test.options);
    solver.real_flops = std::pow(n, 3) / 3 + solve_flops(n, nrhs);

    solver.tandem = [=](Operands<T>& x) {
        return api::posv<T>(x.a.layout(), uplo, n, nrhs, x.a.data(), x.a.ld(), x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>&) {
        return api::posv_gpu<T>(uplo, n, nrhs, da.data, da.ld, db.data, db.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::posv_work<T>(x.a.layout(), uplo, narrow(n), narrow(nrhs), x.a.data(), narrow(x.a.ld()),
                                        x.b.data(), narrow(x.b.ld()));
        };
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        return peer.posv(uplo, da, db);
    };

    solver.ratio_names = {"|A-LL'|", "|B-AX|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{check_factor(test, a, x), x.info == 0 ? solve_ratio(a, x.b, b) : no_value};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void potrs(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T> a = definite_matrix<T>(test);
    const Index n = a.rows();
    const char uplo = test.options.uplo;
    const Index nrhs = test.options.nrhs;
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(n, test.options);
    solver.input.a = factor_of(a, uplo);
    solver.real_flops = solve_flops(n, nrhs);
    solver.returns_a = false;

    solver.tandem = [=](Operands<T>& x) {
        return api::potrs<T>(x.a.layout(), uplo, n, nrhs, x.a.data(), x.a.ld(), x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>&) {
        return api::potrs_gpu<T>(uplo, n, nrhs, da.data, da.ld, db.data, db.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::potrs_work<T>(x.a.layout(), uplo, narrow(n), narrow(nrhs), x.a.data(), narrow(x.a.ld()),
                                         x.b.data(), narrow(x.b.ld()));
        };
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        return peer.potrs(uplo, da, db);
    };

    solver.ratio_names = {"|B-AX|"};
    solver.check = [&](const Operands<T>& x) { return std::vector{solve_ratio(a, x.b, b)}; };
    run_solver(solver, test, table);
}

template <Scalar T>
void potri(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T> a = definite_matrix<T>(test);
    const Index n = a.rows();
    const char uplo = test.options.uplo;
    solver.input.a = factor_of(a, uplo);
    solver.real_flops = 2 * std::pow(n, 3) / 3;

    solver.tandem = [=](Operands<T>& x) { return api::potri<T>(x.a.layout(), uplo, n, x.a.data(), x.a.ld()); };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>&) {
        return api::potri_gpu<T>(uplo, n, da.data, da.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::potri_work<T>(x.a.layout(), uplo, narrow(n), x.a.data(), narrow(x.a.ld()));
        };
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.potri(uplo, da); };

    solver.ratio_names = {"|I-XA|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{provided(x.info == 0, inverse_ratio(a, test.options.triangle(), x.a))};
    };
    run_solver(solver, test, table);
}

const Registration potrf_driver({.name = "potrf",
                                 .summary = "Times and checks Cholesky's factorization.",
                                 .category = Category::solver,
                                 .shape = Shape::hermitian,
                                 .flags = nb_flag | uplo_flags,
                                 .by_precision = TANDEM_EACH_PRECISION(potrf)});

const Registration posv_driver({.name = "posv",
                                .summary = "Times and checks the solution of A X = B by Cholesky's factorization.",
                                .category = Category::solver,
                                .shape = Shape::hermitian,
                                .flags = nb_flag | nrhs_flag | uplo_flags,
                                .by_precision = TANDEM_EACH_PRECISION(posv)});

const Registration potrs_driver({.name = "potrs",
                                 .summary = "Times and checks the solution of A X = B from potrf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::hermitian,
                                 .flags = nrhs_flag | uplo_flags,
                                 .by_precision = TANDEM_EACH_PRECISION(potrs)});

const Registration potri_driver({.name = "potri",
                                 .summary = "Times and checks the inverse from potrf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::hermitian,
                                 .flags = nb_flag | uplo_flags,
                                 .by_precision = TANDEM_EACH_PRECISION(potri)});

}  // namespace
}  // namespace tandem::programs
