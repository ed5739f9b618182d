#include "programs/host_peer.hpp"
#include "programs/solver.hpp"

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

}  // namespace
}  // namespace tandem::programs
