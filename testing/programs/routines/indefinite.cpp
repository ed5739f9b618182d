#include "support/indefinite.hpp"

#include <utility>

#include "core/tuning.hpp"
#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/condition.hpp"

namespace tandem::programs {
namespace {

using namespace support;

// What the drivers of this family start from. A complex symmetric matrix has the named triangle of a Hermitian one.
template <Scalar T>
struct Problem {
    Problem(const Case& of, bool hermitian)
        : test(of),
          form{test.options.triangle(), hermitian},
          a(is_complex<T> && !hermitian ? completed(form, test.matrix<T>()) : test.matrix<T>()) {
        solver.input.a = a;
        solver.input.pivots.resize(a.rows());
        solver.cusolver = [](Cusolver<T>&, DeviceMatrix<T>, DeviceMatrix<T>) -> VendorCall<T> {
            throw std::invalid_argument("cuSOLVER has no peer for this routine");
        };
    }

    // Every contender starts from Tandem's factors, which are made outside the timing.
    void factor() {
        Operands<T>& x = solver.input;
        const int info =
            api::sytrf<T>(form)(x.a.layout(), test.options.uplo, a.rows(), x.a.data(), x.a.ld(), x.pivots.data());
        if (require(info, "sytrf") != 0) throw std::invalid_argument("the matrix is singular");
    }

    void add_right_hand_sides() {
        solver.input.b = right_hand_sides<T>(a.rows(), test.options);
        solver.real_flops += 2 * std::pow(a.rows(), 2) * static_cast<double>(test.options.nrhs);
    }

    // cuSOLVER has no Hermitian twins.
    void set_peer(auto make) {
        if (!form.hermitian) solver.cusolver = make;
    }

    const Case& test;
    SymmetricForm form;
    Dense<T> a;
    Solver<T> solver;
};

template <Scalar T, bool hermitian>
void sytrf(const Case& test, Table& table) {
    Problem<T> problem(test, hermitian);
    Solver<T>& solver = problem.solver;
    const SymmetricForm form = problem.form;
    const char uplo = test.options.uplo;
    const Index n = problem.a.rows();
    solver.real_flops = std::pow(n, 3) / 3;

    solver.tandem = [=](Operands<T>& x) {
        return api::sytrf<T>(form)(x.a.layout(), uplo, n, x.a.data(), x.a.ld(), x.pivots.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::sytrf_gpu<T>(form)(uplo, n, da.data, da.ld, x.pivots.data(), nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::sytrf_work<T>(form)(x.a.layout(), uplo, narrow(n), x.a.data(), narrow(x.a.ld()),
                                               x.pivots.data(), work, lwork);
        });
    };
    problem.set_peer([=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.sysv(uplo, da, {}); });

    solver.ratio_names = {"|A-LDL'|"};
    solver.check = [&](const Operands<T>& x) { return std::vector{indefinite_ratio(form, problem.a, x.a, x.pivots)}; };
    run_solver(solver, test, table);
}

template <Scalar T, bool hermitian>
void sysv(const Case& test, Table& table) {
    Problem<T> problem(test, hermitian);
    Solver<T>& solver = problem.solver;
    const SymmetricForm form = problem.form;
    const char uplo = test.options.uplo;
    const Index n = problem.a.rows();
    const Index nrhs = test.options.nrhs;
    solver.real_flops = std::pow(n, 3) / 3;
    problem.add_right_hand_sides();

    solver.tandem = [=](Operands<T>& x) {
        return api::sysv<T>(form)(x.a.layout(), uplo, n, nrhs, x.a.data(), x.a.ld(), x.pivots.data(), x.b.data(),
                                  x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::sysv_gpu<T>(form)(uplo, n, nrhs, da.data, da.ld, x.pivots.data(), db.data, db.ld, nullptr);
    };
    solver.lapack = [&] {
        return with_workspace(solver.input, [=](Operands<T>& x, T* work, lapack_int lwork) {
            return lapack::sysv_work<T>(form)(x.a.layout(), uplo, narrow(n), narrow(nrhs), x.a.data(), narrow(x.a.ld()),
                                              x.pivots.data(), x.b.data(), narrow(x.b.ld()), work, lwork);
        });
    };
    problem.set_peer(
        [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) { return peer.sysv(uplo, da, db); });

    solver.ratio_names = {"|A-LDL'|", "|B-AX|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{indefinite_ratio(form, problem.a, x.a, x.pivots),
                           x.info == 0 ? solve_ratio(problem.a, x.b, solver.input.b) : no_value};
    };
    run_solver(solver, test, table);
}

template <Scalar T, bool hermitian>
void sytrs(const Case& test, Table& table) {
    Problem<T> problem(test, hermitian);
    Solver<T>& solver = problem.solver;
    const SymmetricForm form = problem.form;
    const char uplo = test.options.uplo;
    const Index n = problem.a.rows();
    const Index nrhs = test.options.nrhs;
    problem.factor();
    problem.add_right_hand_sides();
    solver.returns_a = false;

    solver.tandem = [=](Operands<T>& x) {
        return api::sytrs<T>(form)(x.a.layout(), uplo, n, nrhs, x.a.data(), x.a.ld(), x.pivots.data(), x.b.data(),
                                   x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>& x) {
        return api::sytrs_gpu<T>(form)(uplo, n, nrhs, da.data, da.ld, x.pivots.data(), db.data, db.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::sytrs_work<T>(form)(x.a.layout(), uplo, narrow(n), narrow(nrhs), x.a.data(),
                                               narrow(x.a.ld()), x.pivots.data(), x.b.data(), narrow(x.b.ld()));
        };
    };
    problem.set_peer(
        [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) { return peer.sytrs(uplo, da, db); });

    solver.ratio_names = {"|B-AX|"};
    solver.check = [&](const Operands<T>& x) { return std::vector{solve_ratio(problem.a, x.b, solver.input.b)}; };
    run_solver(solver, test, table);
}

template <Scalar T, bool hermitian>
void sytri(const Case& test, Table& table) {
    Problem<T> problem(test, hermitian);
    Solver<T>& solver = problem.solver;
    const SymmetricForm form = problem.form;
    const char uplo = test.options.uplo;
    const Index n = problem.a.rows();
    problem.factor();
    solver.real_flops = 2 * std::pow(n, 3) / 3;

    solver.tandem = [=](Operands<T>& x) {
        return api::sytri<T>(form)(x.a.layout(), uplo, n, x.a.data(), x.a.ld(), x.pivots.data());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::sytri_gpu<T>(form)(uplo, n, da.data, da.ld, x.pivots.data(), nullptr);
    };
    solver.lapack = [=] {
        return [=, work = std::vector<T>(2 * n)](Operands<T>& x) mutable {
            return lapack::sytri_work<T>(form)(x.a.layout(), uplo, narrow(n), x.a.data(), narrow(x.a.ld()),
                                               x.pivots.data(), work.data());
        };
    };

    solver.ratio_names = {"|I-XA|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{provided(x.info == 0, inverse_ratio(problem.a, Part::all, completed(form, x.a)))};
    };
    run_solver(solver, test, table);
}

template <Scalar T, bool hermitian>
void sycon(const Case& test, Table& table) {
    Problem<T> problem(test, hermitian);
    Solver<T>& solver = problem.solver;
    const SymmetricForm form = problem.form;
    const char uplo = test.options.uplo;
    const Index n = problem.a.rows();
    const Real<T> norm = one_norm(problem.a);
    problem.factor();
    solver.real_flops = tuning::usual_estimate_solves * 2 * std::pow(n, 2);
    solver.returns_a = false;

    solver.tandem = [=](Operands<T>& x) {
        return api::sycon<T>(form)(x.a.layout(), uplo, n, x.a.data(), x.a.ld(), x.pivots.data(), norm, &x.rcond);
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>& x) {
        return api::sycon_gpu<T>(form)(uplo, n, da.data, da.ld, x.pivots.data(), norm, &x.rcond, nullptr);
    };
    solver.lapack = [=] {
        return [=, work = std::vector<T>(2 * n), signs = std::vector<lapack_int>(n)](Operands<T>& x) mutable {
            const auto call = [&](auto... workspace) {
                return lapack::sycon_work<T>(form)(x.a.layout(), uplo, narrow(n), x.a.data(), narrow(x.a.ld()),
                                                   x.pivots.data(), norm, &x.rcond, workspace...);
            };
            if constexpr (is_complex<T>) {
                return call(work.data());
            } else {
                return call(work.data(), signs.data());
            }
        };
    };

    Dense<T> inverse = solver.input.a;
    require(api::sytri<T>(form)(inverse.layout(), uplo, n, inverse.data(), inverse.ld(), solver.input.pivots.data()),
            "sytri");
    const Real<T> expected = n == 0 ? 1 : 1 / one_norm(completed(form, std::move(inverse))) / norm;
    solver.ratio_names = {"rcond"};
    solver.check = [=](const Operands<T>& x) { return std::vector{condition_ratio(x.rcond, expected)}; };
    run_solver(solver, test, table);
}

// A symmetric routine in all precisions, and its Hermitian twin in the complex ones.
#define TANDEM_REGISTER_TWINS(stem, text, its_flags)                                                              \
    const Registration sy##stem##_driver(                                                                         \
        {.name = "sy" #stem,                                                                                      \
         .summary = "Times and checks " text ", for a symmetric matrix.",                                         \
         .category = Category::solver,                                                                            \
         .shape = Shape::hermitian,                                                                               \
         .flags = nb_flag | uplo_flags | (its_flags),                                                             \
         .by_precision = {sy##stem<float, false>, sy##stem<double, false>, sy##stem<std::complex<float>, false>,  \
                          sy##stem<std::complex<double>, false>}});                                               \
    const Registration he##stem##_driver({.name = "he" #stem,                                                     \
                                          .summary = "Times and checks " text ", for a Hermitian matrix.",        \
                                          .category = Category::solver,                                           \
                                          .shape = Shape::hermitian,                                              \
                                          .flags = nb_flag | uplo_flags | (its_flags),                            \
                                          .by_precision = {nullptr, nullptr, sy##stem<std::complex<float>, true>, \
                                                           sy##stem<std::complex<double>, true>}});

TANDEM_REGISTER_TWINS(trf, "Bunch and Kaufman's factorization", 0U)
TANDEM_REGISTER_TWINS(sv, "the solution of A X = B by Bunch and Kaufman's factorization", nrhs_flag)
TANDEM_REGISTER_TWINS(trs, "the solution of A X = B from Bunch and Kaufman's factors", nrhs_flag)
TANDEM_REGISTER_TWINS(tri, "the inverse from Bunch and Kaufman's factors", 0U)
TANDEM_REGISTER_TWINS(con, "the estimate of the condition number from Bunch and Kaufman's factors", 0U)

}  // namespace
}  // namespace tandem::programs
