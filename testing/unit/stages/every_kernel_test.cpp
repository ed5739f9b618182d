// Small cases that reach every kernel, for compute-sanitizer (sanitize.sh). A new kernel fails the last test until it
// has a case here or in every_blas_kernel_test.cpp.
#include <thread>

#include "algebra.hpp"
#include "device/triangular.hpp"
#include "drivers/eigen/heevd.hpp"
#include "drivers/nonsymmetric/geev.hpp"
#include "drivers/qr/geqrf.hpp"
#include "drivers/svd/gelsd.hpp"
#include "host/resources.hpp"
#include "launches.hpp"
#include "routines/cholesky.hpp"
#include "routines/condition.hpp"
#include "routines/generated/families.hpp"
#include "routines/indefinite.hpp"
#include "routines/lu.hpp"
#include "routines/pivoted_qr.hpp"
#include "routines/qr.hpp"
#include "runtime/gpu.hpp"
#include "support/generate.hpp"
#include "support/identities.hpp"
#include "support/indefinite.hpp"
#include "support/pivoting.hpp"

namespace tandem::stages {
namespace {

using support::generate;
using support::passes;

// A matrix on the device with an odd leading dimension, and a call on it with GPU panels.
template <Scalar T>
struct Case {
    Case(Index m, Index n, Index block_size, const support::Recipe& recipe = {})
        : a(generate<T>(m, n, recipe)), view(rig.upload(a, 1 - m % 2)), settings(with_gpu_panels(block_size)) {
        release_idle_memory();  // to initcheck, pooled memory has been written
    }

    Machine machine() const { return machine_under(settings, precision_of<T>); }

    // Returns info.
    template <typename R>
    int run(const R& routine) {
        Call call{.resources = host::resources_under(settings), .space = Space::device};
        return routines::device_table()[R::symbol.index][precision_index<T>](call, &routine, machine(), nullptr);
    }

    Operand<T> operand() const {
        return {view.data, view.rows, view.cols, view.ld, Layout::column_major, Space::device};
    }
    Dense<T> result() { return rig.download(view); }

    Rig rig;
    Dense<T> a;
    DeviceMatrix<T> view;
    Settings settings;
};

template <Scalar T>
void check_lu(Index m, Index n, Index block_size) {
    Case<T> lu(m, n, block_size);
    std::vector<Pivot> pivots(n);
    EXPECT_EQ(lu.run(routines::Getrf<T>{{lu.operand(), pivots.data()}}), 0);
    EXPECT_PRED1(passes, support::lu_ratio(lu.a, lu.result(), pivots)) << m << " x " << n;
}

template <Scalar T>
void check_indefinite(Part triangle, Index n, Index block_size) {
    const SymmetricForm form{triangle, is_complex<T>};
    Case<T> ldl(n, n, block_size, {.kind = "saddle", .hermitian = true});
    std::vector<Pivot> pivots(n);
    EXPECT_EQ(ldl.run(routines::Hetrf<T>{{form, ldl.operand(), pivots.data()}}), 0);
    EXPECT_PRED1(passes, support::indefinite_ratio(form, ldl.a, ldl.result(), pivots));
    EXPECT_EQ(ldl.run(routines::Hetri<T>{{{form, ldl.operand(), pivots.data(), 0}}}), 0);
    EXPECT_PRED1(passes, support::inverse_ratio(ldl.a, triangle, ldl.result()));
}

template <Scalar T>
void check_qr(Index m, Index n, Index block_size, const char* kind) {
    Case<T> qr(m, n, block_size, {kind});
    std::vector<T> tau(n);
    EXPECT_EQ(qr.run(routines::Geqrf<T>{qr.operand(), tau.data()}), 0);
    EXPECT_PRED1(passes, support::qr_ratios(qr.a, qr.result(), tau).worst()) << m << " x " << n << ", " << kind;
}

template <Scalar T>
void check_eigenproblem(Index n, Index block_size, bool two_stages, bool vectors, Index end = 0,
                        const char* kind = "rands", Part triangle = Part::lower) {
    Case<T> eigen(n, n, block_size, {.kind = kind, .hermitian = true});
    eigen::Plan plan = eigen_plan<T>(n, block_size);
    plan.two_stages = two_stages;
    plan.hetrd.end = end;
    std::vector<Real<T>> w(n);
    Eigenproblem<T> problem;
    problem.vectors = vectors;
    problem.triangle = triangle;
    problem.a = eigen.operand();
    problem.values = w.data();
    problem.indices = {0, n};
    Residency<T> matrix(eigen.rig.context, problem.a);
    Residency<T> no_metric(eigen.rig.context, problem.b);
    EXPECT_EQ(heevd(eigen.rig.context, plan, problem, matrix, no_metric, matrix).info, 0);
    eigen.rig.context.join();
    EXPECT_PRED1(passes, vectors ? support::eigen_ratios(eigen.a, Part::lower, eigen.result(), w).worst()
                                 : support::spectrum_ratio(eigen.a, Part::lower, w));
}

// With B = A, the solution is the identity.
template <Scalar T>
void check_least_squares(Index n, Index block_size) {
    Case<T> fit(n, n, block_size, {"dominant"});
    const DeviceMatrix<T> b = fit.rig.upload(fit.a);
    Context& context = fit.rig.context;
    Residency<T> matrix(context, fit.operand());
    Residency<T> rhs(context, as_operand(b));
    std::vector<Real<T>> values(n);
    const svd::Plan plan = svd::plan(fit.machine(), n, n);
    EXPECT_EQ(gelsd<T>(context, plan, SvdMethod::qr_iteration, matrix, rhs, -1, values.data()).rank, n);
    const Dense<T> identity = generate<T>(n, n, {"identity"});
    EXPECT_PRED1(passes, error_ratio(fit.rig.download(b), identity, norm(identity)));
}

// With pivots, an LQ, and the vectors' way back through both.
template <Scalar T>
void check_graded_least_squares(Index n, Index block_size) {
    Case<T> fit(n, n, block_size, {.kind = "two_steps", .cond = 1e5});
    const DeviceMatrix<T> b = fit.rig.upload(fit.a);
    Residency<T> matrix(fit.rig.context, fit.operand());
    Residency<T> rhs(fit.rig.context, as_operand(b));
    std::vector<Real<T>> values(n);
    const svd::Plan plan = svd::plan(fit.machine(), n, n);
    gelsd<T>(fit.rig.context, plan, SvdMethod::divide_and_conquer, matrix, rhs, -1, values.data());
    Rig checking;
    EXPECT_PRED1(passes, error_ratio(product(checking, Op::none, fit.a, fit.rig.download(b)), fit.a, norm(fit.a)));
}

TANDEM_STAGE_SUITE(EveryKernel, Scalars);

// Each kind of launch in lu/leaf.cu. A thread remembers how large they may be, so this takes a new one.
TYPED_TEST(EveryKernel, Lu) {
    for (const Index rows : {100, 1025, 1281, 1537, 2049, 2305, 3073})
        check_lu<TypeParam>(rows, 27, rows);  // short panels
    std::jthread([] {
        const SmallGpu gpu(5, {}, 2);
        check_lu<TypeParam>(141, 141, 68);
        for (const Index rows : {1025, 2049, 4097, 5121}) check_lu<TypeParam>(rows, 5, 32);
    });
}

// On the small GPU a strip has more rows than its threads take at once, and shared memory holds only a part of L.
TYPED_TEST(EveryKernel, Indefinite) {
    check_indefinite<TypeParam>(Part::lower, 70, 12);
    const SmallGpu gpu(2, sizeof(TypeParam) * 160 * 11 + 2048);
    check_indefinite<TypeParam>(Part::upper, 261, 64);
}

TYPED_TEST(EveryKernel, Qr) {
    check_qr<TypeParam>(140, 10, 64, "low_rank");
    for (const Index rows : {40, 70, 130}) check_qr<TypeParam>(rows, 33, 128, "rands");  // short leaves
    check_qr<TypeParam>(140, 33, 128, "low_rank");  // a wide leaf whose proposal is rejected,
    check_qr<TypeParam>(600, 33, 128, "rands");     // and one whose proposal is accepted
    for (const Index rows : {2049, 8200}) check_qr<TypeParam>(rows, 2, 64, "rands");  // empty runs, and gemm's sum
    check_qr<TypeParam>(140, 2, 64, "identity");
    const SmallGpu gpu(2);
    check_qr<TypeParam>(260, 10, 64, "low_rank");
    check_qr<TypeParam>(260, 2, 64, "identity");
    check_qr<TypeParam>(300, 20, 16, "rands");
}

TYPED_TEST(EveryKernel, QrWhoseVerdictsAreAwaited) {
    using T = TypeParam;
    Case<T> qr(600, 33, 128);
    qr::Plan plan = qr::plan(qr.machine(), 600, 33, true);
    plan.awaited_rows = 0;
    const DeviceVector<T> tau = qr.rig.upload(std::vector<T>(33));
    Residency<T> matrix(qr.rig.context, qr.operand());
    geqrf(qr.rig.context, plan, matrix, tau);
    EXPECT_PRED1(passes, support::qr_ratios(qr.a, qr.result(), qr.rig.download(tau)).worst());
}

// Two blocks take the steps, and a thread has more than one column.
TYPED_TEST(EveryKernel, PivotedQr) {
    using T = TypeParam;
    const SmallGpu gpu(2);
    Case<T> qr(10, 270, 8);
    std::vector<Pivot> order(270);
    std::vector<T> tau(10);
    EXPECT_EQ(qr.run(routines::Geqp3<T>{qr.operand(), {order.data(), order.data()}, tau.data()}), 0);
    EXPECT_PRED1(passes, support::pivoted_qr_ratios(qr.a, qr.result(), tau, order).worst());
    EXPECT_PRED1(passes, support::greediness_ratio(qr.result()));
}

TYPED_TEST(EveryKernel, Condition) {
    Case<TypeParam> identity(40, 40, 8, {"identity"});
    for (const Op norm : {Op::none, Op::adjoint}) {
        Real<TypeParam> rcond = 0;
        identity.run(routines::Trcon<TypeParam>{{identity.operand(), &rcond}, norm, Part::lower, Diagonal::unit});
        EXPECT_NEAR(rcond, 1, 1e-5);
    }
}

TYPED_TEST(EveryKernel, Cholesky) {
    constexpr Index n = 300;
    constexpr Index width = 75;
    Case<TypeParam> cholesky(n, n, width, {.kind = "poev_arith", .cond = 10});
    device::factor_cholesky_leaf(cholesky.rig.context.urgent, Part::lower, cholesky.view.columns({0, width}));
    EXPECT_PRED1(passes, support::cholesky_ratio(cholesky.a, Part::lower, cholesky.result(), width));

    Case<TypeParam> blocked(40, 40, 16, {.kind = "poev_arith", .cond = 10});
    EXPECT_EQ(blocked.run(routines::Potrf<TypeParam>{{Part::upper, blocked.operand()}}), 0);
    EXPECT_PRED1(passes, support::cholesky_ratio(blocked.a, Part::upper, blocked.result(), 40));
}

TYPED_TEST(EveryKernel, CholeskyWithoutTensorCores) {
    constexpr Index n = 75;
    SmallGpu gpu(1);
    gpu.forgo_fp64_tensor_cores();
    Case<TypeParam> cholesky(n, n, n, {.kind = "poev_arith", .cond = 10});
    device::factor_cholesky_leaf(cholesky.rig.context.urgent, Part::upper, cholesky.view);
    EXPECT_PRED1(passes, support::cholesky_ratio(cholesky.a, Part::upper, cholesky.result(), n));
}

// The tiles are in shared memory, whole or in part, and then nothing is.
TYPED_TEST(EveryKernel, OneStage) {
    for (const int shared_elements : {2800, 350, 100}) {
        const SmallGpu gpu(3, shared_elements * sizeof(TypeParam));
        check_eigenproblem<TypeParam>(10, 5, false, false);
    }
}

// racecheck takes long over each column in so large a cluster.
TYPED_TEST(EveryKernel, TheEndOfOneStage) { check_eigenproblem<TypeParam>(3, 3, false, false, 3); }

// The chase has a block for each station, and then one for two.
TYPED_TEST(EveryKernel, TwoStages) {
    check_eigenproblem<TypeParam>(50, 16, true, true);
    const SmallGpu gpu(1, {}, 1);
    check_eigenproblem<TypeParam>(50, 16, true, false);
}

// Single precision then has kernels of its own.
TYPED_TEST(EveryKernel, TwoStagesWithoutFp64TensorCores) {
    SmallGpu gpu(1);
    gpu.forgo_fp64_tensor_cores();
    check_eigenproblem<TypeParam>(50, 16, true, true);
}

// Deflation leaves parts of the merges' arrays unused.
TYPED_TEST(EveryKernel, Deflation) { check_eigenproblem<TypeParam>(37, 8, true, true, 0, "low_rank"); }

// With block size 2, merges interpolate from 16 poles on.
TYPED_TEST(EveryKernel, FarField) { check_eigenproblem<TypeParam>(40, 2, false, true); }

// The matrix is reversed into a copy, and then in place.
TYPED_TEST(EveryKernel, TheUpperTriangle) {
    for (const bool vectors : {true, false})
        check_eigenproblem<TypeParam>(19, 8, true, vectors, 0, "graded", Part::upper);
}

// As in TwoStages.
TYPED_TEST(EveryKernel, LeastSquares) {
    check_least_squares<TypeParam>(50, 16);
    check_graded_least_squares<TypeParam>(72, 16);
    const SmallGpu gpu(1, {}, 1);
    check_least_squares<TypeParam>(36, 16);
}

// Copies of a singular block, weakly joined, deflate in every way. With block size 2 the last levels are counted.
TYPED_TEST(EveryKernel, BidiagonalDeflation) {
    using R = Real<TypeParam>;
    constexpr Index n = 21;
    release_idle_memory();
    Rig rig;
    std::vector<R> d(n);
    std::vector<R> e(n - 1);
    for (Index i = 0; i < n; ++i) d[i] = static_cast<R>(i % 3);
    for (Index i = 0; i < n - 1; ++i) e[i] = i % 6 == 5 ? 8 * std::numeric_limits<R>::epsilon() : 1;
    const svd::BdsdcPlan plan = svd::bdsdc_plan(machine_under(with_gpu_panels(2), precision_of<R>), n);
    const auto square = [&](Index padding) { return rig.matrix<R>(n, n, padding); };
    Bdsdc<R> bdsdc(rig.context, plan, square(0), square(3), square(3));
    BidiagonalBisection<R> bisection(rig.context, n);
    EXPECT_PRED1(passes, support::eigenvalue_ratio<R>(
                             rig.download(bdsdc.solve(rig.upload(d), rig.upload(e))),
                             rig.download(bisection.solve(rig.context.urgent, rig.upload(d), rig.upload(e)))));
    bdsdc.vectors();
}

// The matrix is reducible and badly scaled, and reaches beyond a sweep's first window.
TYPED_TEST(EveryKernel, Nonsymmetric) {
    using T = TypeParam;
    constexpr Index n = 45;
    Case<T> eigen(n, n, 8);
    Rig& rig = eigen.rig;
    const Dense<T> a = tabulate<T>(n, n, [&](Index i, Index j) {
        return j == 3 && i != j ? T{0} : eigen.a(i, j) * Real<T>(i == 5 ? 8 : 1) / Real<T>(j == 5 ? 8 : 1);
    });
    Residency<T> matrix(rig.context, rig.upload(a));
    Residency<T> left(rig.context, rig.matrix<T>(n, n));
    Residency<T> right(rig.context, rig.matrix<T>(n, n));
    std::vector<std::complex<Real<T>>> values(n);
    std::vector<Real<T>> scale(n);
    nonsymmetric::BalanceReport<T> report{{scale.data(), n}};
    EXPECT_EQ(nonsymmetric::geev<T>(rig.context, nonsymmetric::plan(eigen.machine(), n), nonsymmetric::Balance::both,
                                    matrix, left, right, {values.data(), n}, &report),
              0);
    rig.context.join();
    EXPECT_EQ(report.active.begin, 1);
    EXPECT_GT(scale[5], 1);

    const Dense<T> v = rig.download(right.view());
    const Dense<T> scaled = tabulate<T>(n, n, [&](Index i, Index j) {
        if constexpr (is_complex<T>) {
            return v(i, j) * values[j];
        } else {
            const T imaginary = values[j].imag();
            return v(i, j) * values[j].real() - (imaginary == 0 ? 0 : v(i, imaginary > 0 ? j + 1 : j - 1) * imaginary);
        }
    });
    EXPECT_PRED1(passes, error_ratio(product(rig, Op::none, a, v), scaled, norm(a)));
}

using EveryKernelAtLast = StageTest;

TEST_F(EveryKernelAtLast, HasBeenLaunched) {
    if (!kernels::current_gpu().has_wide_fp64_mma) GTEST_SKIP() << "skipped, since some kernels are for Hopper alone";
    if (CUDART_VERSION < 12010) GTEST_SKIP() << "skipped, since the kernels for clusters need CUDA 12.1";
    const std::vector<KernelUse> uses = kernels_so_far();
    ASSERT_FALSE(uses.empty());
    for (const auto& [name, launched] : uses) {
        const bool is_never_run = name.find("probe") != std::string::npos;
        EXPECT_TRUE(is_never_run || launched) << name;
    }
}

}  // namespace
}  // namespace tandem::stages
