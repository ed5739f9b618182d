#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

double lu_flops(Index rows, Index cols) {
    const auto k = static_cast<double>(std::min(rows, cols));
    return k * k * (static_cast<double>(std::max(rows, cols)) - k / 3);
}

template <Scalar T>
double check_factors(const Dense<T>& a, const Operands<T>& x) {
    return provided(x.info == first_zero_on_diagonal(x.a) && multipliers_bounded(x.a), lu_ratio(a, x.a, x.pivots));
}

template <Scalar T>
void getrf(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index m = a.rows();
    const Index n = a.cols();
    solver.input.pivots.resize(std::min(m, n));
    solver.real_flops = lu_flops(m, n);

    solver.tandem = [=](Operands<T>& x) {
        return api::getrf<T>(x.a.layout(), m, n, x.a.data(), x.a.ld(), x.pivots.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::getrf_gpu<T>(m, n, da.data, da.ld, x.pivots.data(), nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::getrf_work<T>(x.a.layout(), narrow(m), narrow(n), x.a.data(), narrow(x.a.ld()),
                                         x.pivots.data());
        };
    };
    solver.cusolver = [](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.getrf(da); };

    solver.ratio_names = {"|PA-LU|"};
    solver.check = [&](const Operands<T>& x) { return std::vector{check_factors(a, x)}; };
    run_solver(solver, test, table);
}

template <Scalar T>
void gesv(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index n = a.rows();
    const Index nrhs = test.options.nrhs;
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(n, test.options);
    solver.input.pivots.resize(n);
    solver.real_flops = lu_flops(n, n) + 2 * static_cast<double>(n * n) * static_cast<double>(nrhs);

    solver.tandem = [=](Operands<T>& x) {
        return api::gesv<T>(x.a.layout(), n, nrhs, x.a.data(), x.a.ld(), x.pivots.data(), x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::gesv_gpu<T>(n, nrhs, da.data, da.ld, x.pivots.data(), db.data, db.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::gesv_work<T>(x.a.layout(), narrow(n), narrow(nrhs), x.a.data(), narrow(x.a.ld()),
                                        x.pivots.data(), x.b.data(), narrow(x.b.ld()));
        };
    };
    solver.cusolver = [](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) { return peer.gesv(da, db); };

    solver.ratio_names = {"|PA-LU|", "|B-AX|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{check_factors(a, x), x.info == 0 ? solve_ratio(a, x.b, b) : no_value};
    };
    run_solver(solver, test, table);
}

// Every contender starts from Tandem's factors, which are made outside the timing. Returns their info.
template <Scalar T>
int start_from_factors(const Dense<T>& a, Operands<T>& input) {
    input.a = a;
    input.pivots.resize(a.rows());
    return require(api::getrf<T>(a.layout(), a.rows(), a.rows(), input.a.data(), input.a.ld(), input.pivots.data()),
                   "getrf");
}

template <Scalar T>
void getrs(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T> a = test.matrix<T>();
    const Index n = a.rows();
    const Index nrhs = test.options.nrhs;
    const char trans = test.options.trans;
    if (start_from_factors(a, solver.input) != 0) throw std::invalid_argument("the matrix is singular");
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(n, test.options);
    solver.real_flops = 2 * static_cast<double>(n * n) * static_cast<double>(nrhs);
    solver.returns_a = false;

    solver.tandem = [=](Operands<T>& x) {
        return api::getrs<T>(x.a.layout(), trans, n, nrhs, x.a.data(), x.a.ld(), x.pivots.data(), x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::getrs_gpu<T>(trans, n, nrhs, da.data, da.ld, x.pivots.data(), db.data, db.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::getrs_work<T>(x.a.layout(), trans, narrow(n), narrow(nrhs), x.a.data(), narrow(x.a.ld()),
                                         x.pivots.data(), x.b.data(), narrow(x.b.ld()));
        };
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        return peer.getrs(trans, da, db);
    };

    solver.ratio_names = {"|B-AX|"};
    solver.check = [&](const Operands<T>& x) { return std::vector{solve_ratio(a, x.b, b, static_cast<Op>(trans))}; };
    run_solver(solver, test, table);
}

template <Scalar T>
void getri(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T> a = test.matrix<T>();
    const Index n = a.rows();
    const int zero = start_from_factors(a, solver.input);
    solver.real_flops = 2 * lu_flops(n, n);

    solver.tandem = [=](Operands<T>& x) {
        return api::getri<T>(x.a.layout(), n, x.a.data(), x.a.ld(), x.pivots.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::getri_gpu<T>(n, da.data, da.ld, x.pivots.data(), nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::getri_work<T>(x.a.layout(), narrow(n), x.a.data(), narrow(x.a.ld()), x.pivots.data(), work,
                                         lwork);
        });
    };
    solver.cusolver = [](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.getri(da); };

    solver.ratio_names = {"|I-XA|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{provided(x.info == zero, zero == 0 ? inverse_ratio(a, Part::all, x.a) : no_value)};
    };
    run_solver(solver, test, table);
}

const Registration getrf_driver({.name = "getrf",
                                 .summary = "Times and checks the LU factorization with partial pivoting.",
                                 .category = Category::solver,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(getrf)});

const Registration gesv_driver({.name = "gesv",
                                .summary = "Times and checks the solution of A X = B by LU.",
                                .category = Category::solver,
                                .shape = Shape::square,
                                .flags = nb_flag | nrhs_flag,
                                .by_precision = TANDEM_EACH_PRECISION(gesv)});

const Registration getrs_driver({.name = "getrs",
                                 .summary = "Times and checks the solution of op(A) X = B from getrf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::square,
                                 .flags = nrhs_flag | trans_flags,
                                 .by_precision = TANDEM_EACH_PRECISION(getrs)});

const Registration getri_driver({.name = "getri",
                                 .summary = "Times and checks the inverse from getrf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::square,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(getri)});

}  // namespace
}  // namespace tandem::programs
