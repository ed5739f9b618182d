// QR with column pivoting, and least squares through it. No column is fixed.
#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"
#include "support/pivoting.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// `call(routine, operands)` gives the host's routine its arguments before the workspace.
template <Scalar T>
void prepare(Solver<T>& solver, auto tandem, auto lapack, auto call) {
    const Dense<T>& a = solver.input.a;
    const auto k = static_cast<double>(std::min(a.rows(), a.cols()));
    solver.input.pivots.resize(a.cols());
    solver.real_flops = 2 * k * k * (static_cast<double>(std::max(a.rows(), a.cols())) - k / 3);
    solver.tandem = [=](Operands<T>& x) { return call(tandem, x); };
    solver.lapack = [=, &solver] {
        const auto reals = std::make_shared<std::vector<Real<T>>>(2 * solver.input.a.cols());
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int length) {
            return call(
                [&](auto... arguments) {
                    if constexpr (is_complex<T>) {
                        return lapack(arguments..., work, length, reals->data());
                    } else {
                        return lapack(arguments..., work, length);
                    }
                },
                x);
        });
    };
    solver.cusolver = [](auto&&...) -> VendorCall<T> { throw std::invalid_argument("cuSOLVER has no pivoted QR"); };
}

template <Scalar T>
void geqp3(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const lapack_int m = narrow(a.rows());
    const lapack_int n = narrow(a.cols());
    solver.input.tau.resize(std::min(m, n));
    prepare(solver, api::geqp3<T>, lapack::geqp3_work<T>, [=](auto routine, Operands<T>& x) {
        return routine(x.a.layout(), m, n, x.a.data(), narrow(x.a.ld()), x.pivots.data(), x.tau.data());
    });
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::geqp3_gpu<T>(m, n, da.data, da.ld, x.pivots.data(), x.tau.data(), nullptr);
    };
    solver.ratio_names = {"|AP-QR|", "|I-QQ'|", "greedy"};
    solver.check = [&](const Operands<T>& x) {
        const FactorRatios ratios = pivoted_qr_ratios(a, x.a, x.tau, x.pivots);
        return std::vector{provided(x.info == 0, ratios.residual), ratios.orthogonality, greediness_ratio(x.a)};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void gelsy(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const lapack_int m = narrow(a.rows());
    const lapack_int n = narrow(a.cols());
    const lapack_int nrhs = narrow(test.options.nrhs);
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(std::max(m, n), test.options);
    const Real<T> rcond = std::numeric_limits<Real<T>>::epsilon() * static_cast<Real<T>>(b.rows());
    prepare(solver, api::gelsy<T>, lapack::gelsy_work<T>, [=](auto routine, Operands<T>& x) {
        return routine(x.a.layout(), m, n, nrhs, x.a.data(), narrow(x.a.ld()), x.b.data(), narrow(x.b.ld()),
                       x.pivots.data(), rcond, &x.rank);
    });
    solver.real_flops += 4.0 * m * n * nrhs;
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::gelsy_gpu<T>(m, n, nrhs, da.data, da.ld, db.data, db.ld, x.pivots.data(), rcond, &x.rank, nullptr);
    };

    Dense<T> rows = m < n ? adjoint_of(a) : Dense<T>();  // whose span holds the solution of least norm
    const std::vector<T> tau = factor(rows);
    solver.ratio_names = {"|A'(B-AX)|", "least norm"};
    solver.check = [&](const Operands<T>& x) {
        const Dense<T> solution = block_of(x.b, {0, n}, {0, nrhs});
        const bool has_full_rank = m > 0 && m < n && nrhs > 0 && x.rank == m;
        const double outside =
            has_full_rank ? least_norm_ratio(rows, tau, solution) * std::abs(x.a(m - 1, m - 1) / x.a(0, 0)) : no_value;
        return std::vector{provided(x.info == 0, least_squares_ratio(a, solution, b)), outside};
    };
    run_solver(solver, test, table);
}

const Registration geqp3_driver({.name = "geqp3",
                                 .summary = "Times and checks QR factorization with column pivoting.",
                                 .category = Category::solver,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(geqp3)});

const Registration gelsy_driver({.name = "gelsy",
                                 .summary = "Times and checks least squares by QR with column pivoting.",
                                 .category = Category::solver,
                                 .flags = nb_flag | nrhs_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(gelsy)});

}  // namespace
}  // namespace tandem::programs
