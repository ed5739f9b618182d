#include <cmath>

#include "programs/host_peer.hpp"
#include "programs/solver.hpp"
#include "support/checks.hpp"
#include "support/identities.hpp"

namespace tandem::programs {
namespace {

using namespace support;

template <Scalar T>
void trtri(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = triangular_matrix<T>(test);
    const Index n = a.rows();
    const char uplo = test.options.uplo;
    solver.real_flops = std::pow(n, 3) / 3;
    solver.tandem = [=](Operands<T>& x) { return api::trtri<T>(x.a.layout(), uplo, 'N', n, x.a.data(), x.a.ld()); };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T>, Vectors<T>&) {
        return api::trtri_gpu<T>(uplo, 'N', n, da.data, da.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::trtri_work<T>(x.a.layout(), uplo, 'N', narrow(n), x.a.data(), narrow(x.a.ld()));
        };
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T>) { return peer.trtri(uplo, da); };
    solver.ratio_names = {"|I-XA|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{
            provided(x.info == first_zero_on_diagonal(a), x.info == 0 ? inverse_ratio(a, Part::all, x.a) : 0)};
    };
    run_solver(solver, test, table);
}

template <Scalar T>
void trtrs(const Case& test, Table& table) {
    Solver<T> solver;
    const Dense<T>& a = solver.input.a = triangular_matrix<T>(test);
    const Index n = a.rows();
    const char uplo = test.options.uplo;
    const Index nrhs = test.options.nrhs;
    const Dense<T>& b = solver.input.b = right_hand_sides<T>(n, test.options);
    solver.real_flops = static_cast<double>(n * n) * static_cast<double>(nrhs);
    solver.returns_a = false;
    solver.tandem = [=](Operands<T>& x) {
        return api::trtrs<T>(x.a.layout(), uplo, 'N', 'N', n, nrhs, x.a.data(), x.a.ld(), x.b.data(), x.b.ld());
    };
    solver.tandem_gpu = [=](DeviceMatrix<T> da, DeviceMatrix<T> db, Vectors<T>&) {
        return api::trtrs_gpu<T>(uplo, 'N', 'N', n, nrhs, da.data, da.ld, db.data, db.ld, nullptr);
    };
    solver.lapack = [=] {
        return [=](Operands<T>& x) {
            return lapack::trtrs_work<T>(x.a.layout(), uplo, 'N', 'N', narrow(n), narrow(nrhs), x.a.data(),
                                         narrow(x.a.ld()), x.b.data(), narrow(x.b.ld()));
        };
    };
    solver.cusolver = [=](Cusolver<T>& peer, DeviceMatrix<T> da, DeviceMatrix<T> db) {
        return peer.trtrs(uplo, da, db);
    };
    solver.ratio_names = {"|B-AX|"};
    solver.check = [&](const Operands<T>& x) {
        return std::vector{provided(x.info == first_zero_on_diagonal(a), x.info == 0 ? solve_ratio(a, x.b, b) : 0)};
    };
    run_solver(solver, test, table);
}

const Registration trtri_driver({.name = "trtri",
                                 .summary = "Times and checks the inverse of a triangle.",
                                 .category = Category::solver,
                                 .shape = Shape::square,
                                 .flags = nb_flag | uplo_flags,
                                 .by_precision = TANDEM_EACH_PRECISION(trtri)});

const Registration trtrs_driver({.name = "trtrs",
                                 .summary = "Times and checks the solution of A X = B for a triangle.",
                                 .category = Category::solver,
                                 .shape = Shape::square,
                                 .flags = nrhs_flag | uplo_flags,
                                 .by_precision = TANDEM_EACH_PRECISION(trtrs)});

}  // namespace
}  // namespace tandem::programs
