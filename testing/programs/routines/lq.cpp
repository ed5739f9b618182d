// LAPACK's LQ is the adjoint of the adjoint's QR, with the same tau, so QR's checks serve.
#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

template <Scalar T>
Solver<T> on_matrix(const Case& test) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    solver.input.tau.resize(std::min(a.rows(), a.cols()));
    const auto k = static_cast<double>(solver.input.tau.size());
    solver.real_flops = 2 * k * k * (static_cast<double>(std::max(a.rows(), a.cols())) - k / 3);
    solver.cusolver = [](auto&&...) -> VendorCall<T> { throw std::invalid_argument("cuSOLVER has no LQ"); };
    return solver;
}

template <Scalar T>
int factor(Operands<T>& x) {
    return api::gelqf<T>(x.a.layout(), x.a.rows(), x.a.cols(), x.a.data(), x.a.ld(), x.tau.data());
}

template <Scalar T>
void gelqf(const Case& test, Table& table) {
    Solver<T> solver = on_matrix<T>(test);
    const Index m = solver.input.a.rows();
    const Index n = solver.input.a.cols();

    solver.tandem = factor<T>;
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::gelqf_gpu<T>(m, n, da.data, da.ld, x.tau.data(), nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::gelqf_work<T>(x.a.layout(), narrow(m), narrow(n), x.a.data(), narrow(x.a.ld()), x.tau.data(),
                                         work, lwork);
        });
    };

    solver.ratio_names = {"|A-LQ|", "|I-Q'Q|"};
    solver.check = [&](const Operands<T>& x) {
        const FactorRatios ratios = qr_ratios(adjoint_of(solver.input.a), adjoint_of(x.a), x.tau);
        return std::vector{provided(x.info == 0, ratios.residual), ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

// Every contender starts from Tandem's factors, which are made outside the timing.
template <Scalar T>
void orglq(const Case& test, Table& table) {
    Solver<T> solver = on_matrix<T>(test);
    require(factor(solver.input), "gelqf");
    const Index m = solver.input.a.rows();
    const Index n = solver.input.a.cols();

    solver.tandem = [=](Operands<T>& x) {
        return api::orglq<T>(x.a.layout(), m, n, m, x.a.data(), x.a.ld(), x.tau.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::orglq_gpu<T>(m, n, m, da.data, da.ld, x.tau.data(), nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::orglq_work<T>(x.a.layout(), narrow(m), narrow(n), narrow(m), x.a.data(), narrow(x.a.ld()),
                                         x.tau.data(), work, lwork);
        });
    };

    solver.ratio_names = {"|Q-H..H|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{reflection_ratio(Side::right, Op::adjoint, adjoint_of(solver.input.a), x.tau,
                                            generate<T>(m, n, {"identity"}), x.a)};
    };
    run_solver(solver, test, table);
}

// Q has the order of A's columns, and --nrhs is the other size of C. Either of -T and -C asks for the adjoint.
template <Scalar T>
void ormlq(const Case& test, Table& table) {
    Solver<T> solver = on_matrix<T>(test);
    require(factor(solver.input), "gelqf");
    const Dense<T>& factors = solver.input.a;
    const char side = test.options.side;
    const char trans = test.options.trans == 'N' ? 'N' : "TC"[is_complex<T>];
    Dense<T>& c = solver.input.b = right_hand_sides<T>(factors.cols(), test.options);
    if (side == 'R') c = Dense<T>(adjoint_of(c), c.storage());
    const Index m = c.rows();
    const Index n = c.cols();
    const Index k = factors.rows();
    solver.sizes = {count_cell("nrhs", test.options.nrhs)};
    solver.real_flops = static_cast<double>(k * (4 * factors.cols() - 2 * k)) * static_cast<double>(test.options.nrhs);
    solver.returns_a = false;

    solver.tandem = [=](Operands<T>& x) {
        return api::ormlq<T>(x.a.layout(), side, trans, m, n, k, x.a.data(), x.a.ld(), x.tau.data(), x.b.data(),
                             x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::ormlq_gpu<T>(side, trans, m, n, k, da.data, da.ld, x.tau.data(), db.data, db.ld, nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            const int info =
                lapack::ormlq_work<T>(x.a.layout(), side, trans, narrow(m), narrow(n), narrow(k), x.a.data(),
                                      narrow(x.a.ld()), x.tau.data(), x.b.data(), narrow(x.b.ld()), work, lwork);
            // For an empty C, cunmlq asks for less than it demands.
            if (lwork == -1) *work = std::max(std::real(*work), static_cast<Real<T>>(side == 'L' ? n : m));
            return info;
        });
    };

    solver.ratio_names = {"|QC-X|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{reflection_ratio(static_cast<Side>(side), trans == 'N' ? Op::adjoint : Op::none,
                                            adjoint_of(factors), solver.input.tau, c, x.b)};
    };
    run_solver(solver, test, table);
}

const Registration gelqf_driver({.name = "gelqf",
                                 .summary = "Times and checks the LQ factorization.",
                                 .category = Category::solver,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(gelqf)});

const Registration orglq_driver({.name = "orglq",
                                 .complex_name = "unglq",
                                 .summary = "Times and checks the forming of Q from gelqf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::wide,
                                 .flags = nb_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(orglq)});

const Registration ormlq_driver({.name = "ormlq",
                                 .complex_name = "unmlq",
                                 .summary = "Times and checks the product with the Q in gelqf's output.",
                                 .category = Category::solver,
                                 .shape = Shape::wide,
                                 .flags = nb_flag | nrhs_flag | trans_flags | side_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(ormlq)});

}  // namespace
}  // namespace tandem::programs
