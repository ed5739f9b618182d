// The eigenvalue routines beside syevd. Operands::b holds B, if there is one, and then Z, if the routine selects.
#include "programs/host_peer.hpp"
#include "programs/routines/eigen_driver.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// What a call needs, in any of the interfaces.
template <Scalar T>
struct Arguments {
    int itype;
    char jobz;
    char range;
    char uplo;
    lapack_int n;
    lapack_int count;
    T* a = nullptr;
    lapack_int lda = 1;
    T* b = nullptr;
    T* z = nullptr;
    lapack_int ldb = 1;
};

// Calls routine(arguments...) with LAPACKE's list after the layout, and keeps the values that were wanted.
template <bool generalized, bool selects, Scalar T>
int call(const Arguments<T>& x, Vectors<T>& out, auto routine) {
    std::vector<Real<T>> w(x.n + 1);
    std::vector<std::int32_t> indices(2 * w.size());
    std::int32_t found = x.count;
    const auto select = [&](auto... first) {
        return routine(first..., Real<T>(0), Real<T>(0), 1, x.count, Real<T>(0), &found, w.data(), x.z, x.ldb,
                       indices.data());
    };
    int info = 0;
    if constexpr (generalized && selects) {
        info = select(x.itype, x.jobz, x.range, x.uplo, x.n, x.a, x.lda, x.b, x.ldb);
    } else if constexpr (selects) {
        info = select(x.jobz, x.range, x.uplo, x.n, x.a, x.lda);
    } else if constexpr (generalized) {
        info = routine(x.itype, x.jobz, x.uplo, x.n, x.a, x.lda, x.b, x.ldb, w.data());
    } else {
        info = routine(x.jobz, x.uplo, x.n, x.a, x.lda, w.data());
    }
    out.values.assign(w.begin(), w.begin() + x.count);
    return info == 0 && found != x.count ? 1 : info;
}

// Everything but the calls of Tandem and LAPACK.
template <Scalar T>
Solver<T> prepare(const Case& test, bool generalized, bool selects) {
    const Options& options = test.options;
    Solver<T> solver;
    solver.input.a = test.matrix<T>();
    const Index n = solver.input.a.rows();
    const auto count = static_cast<Index>(std::ceil(options.fraction * static_cast<double>(n)));
    const Range b_cols{0, generalized ? n : 0};
    const Range z_cols{b_cols.end, b_cols.end + (selects ? count : 0)};
    const bool vectors = options.jobz == 'V';

    Dense<T> b = generate<T>(b_cols.end, b_cols.end, {.seed = options.recipe.seed + 1, .hermitian = true});
    raise_diagonal(b);
    solver.input.b = Dense<T>(n, z_cols.end, {.layout = options.storage.layout});
    solver.input.b.fill(0);
    for (Index j = 0; j < b.cols(); ++j) {
        for (Index i = 0; i < n; ++i) solver.input.b(i, j) = b(i, j);
    }
    solver.input.values.resize(count);
    solver.sizes = selects ? Row{count_cell("wanted", count)} : Row{};
    const double share = vectors ? options.fraction : 0;
    solver.real_flops = (4.0 / 3 + 2 * share + (generalized ? 4.0 / 3 + share : 0)) * std::pow(n, 3);
    solver.returns_a = vectors && !selects;

    solver.cusolver = [=, &options](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        const DeviceMatrix<T> z = vectors ? db.columns(z_cols) : DeviceMatrix<T>{};
        if (!generalized) return peer.syevdx(options.jobz, options.uplo, count, da, z);
        return peer.sygvdx(options.itype, options.jobz, options.uplo, count, da, db.columns(b_cols), z);
    };

    // Without vectors, only the comparison with LAPACK can judge a part of the spectrum, or a pencil's.
    solver.ratio_names = {"spectrum", "|AZ-BZW|", "|I-Z'BZ|"};
    solver.check = [=, &options, a = solver.input.a](const Operands<T>& x) -> std::vector<double> {
        const bool sound = x.info == 0 && std::ranges::is_sorted(x.values);
        const double spectrum =
            provided(sound, !generalized && count == n ? spectrum_ratio(a, options.triangle(), x.values) : no_value);
        if (!vectors) return {spectrum};
        const Pencil<T> pencil{generalized ? options.itype : 0, options.triangle(), a, generalized ? &b : nullptr};
        const FactorRatios ratios = selects ? eigenpair_ratios(pencil, block_of(x.b, {0, n}, z_cols), x.values)
                                            : eigenpair_ratios(pencil, x.a, x.values);
        return {spectrum, ratios.residual, ratios.orthogonality};
    };
    return solver;
}

template <Scalar T, bool generalized, bool selects>
void run(const Case& test, Table& table, auto tandem, auto tandem_gpu, auto lapack) {
    Solver<T> solver = prepare<T>(test, generalized, selects);
    const Options& options = test.options;
    const lapack_int n = narrow(solver.input.a.rows());
    const lapack_int count = narrow(std::ssize(solver.input.values));
    const Index before_z = generalized ? n : 0;
    const auto with = [&](T* a, Index lda, T* b, T* z, Index ldb) {
        return Arguments<T>{
            options.itype, options.jobz, count < n ? 'I' : 'A', options.uplo, n, count, a, narrow(lda), b, z,
            narrow(ldb)};
    };
    const auto on_host = [&](auto routine) {
        return [&, routine](Operands<T>& x) {
            T* const z = x.b.data() + before_z * (x.b.row_major() ? 1 : x.b.ld());
            return call<generalized, selects>(with(x.a.data(), x.a.ld(), x.b.data(), z, x.b.ld()), x,
                                              [&](auto... arguments) { return routine(x.a.layout(), arguments...); });
        };
    };
    solver.tandem = on_host(tandem);
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return call<generalized, selects>(with(da.data, da.ld, db.data, db.columns({before_z, db.cols}).data, db.ld), x,
                                          [&](auto... arguments) { return tandem_gpu(arguments..., nullptr); });
    };
    solver.lapack = [&] { return on_host(lapack); };
    run_solver(solver, test, table);
}

TANDEM_EIGEN_DRIVER(syev, heev, false, false, "the symmetric or Hermitian eigensolver")
TANDEM_EIGEN_DRIVER(syevr, heevr, false, true, "the search for the lowest eigenpairs")
TANDEM_EIGEN_DRIVER(syevx, heevx, false, true, "the search for the lowest eigenpairs")
TANDEM_EIGEN_DRIVER(sygvd, hegvd, true, false, "the generalized eigensolver")
TANDEM_EIGEN_DRIVER(sygv, hegv, true, false, "the generalized eigensolver")
TANDEM_EIGEN_DRIVER(sygvx, hegvx, true, true, "the search for a pencil's lowest eigenpairs")

}  // namespace
}  // namespace tandem::programs
