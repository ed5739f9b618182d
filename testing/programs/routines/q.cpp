#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// Either of -T and -C asks for the adjoint.
template <Scalar T>
char trans_letter(const Options& options) {
    if (options.trans == 'N') return 'N';
    return is_complex<T> ? 'C' : 'T';
}

// Every contender starts from Tandem's factors, which are made outside the timing.
template <Scalar T>
void orgqr(const Case& test, Table& table) {
    Solver<T> solver;
    Dense<T>& factors = solver.input.a = test.matrix<T>();
    const std::vector<T>& tau = solver.input.tau = factor(factors);
    const Index m = factors.rows();
    const Index n = factors.cols();
    solver.real_flops = 2 * static_cast<double>(n * n) * (static_cast<double>(m) - static_cast<double>(n) / 3);

    solver.tandem = [=](Operands<T>& x) {
        return api::orgqr<T>(x.a.layout(), m, n, n, x.a.data(), x.a.ld(), x.tau.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::orgqr_gpu<T>(m, n, n, da.data, da.ld, x.tau.data(), nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::orgqr_work<T>(x.a.layout(), narrow(m), narrow(n), narrow(n), x.a.data(), narrow(x.a.ld()),
                                         x.tau.data(), work, lwork);
        });
    };
    solver.cusolver = [](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.orgqr(da); };

    const Dense<T> identity = generate<T>(m, n, {"identity"});
    solver.ratio_names = {"|Q-H..H|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{reflection_ratio(Side::left, Op::none, factors, tau, identity, x.a)};
    };
    run_solver(solver, test, table);
}

// Q has the order of A's rows, and --nrhs is the other size of C.
template <Scalar T>
void ormqr(const Case& test, Table& table) {
    Solver<T> solver;
    Dense<T>& factors = solver.input.a = test.matrix<T>();
    const std::vector<T>& tau = solver.input.tau = factor(factors);
    const char side = test.options.side;
    const char trans = trans_letter<T>(test.options);
    Dense<T>& c = solver.input.b = right_hand_sides<T>(factors.rows(), test.options);
    if (side == 'R') c = Dense<T>(adjoint_of(c), c.storage());
    const Index m = c.rows();
    const Index n = c.cols();
    const Index k = factors.cols();
    solver.sizes = {count_cell("nrhs", test.options.nrhs)};
    solver.real_flops = static_cast<double>(k * (4 * factors.rows() - 2 * k)) * static_cast<double>(test.options.nrhs);
    solver.returns_a = false;

    solver.tandem = [=](Operands<T>& x) {
        return api::ormqr<T>(x.a.layout(), side, trans, m, n, k, x.a.data(), x.a.ld(), x.tau.data(), x.b.data(),
                             x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::ormqr_gpu<T>(side, trans, m, n, k, da.data, da.ld, x.tau.data(), db.data, db.ld, nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::ormqr_work<T>(x.a.layout(), side, trans, narrow(m), narrow(n), narrow(k), x.a.data(),
                                         narrow(x.a.ld()), x.tau.data(), x.b.data(), narrow(x.b.ld()), work, lwork);
        });
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        return peer.ormqr(side, trans, da, db);
    };

    solver.ratio_names = {"|QC-X|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{reflection_ratio(static_cast<Side>(side), static_cast<Op>(trans), factors, tau, c, x.b)};
    };
    run_solver(solver, test, table);
}

// A lower bound on a triangle's condition number.
template <Scalar T>
double diagonal_spread(const Dense<T>& r) {
    double spread = 1;
    for (Index j = 1; j < r.cols(); ++j) spread = std::max<double>(spread, std::abs(r(0, 0) / r(j, j)));
    return spread;
}

template <Scalar T>
void gels(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index m = a.rows();
    const Index n = a.cols();
    const Index nrhs = test.options.nrhs;
    const char trans = trans_letter<T>(test.options);
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(std::max(m, n), test.options);
    const auto k = static_cast<double>(std::min(m, n));
    const auto length = static_cast<double>(b.rows());
    solver.real_flops = 2 * k * k * (length - k / 3) + k * (4 * length - k) * static_cast<double>(nrhs);

    solver.tandem = [=](Operands<T>& x) {
        return api::gels<T>(x.a.layout(), trans, m, n, nrhs, x.a.data(), x.a.ld(), x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>&) {
        return api::gels_gpu<T>(trans, m, n, nrhs, da.data, da.ld, db.data, db.ld, nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::gels_work<T>(x.a.layout(), trans, narrow(m), narrow(n), narrow(nrhs), x.a.data(),
                                        narrow(x.a.ld()), x.b.data(), narrow(x.b.ld()), work, lwork);
        });
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) -> VendorCall<T> {
        if (m < n || trans != 'N')
            throw std::invalid_argument("cuSOLVER's QR solves only with a tall A, not transposed");
        return [qr = peer.geqrf(da), solve = peer.geqrs(da, db)](Vectors<T>&) {
            Vectors<T> scalars;
            qr(scalars);
            return solve(scalars);
        };
    };

    const Dense<T> adjoint = trans == 'N' ? Dense<T>() : adjoint_of(a);
    const Dense<T>& system = trans == 'N' ? a : adjoint;
    const bool wide = system.rows() < system.cols();
    Dense<T> rows = wide ? adjoint_of(system) : Dense<T>();  // whose span holds the solution of least norm
    const std::vector<T> tau = factor(rows);
    const double condition = diagonal_spread(rows);  // rounding turns that span by so many eps
    solver.ratio_names = {"|A'(B-AX)|", "least norm"};
    solver.check = [&](const Operands<T>& x) -> std::vector<double> {
        if (x.info != 0) return {provided(x.info == first_zero_on_diagonal(x.a), no_value), no_value};
        return {least_squares_ratio(system, x.b, b), wide ? least_norm_ratio(rows, tau, x.b) / condition : no_value};
    };
    run_solver(solver, test, table);
}

const Registration orgqr_driver({.name = "orgqr",
                                 .complex_name = "ungqr",
                                 .summary = "Times and checks the forming of Q from geqrf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::tall,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(orgqr)});

const Registration ormqr_driver({.name = "ormqr",
                                 .complex_name = "unmqr",
                                 .summary = "Times and checks the product with the Q in geqrf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::tall,
                                 .flags = nb_flag | nrhs_flag | trans_flags | side_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(ormqr)});

const Registration gels_driver({.name = "gels",
                                .summary = "Times and checks least squares, or the solution of least norm.",
                                .category = Category::solver,
                                .flags = nb_flag | nrhs_flag | trans_flags,
                                .by_precision = TANDEM_EACH_PRECISION(gels)});

}  // namespace
}  // namespace tandem::programs
