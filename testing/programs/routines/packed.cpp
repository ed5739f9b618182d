// The eigenvalue routines in packed storage. Operands::a is Z. The columns of Operands::b, or its rows if it is
// row-major, are the packed A and B.
#include "support/packing.hpp"

#include "programs/host_peer.hpp"
#include "programs/routines/eigen_driver.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// Everything but the calls of Tandem and LAPACK.
template <Scalar T>
Solver<T> prepare(const Case& test, bool generalized, bool selects) {
    const Options& options = test.options;
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index n = a.rows();
    const auto count = static_cast<Index>(std::ceil(options.fraction * static_cast<double>(n)));
    const bool vectors = options.jobz == 'V';
    Dense<T> b = generate<T>(n, n, {.seed = options.recipe.seed + 1, .hermitian = true});
    raise_diagonal(b);

    const Index size = n * (n + 1) / 2;
    const Index arrays = generalized ? 2 : 1;
    solver.input.b = a.row_major() ? Dense<T>(arrays, size, a.storage()) : Dense<T>(size, arrays, a.storage());
    for_each_packed(n, options.triangle(), options.storage.layout, [&](Index i, Index j, Index place) {
        for (Index k = 0; k < arrays; ++k) solver.input.b.stored()(place, k) = k == 0 ? a(i, j) : b(i, j);
    });
    solver.input.values.resize(count);
    solver.sizes = selects ? Row{count_cell("wanted", count)} : Row{};
    const double share = vectors ? options.fraction : 0;
    solver.real_flops = (4.0 / 3 + 2 * share + (generalized ? 4.0 / 3 + share : 0)) * std::pow(n, 3);
    solver.cusolver = [](auto&&...) -> VendorCall<T> { throw std::invalid_argument("cuSOLVER has no packed storage"); };

    // Without vectors, only the comparison with LAPACK can judge a part of the spectrum, or a pencil's.
    solver.ratio_names = {"spectrum", "|AZ-BZW|", "|I-Z'BZ|"};
    solver.check = [=, &options](const Operands<T>& x) -> std::vector<double> {
        const bool sound = x.info == 0 && std::ranges::is_sorted(x.values);
        const double spectrum =
            provided(sound, !generalized && count == n ? spectrum_ratio(a, options.triangle(), x.values) : no_value);
        if (!vectors) return {spectrum};
        const Pencil<T> pencil{generalized ? options.itype : 0, options.triangle(), a, generalized ? &b : nullptr};
        const FactorRatios ratios = eigenpair_ratios(pencil, x.a, x.values);
        return {spectrum, ratios.residual, ratios.orthogonality};
    };
    return solver;
}

// Calls routine(arguments...) with LAPACKE's list after the layout, and keeps the values that were wanted.
template <bool generalized, bool selects, Scalar T, Space space>
int call(const Options& options, Matrix<T, space> z, Matrix<T, space> arrays, Vectors<T>& out, auto routine) {
    const lapack_int n = narrow(z.rows);
    const lapack_int count = narrow(std::ssize(out.values));
    std::vector<Real<T>> w(z.rows + 1);
    std::vector<std::int32_t> ifail(w.size());
    std::int32_t found = count;
    const auto with_outputs = [&](auto... first) {
        if constexpr (selects) {
            return routine(first..., Real<T>(0), Real<T>(0), 1, count, Real<T>(0), &found, w.data(), z.data,
                           narrow(z.ld), ifail.data());
        } else {
            return routine(first..., w.data(), z.data, narrow(z.ld));
        }
    };
    const auto with_matrices = [&](auto... letters) {
        if constexpr (generalized) {
            return with_outputs(options.itype, letters..., options.uplo, n, arrays.data, arrays.column(1).data);
        } else {
            return with_outputs(letters..., options.uplo, n, arrays.data);
        }
    };
    int info = 0;
    if constexpr (selects) {
        info = with_matrices(options.jobz, count < n ? 'I' : 'A');
    } else {
        info = with_matrices(options.jobz);
    }
    out.values.assign(w.begin(), w.begin() + count);
    return info == 0 && found != count ? 1 : info;
}

template <Scalar T, bool generalized, bool selects>
void run(const Case& test, Table& table, auto tandem, auto tandem_gpu, auto lapack) {
    Solver<T> solver = prepare<T>(test, generalized, selects);
    const auto on_host = [&](auto routine) {
        return [&, routine](Operands<T>& x) {
            return call<generalized, selects>(test.options, x.a.stored(), x.b.stored(), x,
                                              [&](auto... arguments) { return routine(x.a.layout(), arguments...); });
        };
    };
    solver.tandem = on_host(tandem);
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return call<generalized, selects>(test.options, da, db, x,
                                          [&](auto... arguments) { return tandem_gpu(arguments..., nullptr); });
    };
    solver.lapack = [&] { return on_host(lapack); };
    run_solver(solver, test, table);
}

TANDEM_EIGEN_DRIVER(spevd, hpevd, false, false, "the symmetric or Hermitian eigensolver in packed storage")
TANDEM_EIGEN_DRIVER(spev, hpev, false, false, "the symmetric or Hermitian eigensolver in packed storage")
TANDEM_EIGEN_DRIVER(spevx, hpevx, false, true, "the search for the lowest eigenpairs in packed storage")
TANDEM_EIGEN_DRIVER(spgvd, hpgvd, true, false, "the generalized eigensolver in packed storage")
TANDEM_EIGEN_DRIVER(spgv, hpgv, true, false, "the generalized eigensolver in packed storage")
TANDEM_EIGEN_DRIVER(spgvx, hpgvx, true, true, "the search for a pencil's lowest eigenpairs in packed storage")

}  // namespace
}  // namespace tandem::programs
