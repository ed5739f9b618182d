// The singular value decomposition, and least squares through it.
#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// Of the reduction to bidiagonal form. The bidiagonal solver's work depends on the matrix.
double reduction_flops(Index m, Index n) {
    const auto k = static_cast<double>(std::min(m, n));
    return 4 * k * k * (static_cast<double>(std::max(m, n)) - k / 3);
}

// Where Operands::b holds the thin U and V^H: one above the other for a tall matrix, and otherwise side by side.
struct VectorBlocks {
    struct Block {
        Range rows;
        Range cols;
    };

    VectorBlocks(Index m, Index n)
        : u{{0, m}, {0, std::min(m, n)}}, vt(m > n ? Block{{m, m + n}, {0, n}} : Block{{0, m}, {m, m + n}}) {}

    Block u;
    Block vt;
};

// `decompose` takes one of the three routines, and then gesdd's arguments.
template <Scalar T>
void run_svd(const Case& test, Table& table, auto tandem, auto tandem_gpu, auto lapack, auto decompose) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const lapack_int m = narrow(a.rows());
    const lapack_int n = narrow(a.cols());
    const bool vectors = test.options.jobz == 'V';
    const char job = vectors ? 'S' : 'N';
    const VectorBlocks blocks(m, n);
    const auto k = static_cast<double>(std::min(m, n));
    if (vectors) {
        solver.input.b = Dense<T>(blocks.vt.rows.end, blocks.vt.cols.end, {.layout = test.options.storage.layout});
        solver.input.b.fill(0);
    }
    solver.input.values.resize(std::min(m, n));
    solver.sizes = Row{};
    solver.real_flops = reduction_flops(m, n) + (vectors ? 2 * k * k * (std::max(m, n) + k) : 0);
    solver.returns_a = false;
    solver.reads_b = false;

    const auto on_host = [&](auto routine) {
        return [&, routine](Operands<T>& x) {
            T* const vt = vectors ? &x.b(blocks.vt.rows.begin, blocks.vt.cols.begin) : x.b.data();
            const lapack_int ld = vectors ? narrow(x.b.ld()) : std::max(n, 1);  // as LAPACKE wants it by rows
            return decompose([&](auto... arguments) { return routine(x.a.layout(), arguments...); }, job, m, n,
                             x.a.data(), narrow(x.a.ld()), x.values.data(), x.b.data(), ld, vt, ld);
        };
    };
    const auto within = [&](DeviceMatrix<T> db, VectorBlocks::Block block) {
        return vectors ? db(block.rows, block.cols) : db;
    };
    solver.tandem = on_host(tandem);
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return decompose([&](auto... arguments) { return tandem_gpu(arguments..., nullptr); }, job, m, n, da.data,
                         da.ld, x.values.data(), db.data, db.ld, within(db, blocks.vt).data, db.ld);
    };
    solver.lapack = [&] { return on_host(lapack); };
    solver.cusolver = [&](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        return peer.gesvdp(da, within(db, blocks.u), within(db, blocks.vt));
    };

    solver.ratio_names = {"values", "|A-USV'|", "|I-U'U|", "|I-V'V|"};
    solver.check = [&](const Operands<T>& x) -> std::vector<double> {
        const auto part = [&](VectorBlocks::Block block) {
            return vectors ? block_of(x.b, block.rows, block.cols) : Dense<T>();
        };
        const SvdRatios ratios = svd_ratios(a, part(blocks.u), x.values, part(blocks.vt));
        if (!vectors) return {provided(x.info == 0, ratios.values)};
        return {provided(x.info == 0, ratios.values), ratios.residual, ratios.left, ratios.right};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void gesdd(const Case& test, Table& table) {
    run_svd<T>(test, table, api::gesdd<T>, api::gesdd_gpu<T>, lapack::gesdd<T>,
               [](auto routine, auto... arguments) { return routine(arguments...); });
}

template <Scalar T>
void gesvd(const Case& test, Table& table) {
    run_svd<T>(test, table, api::gesvd<T>, api::gesvd_gpu<T>, lapack::gesvd<T>,
               [](auto routine, char job, lapack_int m, lapack_int n, auto... arrays) {
                   std::vector<Real<T>> unconverged(std::min(m, n) + 1);
                   return routine(job, job, m, n, arrays..., unconverged.data());
               });
}

// Whether no column of X is longer than B's over the least singular value that counts, as that of least norm is not.
template <Scalar T>
bool is_short(const Dense<T>& x, const Dense<T>& b, double least_value) {
    for (Index j = 0; j < x.cols(); ++j) {
        double excess = 0;
        for (Index i = 0; i < x.rows(); ++i) excess += std::pow(least_value * std::abs(x(i, j)), 2);
        // The factor leaves room for rounding, where the bound is attained.
        for (Index i = 0; i < b.rows(); ++i) excess -= 2 * std::norm(b(i, j));
        if (excess > 0) return false;
    }
    return true;
}

template <Scalar T>
void run_fit(const Case& test, Table& table, auto tandem, auto tandem_gpu, auto lapack) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = test.matrix<T>();
    const lapack_int m = narrow(a.rows());
    const lapack_int n = narrow(a.cols());
    const lapack_int nrhs = narrow(test.options.nrhs);
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(std::max(m, n), test.options);
    const Real<T> rcond = std::numeric_limits<Real<T>>::epsilon() * static_cast<Real<T>>(b.rows());
    solver.input.values.resize(std::min(m, n));
    solver.real_flops = reduction_flops(m, n) + 4.0 * m * n * nrhs;
    solver.returns_a = false;

    const auto on_host = [&](auto routine) {
        return [&, routine](Operands<T>& x) {
            return routine(x.a.layout(), m, n, nrhs, x.a.data(), narrow(x.a.ld()), x.b.data(), narrow(x.b.ld()),
                           x.values.data(), rcond, &x.rank);
        };
    };
    solver.tandem = on_host(tandem);
    solver.tandem_gpu = [&](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return tandem_gpu(m, n, nrhs, da.data, da.ld, db.data, db.ld, x.values.data(), rcond, &x.rank, nullptr);
    };
    solver.lapack = [&] { return on_host(lapack); };
    solver.cusolver = [&](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        return peer.gelsd(da, db, rcond);
    };

    Dense<T> rows = m < n ? adjoint_of(a) : Dense<T>();  // whose span holds the solution of least norm
    const std::vector<T> tau = factor(rows);
    solver.ratio_names = {"values", "|A'(B-AX)|", "least norm"};
    solver.check = [&](const Operands<T>& x) -> std::vector<double> {
        const auto rank = std::ranges::count_if(x.values, [&](Real<T> s) { return s > rcond * x.values[0]; });
        const double values = provided(x.info == 0 && x.rank == rank, svd_ratios(a, {}, x.values, {}).values);
        if (rank == 0) return {values, least_squares_ratio(a, x.b, b), no_value};
        const Dense<T> solution = block_of(x.b, {0, n}, {0, nrhs});
        const double least = x.values[rank - 1];
        const double outside =
            m < n && rank == m ? least_norm_ratio(rows, tau, solution) * least / x.values[0] : no_value;
        return {values, least_squares_ratio(a, solution, b), provided(is_short(solution, b, least), outside)};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void gelsd(const Case& test, Table& table) {
    run_fit<T>(test, table, api::gelsd<T>, api::gelsd_gpu<T>, lapack::gelsd<T>);
}

template <Scalar T>
void gelss(const Case& test, Table& table) {
    run_fit<T>(test, table, api::gelss<T>, api::gelss_gpu<T>, lapack::gelss<T>);
}

#define DRIVER(routine, more_flags, what)                                         \
    const Registration routine##_driver({.name = #routine,                        \
                                         .summary = "Times and checks " what ".", \
                                         .category = Category::solver,            \
                                         .flags = nb_flag | (more_flags),         \
                                         .by_precision = TANDEM_EACH_PRECISION(routine)});

DRIVER(gesdd, jobz_flag, "the singular value decomposition")
DRIVER(gesvd, jobz_flag, "the singular value decomposition")
DRIVER(gelsd, nrhs_flag, "least squares with a matrix of any rank")
DRIVER(gelss, nrhs_flag, "least squares with a matrix of any rank")

}  // namespace
}  // namespace tandem::programs
