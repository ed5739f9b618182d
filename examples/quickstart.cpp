// A linear system, a least-squares fit and an eigenproblem, by Tandem and by the host's LAPACK.
// api::gesv<double> is tandem_dgesv and lapack::gesv<double> is LAPACKE_dgesv: their arguments are the same.
#include <cblas.h>

#include <chrono>
#include <cstdio>
#include <limits>
#include <string>
#include <vector>

#include "support/checks.hpp"
#include "support/generate.hpp"
#include "support/lapack.hpp"
#include "support/matrix_market.hpp"
#include "support/tiles.hpp"

namespace {

using namespace tandem;
using namespace tandem::support;

constexpr Index size_with_gpu = 4096;
constexpr Index size_without_gpu = 600;
constexpr Index slow_size = 5000;
constexpr int matrix_copies = 6;  // with the workspace of LAPACK's eigensolver
constexpr int most_runs = 5;
constexpr double patience_ms = 500;
constexpr int layout = TANDEM_COL_MAJOR;

struct Run {
    double ms;
    int info;
    std::string path;
};

// Times `solve`, after `reset` has put the input in place.
Run time_once(auto reset, auto solve) {
    reset();
    const auto start = std::chrono::steady_clock::now();
    const int info = solve();
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    return {elapsed.count(), info, tandem_last_path()};
}

// The best of a few runs, or the only one if it is long.
Run timed(auto reset, auto solve) {
    Run best = time_once(reset, solve);
    for (int run = 1; run < most_runs && run * best.ms < patience_ms; ++run) {
        best.ms = std::min(best.ms, time_once(reset, solve).ms);
    }
    return best;
}

// The first call on a GPU loads kernels and pins memory, so it is never the only one.
Run timed_tandem(auto reset, auto solve) {
    const Run first = timed(reset, solve);
    require(first.info, "Tandem");
    return first.path != "host" && first.ms >= patience_ms ? timed(reset, solve) : first;
}

// Prints one problem's result, and returns whether it is right.
template <Scalar T>
bool report(const Run& ours, const Run& theirs, double ratio, Index size) {
    const double error = ratio * static_cast<double>(size) * std::numeric_limits<Real<T>>::epsilon() / 2;
    std::printf("  Tandem %.2f ms (path: %s); host LAPACK %.2f ms; speed-up %.2f\n", ours.ms, ours.path.c_str(),
                theirs.ms, theirs.ms / ours.ms);
    std::printf("  relative backward error %.1e, test ratio %.2g: %s\n\n", error, ratio,
                passes(ratio) ? "ok" : "failed");
    return passes(ratio);
}

template <Scalar T>
bool linear_system(const Dense<T>& a, const char* matrix) {
    const auto n = static_cast<int>(a.rows());
    std::printf("Linear system (gesv) with %s, %d x %d\n", matrix, n, n);
    const Dense<T> b = generate<T>(n, 1, {.seed = 2});
    Dense<T> lu(n, n);
    Dense<T> x(n, 1);
    std::vector<Pivot> pivots(n);
    const auto reset = [&] {
        lu.assign(a);
        x.assign(b);
    };

    const Run theirs =
        timed(reset, [&] { return lapack::gesv<T>(layout, n, 1, lu.data(), n, pivots.data(), x.data(), n); });
    const Run ours =
        timed_tandem(reset, [&] { return api::gesv<T>(layout, n, 1, lu.data(), n, pivots.data(), x.data(), n); });
    if (ours.info == 0) return report<T>(ours, theirs, solve_ratio(a, x, b), n);
    std::printf("  The matrix is singular (pivot %d is zero), so only its factors are checked.\n", ours.info);
    return report<T>(ours, theirs, lu_ratio(a, lu, pivots), n);
}

template <Scalar T>
bool least_squares(const Dense<T>& a, const char* matrix) {
    const auto m = static_cast<int>(a.rows());
    const auto n = static_cast<int>(a.cols());
    std::printf("Least squares (geqrf, geqrs) with %s, %d x %d\n", matrix, m, n);
    const Dense<T> b = generate<T>(m, 1, {.seed = 2});
    Dense<T> qr(m, n);
    Dense<T> x(m, 1);
    std::vector<T> tau(n);
    const auto reset = [&] {
        qr.assign(a);
        x.assign(b);
    };

    const Run theirs = timed(reset, [&] { return lapack::gels<T>(layout, 'N', m, n, 1, qr.data(), m, x.data(), m); });
    Run ours = timed_tandem(reset, [&] { return api::geqrf<T>(layout, m, n, qr.data(), m, tau.data()); });
    const Run last_step = timed_tandem(
        [&] { x.assign(b); }, [&] { return api::geqrs<T>(layout, m, n, 1, qr.data(), m, tau.data(), x.data(), m); });
    ours.ms += last_step.ms;
    ours.info = last_step.info;
    if (last_step.path != ours.path) ours.path += " for geqrf, " + last_step.path + " for geqrs";
    if (ours.info == 0) return report<T>(ours, theirs, least_squares_ratio(a, x, b), m);
    std::printf("  Column %d depends on those before it, so only the factors are checked.\n", ours.info);
    return report<T>(ours, theirs, qr_ratios(a, qr, tau).worst(), m);
}

template <Scalar T>
bool eigenproblem(const Dense<T>& a, const char* matrix) {
    const auto n = static_cast<int>(a.rows());
    std::printf("Eigenvalues and vectors (%s) of %s, %d x %d\n", is_complex<T> ? "heevd" : "syevd", matrix, n, n);
    Dense<T> z(n, n);
    std::vector<Real<T>> w(n);
    const auto reset = [&] { z.assign(a); };

    const Run theirs = timed(reset, [&] { return lapack::syevd<T>(layout, 'V', 'L', n, z.data(), n, w.data()); });
    const Run ours = timed_tandem(reset, [&] { return api::syevd<T>(layout, 'V', 'L', n, z.data(), n, w.data()); });
    std::printf("  The eigenvalues run from %.6g to %.6g.\n", w.front(), w.back());
    return report<T>(ours, theirs, eigen_ratios(a, Part::lower, z, w).worst(), 2 * n);  // its unit is 2 eps
}

template <Scalar T>
Dense<T> tabulate(Index rows, Index cols, auto entry) {
    Dense<T> a(rows, cols);
    for_each_in_tiles({0, rows}, {0, cols}, [&](Index i, Index j) { a(i, j) = entry(i, j); });
    return a;
}

// A^H A.
template <Scalar T>
Dense<T> gram(const Dense<T>& a) {
    const auto m = static_cast<int>(a.rows());
    const auto n = static_cast<int>(a.cols());
    Dense<T> g(n, n);
    pick<T>(cblas_ssyrk, cblas_dsyrk, cblas_cherk, cblas_zherk)(CblasColMajor, CblasLower, CblasConjTrans, n, m, 1,
                                                                a.data(), m, 0, g.data(), n);
    return tabulate<T>(n, n, [&](Index i, Index j) { return i >= j ? g(i, j) : conjugate(g(j, i)); });
}

template <Scalar T>
bool solve_square(const Dense<T>& a) {
    const Index n = a.rows();
    bool ok = linear_system(a, "A");
    ok &=
        least_squares(tabulate<T>(n, ceil_div(n, 2), [&](Index i, Index j) { return a(i, j); }), "the left half of A");
    if (is_hermitian(a)) return eigenproblem(a, "A") && ok;
    const auto mean = [&](Index i, Index j) { return a(i, j) / T(2) + conjugate(a(j, i)) / T(2); };
    return eigenproblem(tabulate<T>(n, n, mean),
                        is_complex<T> ? "A's Hermitian part, (A + A')/2" : "A's symmetric part, (A + A')/2") &&
           ok;
}

template <Scalar T>
bool solve_tall(const Dense<T>& a) {
    const Dense<T> g = gram(a);
    bool ok = linear_system(g, "A'A, since A is not square");
    ok &= least_squares(a, "A");
    return eigenproblem(g, "A'A (the squares of A's singular values)") && ok;
}

template <Scalar T>
bool solve(const Dense<T>& a) {
    if (a.rows() == a.cols()) return solve_square(a);
    if (a.rows() > a.cols()) return solve_tall(a);
    std::printf("The matrix is wide, so A stands for its %stranspose.\n\n", is_complex<T> ? "conjugate " : "");
    return solve_tall(tabulate<T>(a.cols(), a.rows(), [&](Index i, Index j) { return conjugate(a(j, i)); }));
}

template <Scalar T>
bool solve_file(MatrixMarketFile& file, const std::string& path) {
    const Dense<T> a = file.read<T>({}, matrix_copies);
    if (a.stored().empty()) throw FileError(path + ": the matrix is empty");
    if (relative_difference(a, a) != 0) throw FileError(path + ": the matrix has an entry that is NaN or infinite");
    std::printf("A is the %s %ld x %ld matrix in %s.\n", is_complex<T> ? "complex" : "real", a.rows(), a.cols(),
                path.c_str());
    if (std::min(a.rows(), a.cols()) > slow_size) std::printf("At this size the host's LAPACK may need minutes.\n");
    std::printf("\n");
    return solve(a);
}

bool run(const char* path) {
    // This starts CUDA. Otherwise Tandem would keep the first calls on the host, to spare them the start-up.
    const std::string device = tandem_query("device");
    std::printf("Device:      %s\n", device.c_str());
    std::printf("Host LAPACK: %s\n", tandem_query("host_lapack"));
    std::printf(
        "Paths:       \"hybrid\" is the GPU with the CPU; \"host\" is the CPU alone, for small problems or without a "
        "GPU\n");
    if (path) {
        MatrixMarketFile file(path);
        return file.is_complex() ? solve_file<std::complex<double>>(file, path) : solve_file<double>(file, path);
    }
    const bool gpu = !device.starts_with("none") && std::string(tandem_query("TANDEM_BACKEND")) != "sim";
    const Index n = gpu ? size_with_gpu : size_without_gpu;
    std::printf("A is a random %ld x %ld matrix.\n\n", n, n);
    return solve(generate<double>(n, n));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 2) {
        std::fprintf(stderr, "Usage: quickstart [A.mtx]\n");
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    LAPACKE_set_nancheck(0);  // its scan would count against LAPACK's time
    try {
        return run(argv[1]) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "quickstart: %s\n", error.what());
        return dynamic_cast<const FileError*>(&error) ? 2 : 1;
    }
}
