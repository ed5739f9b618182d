// The steps of an eigenproblem. Each starts from what Tandem's earlier steps leave, outside the timing.
#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"
#include "support/tridiagonal.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// The case's matrix after sytrd.
template <Scalar T>
struct Reduction {
    explicit Reduction(const Case& test)
        : factors(test.matrix<T>()), n(factors.rows()), tau(std::max<Index>(n - 1, 0)) {
        t.d.resize(n);
        t.e.resize(tau.size());
        require(api::sytrd<T>(factors.layout(), test.options.uplo, n, factors.data(), factors.ld(), t.d.data(),
                              t.e.data(), tau.data()),
                "sytrd");
    }

    Dense<T> factors;
    Index n;
    std::vector<T> tau;
    Tridiagonal<Real<T>> t;
};

template <Scalar T>
Dense<T> lapack_q(char uplo, const Dense<T>& factors, const std::vector<T>& tau) {
    Dense<T> q(factors, {});
    std::vector<T> work(q.rows() * q.rows() + 1);
    lapack::orgtr_work<T>(
        LAPACK_COL_MAJOR, uplo, narrow(q.rows()), q.data(), narrow(q.ld()), tau.data(), work.data(),
        static_cast<lapack_int>(std::min<Index>(std::ssize(work), std::numeric_limits<lapack_int>::max())));
    return q;
}

template <Scalar T>
void sygst(const Case& test, Table& table) {
    const Options& options = test.options;
    Solver<T> solver = without_vendor<T>();
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index n = a.rows();
    Dense<T>& b = solver.input.b =
        generate<T>(n, n, {.seed = options.recipe.seed + 1, .hermitian = true}, {.layout = options.storage.layout});
    raise_diagonal(b);
    require(api::potrf<T>(b.layout(), options.uplo, n, b.data(), b.ld()), "potrf");
    solver.sizes = Row{};
    solver.real_flops = std::pow(n, 3);

    const auto on_host = [&](auto routine) {
        return [&, routine](Operands<T>& x) {
            return routine(x.a.layout(), options.itype, options.uplo, narrow(n), x.a.data(), narrow(x.a.ld()),
                           x.b.data(), narrow(x.b.ld()));
        };
    };
    solver.tandem = on_host(api::sygst<T>);
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>&) {
        return api::sygst_gpu<T>(options.itype, options.uplo, n, da.data, da.ld, db.data, db.ld, nullptr);
    };
    solver.lapack = [&] { return on_host(lapack::sygst_work<T>); };
    solver.ratio_names = {"|A-LCL'|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{standard_form_ratio<T>({options.itype, options.triangle(), a, &b}, x.a)};
    };
    run_solver(solver, test, table);
}

// T is checked where it lies in the matrix.
template <Scalar T>
void sytrd(const Case& test, Table& table) {
    Solver<T> solver = without_vendor<T>();
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index n = a.rows();
    const char uplo = test.options.uplo;
    std::vector<Real<T>> d(n);
    std::vector<Real<T>> e(n);
    solver.input.tau.resize(n);
    solver.real_flops = 4 * std::pow(n, 3) / 3;

    solver.tandem = [&](Operands<T>& x) {
        return api::sytrd<T>(x.a.layout(), uplo, n, x.a.data(), x.a.ld(), d.data(), e.data(), x.tau.data());
    };
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::sytrd_gpu<T>(uplo, n, da.data, da.ld, d.data(), e.data(), x.tau.data(), nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [&](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::sytrd_work<T>(x.a.layout(), uplo, narrow(n), x.a.data(), narrow(x.a.ld()), d.data(),
                                         e.data(), x.tau.data(), work, lwork);
        });
    };
    solver.ratio_names = {"|AQ-QT|", "|I-Q'Q|"};
    solver.check = [&](const Operands<T>& x) {
        const FactorRatios ratios =
            tridiagonal_form_ratios(a, test.options.triangle(), lapack_q(uplo, x.a, x.tau), x.a);
        return std::vector{ratios.residual, ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

// Operands::a is Z, and the values start as T's diagonal.
template <Scalar T>
void stedc(const Case& test, Table& table) {
    Solver<T> solver = without_vendor<T>();
    const Reduction<T> reduction(test);
    const Dense<T> t = reduction.t.template dense<T>();
    const Index n = reduction.n;
    const char compz = test.options.jobz == 'V' ? 'I' : 'N';
    solver.input.a = reduction.factors;
    solver.input.values = reduction.t.d;
    solver.real_flops = compz == 'I' ? 4 * std::pow(n, 3) / (is_complex<T> ? 12 : 3) : 0;

    const auto on_host = [&](auto routine) {
        return [&, routine](Operands<T>& x) {
            std::vector<Real<T>> e = reduction.t.e;
            return routine(x.a.layout(), compz, narrow(n), x.values.data(), e.data(), x.a.data(), narrow(x.a.ld()));
        };
    };
    solver.tandem = on_host(api::stedc<T>);
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        std::vector<Real<T>> e = reduction.t.e;
        return api::stedc_gpu<T>(compz, n, x.values.data(), e.data(), da.data, da.ld, nullptr);
    };
    solver.lapack = [&] { return on_host(lapack::stedc<T>); };
    solver.ratio_names = {"spectrum", "|TZ-ZW|", "|I-Z'Z|"};
    solver.check = [&](const Operands<T>& x) -> std::vector<double> {
        const double spectrum = provided(x.info == 0, spectrum_ratio(t, Part::lower, x.values));
        if (compz == 'N') return {spectrum};
        const FactorRatios ratios = eigen_ratios(t, Part::lower, x.a, x.values);
        return {spectrum, ratios.residual, ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void orgtr(const Case& test, Table& table) {
    Solver<T> solver = without_vendor<T>();
    const Reduction<T> reduction(test);
    const Dense<T> a = test.matrix<T>();
    const Index n = reduction.n;
    const char uplo = test.options.uplo;
    const T* const tau = reduction.tau.data();
    solver.input.a = reduction.factors;
    solver.real_flops = 4 * std::pow(n, 3) / 3;

    solver.tandem = [=](Operands<T>& x) { return api::orgtr<T>(x.a.layout(), uplo, n, x.a.data(), x.a.ld(), tau); };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>&) {
        return api::orgtr_gpu<T>(uplo, n, da.data, da.ld, tau, nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::orgtr_work<T>(x.a.layout(), uplo, narrow(n), x.a.data(), narrow(x.a.ld()), tau, work, lwork);
        });
    };
    solver.ratio_names = {"|AQ-QT|", "|I-Q'Q|"};
    solver.check = [&](const Operands<T>& x) {
        const FactorRatios ratios = tridiagonal_form_ratios(a, test.options.triangle(), x.a, reduction.factors);
        return std::vector{ratios.residual, ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

// --nrhs is the other size of C. Either of -T and -C asks for the adjoint.
template <Scalar T>
void ormtr(const Case& test, Table& table) {
    const Options& options = test.options;
    Solver<T> solver = without_vendor<T>();
    const Reduction<T> reduction(test);
    const char side = options.side;
    const char uplo = options.uplo;
    const char trans = options.trans == 'N' ? 'N' : is_complex<T> ? 'C' : 'T';
    const T* const tau = reduction.tau.data();
    Dense<T>& c = solver.input.b = right_hand_sides<T>(reduction.n, options);
    if (side == 'R') c = Dense<T>(adjoint_of(c), c.storage());
    const Index m = c.rows();
    const Index n = c.cols();
    solver.input.a = reduction.factors;
    solver.sizes = Row{count_cell("nrhs", options.nrhs)};
    solver.real_flops = 2 * std::pow(reduction.n, 2) * static_cast<double>(options.nrhs);

    solver.tandem = [=](Operands<T>& x) {
        return api::ormtr<T>(x.a.layout(), side, uplo, trans, m, n, x.a.data(), x.a.ld(), tau, x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>&) {
        return api::ormtr_gpu<T>(side, uplo, trans, m, n, da.data, da.ld, tau, db.data, db.ld, nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::ormtr_work<T>(x.a.layout(), side, uplo, trans, narrow(m), narrow(n), x.a.data(),
                                         narrow(x.a.ld()), tau, x.b.data(), narrow(x.b.ld()), work, lwork);
        });
    };
    const Dense<T> q = lapack_q(uplo, reduction.factors, reduction.tau);
    solver.ratio_names = {"|X-QC|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{rotation_ratio(static_cast<Side>(side), trans == 'N' ? Op::none : Op::adjoint, q, c, x.b)};
    };
    run_solver(solver, test, table);
}

#define DRIVER(real, complex_twin, own_flags, what)                            \
    const Registration real##_driver({.name = #real,                           \
                                      .complex_name = #complex_twin,           \
                                      .summary = "Times and checks " what ".", \
                                      .category = Category::solver,            \
                                      .shape = Shape::hermitian,               \
                                      .flags = uplo_flags | (own_flags),       \
                                      .by_precision = TANDEM_EACH_PRECISION(real)});

DRIVER(sygst, hegst, itype_flag, "the reduction of a pencil to a standard problem")
DRIVER(sytrd, hetrd, nb_flag, "the reduction to tridiagonal form")
DRIVER(stedc, stedc, jobz_flag, "the tridiagonal eigensolver")
DRIVER(orgtr, ungtr, nb_flag, "the forming of sytrd's Q")
DRIVER(ormtr, unmtr, nb_flag | nrhs_flag | side_flag | trans_flags, "the product with sytrd's Q")

}  // namespace
}  // namespace tandem::programs
