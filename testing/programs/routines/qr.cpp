#include "programs/host_peer.hpp"
#include "programs/solver.hpp"

namespace tandem::programs {
namespace {

using namespace support;

template <Scalar T>
void geqrf(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index m = a.rows();
    const Index n = a.cols();
    solver.input.tau.resize(std::min(m, n));
    const auto k = static_cast<double>(std::min(m, n));
    solver.real_flops = 2 * k * k * (static_cast<double>(std::max(m, n)) - k / 3);

    solver.tandem = [=](Operands<T>& x) {
        return api::geqrf<T>(x.a.layout(), m, n, x.a.data(), x.a.ld(), x.tau.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::geqrf_gpu<T>(m, n, da.data, da.ld, x.tau.data(), nullptr);
    };
    solver.lapack = [&] {
        const auto call = [=](Operands<T>& x, T* work, Index length) {
            return lapack::geqrf_work<T>(x.a.layout(), narrow(m), narrow(n), x.a.data(), narrow(x.a.ld()), x.tau.data(),
                                         work, narrow(length));
        };
        T length = 0;
        call(solver.input, &length, -1);
        return [=, work = workspace(length)](Operands<T>& x) mutable { return call(x, work.data(), std::ssize(work)); };
    };
    solver.cusolver = [](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.geqrf(da); };

    solver.ratio_names = {"|A-QR|", "|I-QQ'|"};
    solver.check = [&](const Operands<T>& x) {
        const FactorRatios ratios = qr_ratios(a, x.a, x.tau);
        return std::vector{provided(x.info == 0, ratios.residual), ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

// Not every LAPACK has geqrs, so the peer is the two calls that it consists of.
template <Scalar T>
typename Solver<T>::Call lapack_geqrs(Operands<T>& input) {
    const lapack_int m = narrow(input.a.rows());
    const lapack_int n = narrow(input.a.cols());
    const lapack_int nrhs = narrow(input.b.cols());
    const auto reflect = [=](Operands<T>& x, T* work, Index length) {
        return lapack::ormqr_work<T>(x.a.layout(), 'L', is_complex<T> ? 'C' : 'T', m, nrhs, n, x.a.data(),
                                     narrow(x.a.ld()), x.tau.data(), x.b.data(), narrow(x.b.ld()), work,
                                     narrow(length));
    };
    T length = 0;
    reflect(input, &length, -1);
    return [=, work = workspace(length)](Operands<T>& x) mutable {
        if (const int info = reflect(x, work.data(), std::ssize(work))) return info;
        return lapack::trtrs_work<T>(x.a.layout(), 'U', 'N', 'N', n, nrhs, x.a.data(), narrow(x.a.ld()), x.b.data(),
                                     narrow(x.b.ld()));
    };
}

// Every contender starts from Tandem's factors, which are made outside the timing.
template <Scalar T>
void geqrs(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T> a = test.matrix<T>();
    const Index m = a.rows();
    const Index n = a.cols();
    const Index nrhs = test.options.nrhs;
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(m, test.options);
    Dense<T>& factors = solver.input.a = a;
    solver.input.tau.resize(n);
    require(api::geqrf<T>(factors.layout(), m, n, factors.data(), factors.ld(), solver.input.tau.data()), "geqrf");
    solver.real_flops = static_cast<double>(n * (4 * m - n)) * static_cast<double>(nrhs);
    solver.returns_a = false;

    solver.tandem = [=](Operands<T>& x) {
        return api::geqrs<T>(x.a.layout(), m, n, nrhs, x.a.data(), x.a.ld(), x.tau.data(), x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::geqrs_gpu<T>(m, n, nrhs, da.data, da.ld, x.tau.data(), db.data, db.ld, nullptr);
    };
    solver.lapack = [&] { return lapack_geqrs(solver.input); };
    solver.cusolver = [](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) { return peer.geqrs(da, db); };

    solver.ratio_names = {"|A'(B-AX)|", "|B-AX|"};
    solver.check = [&](const Operands<T>& x) -> std::vector<double> {
        if (x.info != 0) return {provided(x.info == first_zero_on_diagonal(factors), no_value), no_value};
        return {least_squares_ratio(a, x.b, b), m == n ? solve_ratio(a, x.b, b) : no_value};
    };
    run_solver(solver, test, table);
}

const Registration geqrf_driver({.name = "geqrf",
                                 .summary = "Times and checks the Householder QR factorization.",
                                 .category = Category::solver,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(geqrf)});

const Registration geqrs_driver({.name = "geqrs",
                                 .summary = "Times and checks least squares from geqrf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::tall,
                                 .flags = nb_flag | nrhs_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(geqrs)});

}  // namespace
}  // namespace tandem::programs
