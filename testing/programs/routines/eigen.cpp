#include "programs/host_peer.hpp"
#include "programs/solver.hpp"

namespace tandem::programs {
namespace {

using namespace support;

template <Scalar T>
typename Solver<T>::Call lapack_syevd(char jobz, char uplo, Operands<T>& input) {
    const lapack_int n = narrow(input.a.rows());
    // LAPACK's own formula for the workspace, 2 n^2 + 6 n + 1, would overflow unnoticed.
    if (jobz == 'V') narrow(2 * (Index{n} + 3) * n + 1);

    const auto call = [=](Operands<T>& x, T* work, Index lwork, [[maybe_unused]] Real<T>* rwork,
                          [[maybe_unused]] Index lrwork, lapack_int* iwork, Index liwork) {
        const auto with = [&](auto... workspaces) {
            return lapack::syevd_work<T>(x.a.layout(), jobz, uplo, n, x.a.data(), narrow(x.a.ld()), x.values.data(),
                                         workspaces...);
        };
        if constexpr (is_complex<T>) {
            return with(work, narrow(lwork), rwork, narrow(lrwork), iwork, narrow(liwork));
        } else {
            return with(work, narrow(lwork), iwork, narrow(liwork));
        }
    };
    T lwork = 0;
    Real<T> lrwork = 0;
    lapack_int liwork = 0;
    call(input, &lwork, -1, &lrwork, -1, &liwork, -1);
    return [=, work = workspace(lwork), rwork = workspace(lrwork),
            iwork = std::vector<lapack_int>(liwork)](Operands<T>& x) mutable {
        return call(x, work.data(), std::ssize(work), rwork.data(), std::ssize(rwork), iwork.data(), std::ssize(iwork));
    };
}

template <Scalar T>
void syevd(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const Index n = a.rows();
    const char jobz = test.options.jobz;
    const char uplo = test.options.uplo;
    const Part triangle = test.options.triangle();
    solver.input.values.resize(n);
    // The reduction and the back-transformation. The tridiagonal solver's work depends on the matrix.
    solver.real_flops = (4.0 / 3 + (jobz == 'V' ? 2 : 0)) * std::pow(n, 3);
    solver.returns_a = jobz == 'V';

    solver.tandem = [=](Operands<T>& x) {
        return api::syevd<T>(x.a.layout(), jobz, uplo, n, x.a.data(), x.a.ld(), x.values.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::syevd_gpu<T>(jobz, uplo, n, da.data, da.ld, x.values.data(), nullptr);
    };
    solver.lapack = [&] { return lapack_syevd(jobz, uplo, solver.input); };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) {
        return peer.syevd(jobz, uplo, da);
    };

    solver.ratio_names = {"spectrum", "|AZ-ZW|", "|I-Z'Z|"};
    solver.check = [&](const Operands<T>& x) -> std::vector<double> {
        const double spectrum = provided(x.info == 0, spectrum_ratio(a, triangle, x.values));
        if (jobz == 'N') return {spectrum};
        const FactorRatios ratios = eigen_ratios(a, triangle, x.a, x.values);
        return {spectrum, ratios.residual, ratios.orthogonality};
    };
    run_solver(solver, test, table);
}

const Registration syevd_driver({.name = "syevd",
                                 .complex_name = "heevd",
                                 .summary = "Times and checks the symmetric or Hermitian eigensolver.",
                                 .category = Category::solver,
                                 .shape = Shape::hermitian,
                                 .flags = nb_flag | uplo_flags | jobz_flag,
                                 .by_precision = TANDEM_EACH_PRECISION(syevd)});

}  // namespace
}  // namespace tandem::programs
