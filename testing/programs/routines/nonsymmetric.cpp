// The nonsymmetric eigenproblem and its steps. Each step starts from what Tandem's earlier ones leave, outside the
// timing.
#include "support/nonsymmetric.hpp"

#include "programs/host_peer.hpp"
#include "programs/solver.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// What the routines' arguments are made of, wherever the matrices are.
template <Scalar T>
struct Arguments {
    lapack_int n;
    T* a;
    lapack_int lda;
    T* b;
    lapack_int ldb;
    Vectors<T>& vectors;
};

// `call` takes one of the three routines, less its layout or its stream, and the Arguments.
template <Scalar T>
void connect(Solver<T>& solver, auto tandem, auto tandem_gpu, auto lapack, auto call) {
    const lapack_int n = narrow(solver.input.a.rows());
    const auto ld = [n](Index stored) { return std::max(narrow(stored), n); };  // LAPACKE wants n even if B is empty
    const auto on_host = [=](auto routine) {
        return [=](Operands<T>& x) {
            return call([&](auto... arguments) { return routine(x.a.layout(), arguments...); },
                        Arguments<T>{n, x.a.data(), ld(x.a.ld()), x.b.data(), ld(x.b.ld()), x});
        };
    };
    solver.tandem = on_host(tandem);
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return call([&](auto... arguments) { return tandem_gpu(arguments..., nullptr); },
                    Arguments<T>{n, da.data, ld(da.ld), db.data, ld(db.ld), x});
    };
    solver.lapack = [=] { return on_host(lapack); };
}

// The routine does so many times n^3 flops.
template <Scalar T>
Solver<T> solver_of(Dense<T> a, double cubes) {
    Solver<T> solver = without_vendor<T>();
    solver.real_flops = cubes * std::pow(a.rows(), 3);
    solver.input.a = std::move(a);
    solver.sizes = Row{};
    return solver;
}

// With room for the eigenvalues, and under -JV for vectors in B.
template <Scalar T>
Solver<T> eigensolver_of(const Case& test, Dense<T> a, double cubes_without_vectors, double cubes_with_vectors) {
    const Index n = a.rows();
    const bool vectors = test.options.jobz == 'V';
    Solver<T> solver = solver_of(std::move(a), vectors ? cubes_with_vectors : cubes_without_vectors);
    solver.input.spectrum = Spectrum<T>::of_order(n);
    if (vectors) solver.input.b = generate<T>(n, n, {"zero"}, {.layout = test.options.storage.layout});
    solver.spectra_must_agree = test.file.empty() && test.options.recipe.kind.starts_with("rand");
    return solver;
}

// Replaces A by gehrd's factors, and returns tau.
template <Scalar T>
std::vector<T> reduce(Dense<T>& a) {
    std::vector<T> tau(std::max<Index>(a.rows() - 1, 0));
    require(api::gehrd<T>(a.layout(), a.rows(), 1, a.rows(), a.data(), a.ld(), tau.data()), "gehrd");
    return tau;
}

template <Scalar T>
void check_schur_form(Solver<T>& solver, bool has_form) {
    solver.ratio_names = {"traces", "|AZ-ZT|", "|I-ZZ'|"};
    solver.check = [&a = solver.input.a, has_form](const Operands<T>& x) -> std::vector<double> {
        const double traces = provided(x.info == 0, trace_ratio(a, x.spectrum));
        if (!has_form) return {traces};
        const FactorRatios ratios = similarity_ratios(a, x.b, x.a);
        return {traces, provided(is_schur_form(x.a, x.spectrum), ratios.residual), ratios.orthogonality};
    };
}

template <Scalar T>
void geev(const Case& test, Table& table) {
    const char jobvr = test.options.jobz;
    Solver<T> solver = eigensolver_of(test, test.matrix<T>(), 10, 25 + 4.0 / 3);
    solver.returns_a = false;
    solver.reads_b = false;
    connect(solver, api::geev<T>, api::geev_gpu<T>, lapack::geev<T>, [=](auto routine, Arguments<T> x) {
        return x.vectors.spectrum.pass(
            [&](auto... w) { return routine('N', jobvr, x.n, x.a, x.lda, w..., nullptr, x.ldb, x.b, x.ldb); });
    });
    solver.cusolver = [](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) { return peer.geev(da, db); };
    solver.ratio_names = {"traces", "|AV-VW|", "normalized"};
    solver.check = [&a = solver.input.a, jobvr](const Operands<T>& x) -> std::vector<double> {
        const double traces = provided(x.info == 0, trace_ratio(a, x.spectrum));
        if (jobvr == 'N') return {traces};
        return {traces, eigenvector_ratio(Side::right, a, x.spectrum, x.b),
                normalization_ratio(Normalization::geev, x.spectrum, x.b)};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void gees(const Case& test, Table& table) {
    const char jobvs = test.options.jobz;
    Solver<T> solver = eigensolver_of(test, test.matrix<T>(), 10 + 10.0 / 3, 25);
    connect(solver, api::gees<T>, api::gees_gpu<T>, lapack::gees<T>, [=](auto routine, Arguments<T> x) {
        return x.vectors.spectrum.pass([&](auto... w) {
            return routine(jobvs, 'N', nullptr, x.n, x.a, x.lda, &x.vectors.rank, w..., x.b, x.ldb);
        });
    });
    check_schur_form(solver, true);
    run_solver(solver, test, table);
}

template <Scalar T>
void gebal(const Case& test, Table& table) {
    Solver<T> solver = solver_of(test.matrix<T>(), 0);
    solver.input.balancing.scale.resize(solver.input.a.rows());
    connect(solver, api::gebal<T>, api::gebal_gpu<T>, lapack::gebal<T>, [](auto routine, Arguments<T> x) {
        Balancing<T>& balancing = x.vectors.balancing;
        return routine('B', x.n, x.a, x.lda, &balancing.ilo, &balancing.ihi, balancing.scale.data());
    });
    solver.ratio_names = {"imbalance"};
    solver.check = [&a = solver.input.a](const Operands<T>& x) {
        const bool is_exact = x.info == 0 && same_bits(x.a, balanced(a, x.balancing));
        return std::vector{provided(is_exact, is_exact ? imbalance(x.a, x.balancing) : 0)};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void gehrd(const Case& test, Table& table) {
    Solver<T> solver = solver_of(test.matrix<T>(), 10.0 / 3);
    solver.input.tau.resize(std::max<Index>(solver.input.a.rows() - 1, 0));
    connect(solver, api::gehrd<T>, api::gehrd_gpu<T>, lapack::gehrd<T>,
            [](auto routine, Arguments<T> x) { return routine(x.n, 1, x.n, x.a, x.lda, x.vectors.tau.data()); });
    solver.ratio_names = {"|AQ-QH|", "|I-QQ'|"};
    solver.check = [&a = solver.input.a](const Operands<T>& x) {
        const FactorRatios ratios = hessenberg_ratios(a, x.a, x.tau);
        return std::vector{ratios.residual, ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void orghr(const Case& test, Table& table) {
    const Dense<T> a = test.matrix<T>();
    Solver<T> solver = solver_of(a, 4.0 / 3);
    solver.input.tau = reduce(solver.input.a);
    const Dense<T> h = hessenberg_part(solver.input.a);
    connect(solver, api::orghr<T>, api::orghr_gpu<T>, lapack::orghr<T>,
            [](auto routine, Arguments<T> x) { return routine(x.n, 1, x.n, x.a, x.lda, x.vectors.tau.data()); });
    solver.ratio_names = {"|AQ-QH|", "|I-QQ'|"};
    solver.check = [&](const Operands<T>& x) {
        const FactorRatios ratios = similarity_ratios(a, x.a, h);
        return std::vector{ratios.residual, ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void hseqr(const Case& test, Table& table) {
    const bool vectors = test.options.jobz == 'V';
    Dense<T> factors = test.matrix<T>();
    reduce(factors);
    Solver<T> solver = eigensolver_of(test, hessenberg_part(std::move(factors)), 20.0 / 3, 20);
    connect(solver, api::hseqr<T>, api::hseqr_gpu<T>, lapack::hseqr<T>, [=](auto routine, Arguments<T> x) {
        return x.vectors.spectrum.pass([&](auto... w) {
            return routine(vectors ? 'S' : 'E', vectors ? 'I' : 'N', x.n, 1, x.n, x.a, x.lda, w..., x.b, x.ldb);
        });
    });
    check_schur_form(solver, vectors);
    run_solver(solver, test, table);
}

// The right vectors of A, from its Schur form and the Schur vectors in B.
template <Scalar T>
void trevc(const Case& test, Table& table) {
    const Dense<T> a = test.matrix<T>();
    const Index n = a.rows();
    Solver<T> solver = solver_of(a, 4.0 / 3);
    Dense<T>& t = solver.input.a;
    Dense<T>& z = solver.input.b = Dense<T>(n, n, {.layout = test.options.storage.layout});
    auto spectrum = Spectrum<T>::of_order(n);
    spectrum.pass([&](auto... w) {
        std::int32_t sdim = 0;
        return require(api::gees<T>(t.layout(), 'V', 'N', nullptr, n, t.data(), t.ld(), &sdim, w..., z.data(), z.ld()),
                       "gees");
    });
    connect(solver, api::trevc<T>, api::trevc_gpu<T>, lapack::trevc<T>, [](auto routine, Arguments<T> x) {
        return routine('R', 'B', nullptr, x.n, x.a, x.lda, nullptr, x.ldb, x.b, x.ldb, x.n, &x.vectors.rank);
    });
    solver.ratio_names = {"|AV-VW|", "normalized"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{provided(x.rank == n, eigenvector_ratio(Side::right, a, spectrum, x.b)),
                           normalization_ratio(Normalization::trevc, spectrum, x.b)};
    };
    run_solver(solver, test, table);
}

#define DRIVER(real, complex_twin, own_flags, what)                            \
    const Registration real##_driver({.name = #real,                           \
                                      .complex_name = #complex_twin,           \
                                      .summary = "Times and checks " what ".", \
                                      .category = Category::solver,            \
                                      .shape = Shape::square,                  \
                                      .flags = (own_flags),                    \
                                      .by_precision = TANDEM_EACH_PRECISION(real)});

DRIVER(geev, geev, nb_flag | jobz_flag, "the eigenvalues and right eigenvectors of a general matrix")
DRIVER(gees, gees, nb_flag | jobz_flag, "the Schur form")
DRIVER(gebal, gebal, 0, "balancing")
DRIVER(gehrd, gehrd, nb_flag, "the reduction to Hessenberg form")
DRIVER(orghr, unghr, nb_flag, "the forming of gehrd's Q")
DRIVER(hseqr, hseqr, jobz_flag, "the QR iteration on a Hessenberg matrix")
DRIVER(trevc, trevc, 0, "the eigenvectors from a Schur form")

}  // namespace
}  // namespace tandem::programs
