// Level-3 BLAS on host matrices, through libtandem_blas. A check multiplies both sides by a random vector (Freivalds).
#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/blas.hpp"

namespace tandem::programs {
namespace {

using namespace support;

template <Scalar T>
Dense<T> zeros(Index rows, Index cols = 1) {
    return generate<T>(rows, cols, {.kind = "zero"});
}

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
Dense<T> product(char trans, const Dense<T>& a, const Dense<T>& x) {
    return plus_product(zeros<T>(trans == 'N' ? a.rows() : a.cols()), trans, a, x);
}

template <Scalar T>
double norm(const Dense<T>& x) {
    double sum = 0;
    for (Index i = 0; i < x.rows(); ++i) sum += std::norm(std::complex<double>(x(i, 0)));
    return std::sqrt(sum);
}

// Rounding errors grow as the square root of the terms in a sum.
template <Scalar T>
std::vector<double> error_ratio(Dense<T> found, const Dense<T>& expected, Index terms) {
    for (Index i = 0; i < found.rows(); ++i) found(i, 0) -= expected(i, 0);
    if (norm(found) == 0) return {0};
    const double ratio = norm(found) / (norm(expected) * std::sqrt(terms) * std::numeric_limits<Real<T>>::epsilon());
    return {provided(!std::isnan(ratio), ratio)};
}

void require_plain_storage(const Options& options) {
    if (options.on_device || options.vendor || options.staged || options.storage.layout == Layout::row_major)
        throw std::invalid_argument("BLAS takes column-major host matrices, and its only peer is that of -l");
}

template <Scalar T>
void require_memory(Index rows, Index cols) {
    const std::string shortage = memory_shortage(rows, cols, sizeof(T));
    if (!shortage.empty()) throw std::invalid_argument(shortage);
}

// Calls visit(i, j) for each element of a square matrix that lies outside the triangle.
void for_other_triangle(Part triangle, Index order, const auto& visit) {
    for (Index j = 0; j < order; ++j) {
        for (Index i = 0; i < j; ++i) triangle == Part::lower ? visit(i, j) : visit(j, i);
    }
}

// `call(entry, output)` makes the call, with Tandem's routine of that name or with the host's.
template <Scalar T>
void run_blas(Solver<T>& solver, const char* stem, const auto& call, const Case& test, Table& table) {
    const auto through = [&](void* entry) { return [&, entry](Operands<T>& x) { return call(entry, x.a), 0; }; };
    const std::string name = precision_letter<T> + std::string(stem) + '_';
    solver.tandem = through(tandem_blas(name));
    solver.lapack = [&] { return through(dlsym(RTLD_DEFAULT, name.c_str())); };

    // The smallest calls pass straight to the host and leave no report, so the last must not be an earlier size's.
    tandem_dgetrf(TANDEM_COL_MAJOR, 0, 0, nullptr, 1, nullptr);
    run_solver(solver, test, table);
}

// The case gives C. A and B are random.
template <Scalar T>
void gemm(const Case& test, Table& table) {
    const Options& options = test.options;
    require_plain_storage(options);
    Solver<T> solver;
    const Dense<T>& c = solver.input.a = test.matrix<T>();
    const Index m = c.rows();
    const Index n = c.cols();
    const Index k = test.size.k.value_or(options.nrhs > 1 ? options.nrhs : n);
    require_memory<T>(m + n, k);
    const char trans = options.trans;
    const std::uint64_t seed = options.recipe.seed;
    const auto a = generate<T>(trans == 'N' ? m : k, trans == 'N' ? k : m, {.seed = seed + 1}, options.storage);
    const auto b = generate<T>(k, n, {.seed = seed + 2}, options.storage);
    solver.sizes = Row{count_cell("k", k)};
    solver.real_flops = 2 * static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k);

    const auto x = generate<T>(n, 1, {.seed = seed + 3});
    const Dense<T> expected = plus_product(product('N', c, x), trans, a, product('N', b, x));
    solver.ratio_names = {"|Cx-ABx|"};
    solver.check = [&](const Operands<T>& result) { return error_ratio(product('N', result.a, x), expected, n + k); };

    const auto call = [&](void* entry, Dense<T>& output) {
        const std::array sizes{narrow(m), narrow(n), narrow(k), narrow(a.ld()), narrow(b.ld()), narrow(output.ld())};
        const T one = 1;
        call_blas(entry, &trans, "N", &sizes[0], &sizes[1], &sizes[2], &one, a.data(), &sizes[3], b.data(), &sizes[4],
                  &one, output.data(), &sizes[5]);
    };
    run_blas(solver, "gemm", call, test, table);
}

// The case gives A. C starts with zeros in the other triangle, which must stay.
template <Scalar T>
void syrk(const Case& test, Table& table) {
    const Options& options = test.options;
    require_plain_storage(options);
    const Dense<T> a = test.matrix<T>();
    const char trans = options.trans == 'N' ? 'N' : 'T';
    const Index n = trans == 'N' ? a.rows() : a.cols();
    const Index k = trans == 'N' ? a.cols() : a.rows();
    require_memory<T>(3 * n, n);
    Solver<T> solver;
    Dense<T>& c = solver.input.a = generate<T>(n, n, {.seed = options.recipe.seed + 1}, options.storage);
    for_other_triangle(options.triangle(), n, [&](Index i, Index j) { c(i, j) = 0; });
    solver.sizes = Row{count_cell("k", k)};
    solver.real_flops = static_cast<double>(n) * static_cast<double>(n + 1) * static_cast<double>(k);

    const auto x = generate<T>(n, 1, {.seed = options.recipe.seed + 2});
    const auto symmetric_product = [&](const Dense<T>& triangle) {
        Dense<T> y = plus_product(product('N', triangle, x), 'T', triangle, x);
        for (Index i = 0; i < n; ++i) y(i, 0) -= triangle(i, i) * x(i, 0);
        return y;
    };
    const Dense<T> expected = plus_product(symmetric_product(c), trans, a, product(trans == 'N' ? 'T' : 'N', a, x));
    solver.ratio_names = {"|Cx-AA'x|"};
    solver.check = [&](const Operands<T>& result) { return error_ratio(symmetric_product(result.a), expected, n + k); };

    const auto call = [&](void* entry, Dense<T>& output) {
        const std::array sizes{narrow(n), narrow(k), narrow(a.ld()), narrow(output.ld())};
        const T one = 1;
        call_blas(entry, &options.uplo, &trans, &sizes[0], &sizes[1], &one, a.data(), &sizes[2], &one, output.data(),
                  &sizes[3]);
    };
    run_blas(solver, "syrk", call, test, table);
}

// The case gives B. A is random, with a dominant diagonal.
template <Scalar T>
void trsm(const Case& test, Table& table) {
    const Options& options = test.options;
    require_plain_storage(options);
    Solver<T> solver;
    const Dense<T>& b = solver.input.a = test.matrix<T>();
    const Index m = b.rows();
    const Index n = b.cols();
    const bool left = options.side == 'L';
    const Index order = left ? m : n;
    require_memory<T>(order, order);
    Dense<T> a = generate<T>(order, order, {.seed = options.recipe.seed + 1}, options.storage);
    raise_diagonal(a);
    for_other_triangle(options.triangle(), order, [&](Index i, Index j) { a(i, j) = 0; });
    solver.real_flops = static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(order);

    const auto y = generate<T>(n, 1, {.seed = options.recipe.seed + 2});
    const Dense<T> expected = product('N', b, y);
    solver.ratio_names = {"|By-AXy|"};
    solver.check = [&](const Operands<T>& result) {
        return error_ratio(left ? product(options.trans, a, product('N', result.a, y))
                                : product('N', result.a, product(options.trans, a, y)),
                           expected, m + n);
    };

    const auto call = [&](void* entry, Dense<T>& output) {
        const std::array sizes{narrow(m), narrow(n), narrow(a.ld()), narrow(output.ld())};
        const T one = 1;
        call_blas(entry, &options.side, &options.uplo, &options.trans, "N", &sizes[0], &sizes[1], &one, a.data(),
                  &sizes[2], output.data(), &sizes[3]);
    };
    run_blas(solver, "trsm", call, test, table);
}

const Registration gemm_driver({.name = "gemm",
                                .summary = "Times and checks C = C + op(A) B in host memory, through libtandem_blas. "
                                           "With -n m,n,k, C is m x n and the depth is k.",
                                .category = Category::solver,
                                .flags = depth_flag | nrhs_flag | nb_flag | trans_flags,
                                .by_precision = TANDEM_EACH_PRECISION(gemm)});

const Registration syrk_driver({.name = "syrk",
                                .summary = "Times and checks C = C + A A^T in host memory, through libtandem_blas, or "
                                           "C + A^T A with -T. A is m x n.",
                                .category = Category::solver,
                                .flags = nb_flag | uplo_flags | trans_flags,
                                .by_precision = TANDEM_EACH_PRECISION(syrk)});

const Registration trsm_driver({.name = "trsm",
                                .summary = "Times and checks op(A) X = B in host memory, through libtandem_blas, or "
                                           "X op(A) = B with -R. B is m x n.",
                                .category = Category::solver,
                                .flags = nb_flag | uplo_flags | trans_flags | side_flag,
                                .by_precision = TANDEM_EACH_PRECISION(trsm)});

}  // namespace
}  // namespace tandem::programs
