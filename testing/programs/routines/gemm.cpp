#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/blas.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// y = y + op(A) x, by the host's gemv.
template <Scalar T>
Dense<T> plus_product(Dense<T> y, char trans, const Dense<T>& a, const Dense<T>& x) {
    const std::array<lapack_int, 4> sizes{narrow(a.rows()), narrow(a.cols()), narrow(a.ld()), 1};
    const auto& [m, n, lda, stride] = sizes;
    const T one = 1;
    call_blas(dlsym(RTLD_DEFAULT, (precision_letter<T> + std::string("gemv_")).c_str()), &trans, &m, &n, &one, a.data(),
              &lda, x.data(), &stride, &one, y.data(), &stride);
    return y;
}

template <Scalar T>
double norm(const Dense<T>& x) {
    double sum = 0;
    for (Index i = 0; i < x.rows(); ++i) sum += std::norm(std::complex<double>(x(i, 0)));
    return std::sqrt(sum);
}

// The case gives C, and its columns the depth, unless --nrhs does. A and B are random.
template <Scalar T>
void gemm(const Case& test, Table& table) {
    const Options& options = test.options;
    if (options.on_device || options.vendor || options.staged || options.storage.layout == Layout::row_major) {
        throw std::invalid_argument("BLAS's gemm takes column-major host matrices, and its only peer is that of -l");
    }
    Solver<T> solver;
    const Dense<T>& c = solver.input.a = test.matrix<T>();
    const Index m = c.rows();
    const Index n = c.cols();
    const Index k = options.nrhs > 1 ? options.nrhs : n;
    const std::string shortage = memory_shortage(m + n, k, sizeof(T));
    if (!shortage.empty()) throw std::invalid_argument(shortage);
    const char trans = options.trans;
    const std::uint64_t seed = options.recipe.seed;
    const auto a = generate<T>(trans == 'N' ? m : k, trans == 'N' ? k : m, {.seed = seed + 1}, options.storage);
    const auto b = generate<T>(k, n, {.seed = seed + 2}, options.storage);
    solver.sizes = Row{count_cell("k", k)};
    solver.real_flops = 2 * static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k);

    const auto through = [&](void* entry) {
        return [&, entry](Operands<T>& x) {
            const std::array sizes{narrow(m), narrow(n), narrow(k), narrow(a.ld()), narrow(b.ld()), narrow(x.a.ld())};
            const T one = 1;
            call_blas(entry, &trans, "N", &sizes[0], &sizes[1], &sizes[2], &one, a.data(), &sizes[3], b.data(),
                      &sizes[4], &one, x.a.data(), &sizes[5]);
            return 0;
        };
    };
    const std::string name = precision_letter<T> + std::string("gemm_");
    solver.tandem = through(tandem_blas(name));
    solver.lapack = [&] { return through(dlsym(RTLD_DEFAULT, name.c_str())); };

    // Both sides times a random vector (Freivalds). Rounding errors grow as the square root of the terms in a sum.
    const auto zeros = [](Index size) { return generate<T>(size, 1, {.kind = "zero"}); };
    const auto x = generate<T>(n, 1, {.seed = seed + 3});
    const Dense<T> expected =
        plus_product(plus_product(zeros(m), 'N', c, x), trans, a, plus_product(zeros(k), 'N', b, x));
    solver.ratio_names = {"|Cx-ABx|"};
    solver.check = [&](const Operands<T>& result) {
        Dense<T> error = plus_product(zeros(m), 'N', result.a, x);
        for (Index i = 0; i < m; ++i) error(i, 0) -= expected(i, 0);
        if (norm(error) == 0) return std::vector{0.0};
        const double ratio =
            norm(error) / (norm(expected) * std::sqrt(n + k) * std::numeric_limits<Real<T>>::epsilon());
        return std::vector{provided(!std::isnan(ratio), ratio)};
    };

    // The smallest products pass straight to the host and leave no report, so the last must not be an earlier size's.
    tandem_dgetrf(TANDEM_COL_MAJOR, 0, 0, nullptr, 1, nullptr);
    run_solver(solver, test, table);
}

const Registration gemm_driver({.name = "gemm",
                                .summary = "Times and checks C = C + op(A) B in host memory, through libtandem_blas. C "
                                           "is m x n. The depth is n, or --nrhs if that is above 1.",
                                .category = Category::solver,
                                .flags = nrhs_flag | nb_flag | trans_flags,
                                .by_precision = TANDEM_EACH_PRECISION(gemm)});

}  // namespace
}  // namespace tandem::programs
