// Times and checks a factorization or a solve beside its peers.
#pragma once

#include "programs/device.hpp"
#include "programs/routine.hpp"
#include "programs/timing.hpp"
#include "support/api.hpp"
#include "support/checks.hpp"
#include "support/device_dense.hpp"

namespace tandem::programs {

// Everything that a call reads or writes. What a routine does not use stays empty.
template <Scalar T>
struct Operands : Vectors<T> {
    support::Dense<T> a;
    support::Dense<T> b;
    int info = 0;
};

template <Scalar T>
struct Solver {
    using Call = std::function<int(Operands<T>&)>;

    Operands<T> input;
    double real_flops = 0;     // a complex routine does four times as many
    std::optional<Row> sizes;  // cells to show after A's size, if not B's columns as nrhs
    bool returns_a = true;
    bool reads_b = true;
    bool spectra_must_agree = false;  // with LAPACK's, since the matrix is of a kind whose spectrum is well conditioned

    Call tandem;
    std::function<int(DeviceMatrix<T> a, DeviceMatrix<T> b, Vectors<T>&)> tandem_gpu;
    // These allocate the workspace, and return the call to be timed.
    std::function<Call()> lapack;
    std::function<VendorCall<T>(Cusolver<T>&, DeviceMatrix<T> a, DeviceMatrix<T> b)> cusolver;

    std::vector<std::string> ratio_names;
    // The test ratios of an output; no_value for one that does not apply.
    std::function<std::vector<double>(const Operands<T>&)> check;
};

template <Scalar T>
Solver<T> without_vendor() {
    Solver<T> solver;
    solver.cusolver = [](auto&&...) -> VendorCall<T> {
        throw std::invalid_argument("this routine has no cuSOLVER peer");
    };
    return solver;
}

template <Scalar T>
void run_solver(const Solver<T>& solver, const Case& test, Table& table);

// Random right-hand sides, stored as the options ask.
template <Scalar T>
support::Dense<T> right_hand_sides(Index rows, const Options& options);

// Replaces a tall matrix by Tandem's QR factors, and returns tau.
template <Scalar T>
std::vector<T> factor(support::Dense<T>& a) {
    std::vector<T> tau(a.cols());
    support::require(support::api::geqrf<T>(a.layout(), a.rows(), a.cols(), a.data(), a.ld(), tau.data()), "geqrf");
    return tau;
}

// The info that LAPACK gives for a triangular factor: the position of the first zero on its diagonal, or 0.
template <Scalar T>
int first_zero_on_diagonal(const support::Dense<T>& a) {
    for (int i = 0; i < std::min(a.rows(), a.cols()); ++i) {
        if (a(i, i) == T(0)) return i + 1;
    }
    return 0;
}

// Makes a Hermitian matrix with entries of about 1 positive definite.
template <Scalar T>
void raise_diagonal(support::Dense<T>& a) {
    for (Index i = 0; i < a.rows(); ++i) a(i, i) = std::abs(a(i, i)) + static_cast<Real<T>>(a.rows() + 4);
}

// The named triangle of the case's matrix. A random one would be too ill-conditioned to have a finite inverse.
template <Scalar T>
support::Dense<T> triangular_matrix(const Case& test) {
    support::Dense<T> a = test.matrix<T>();
    if (test.file.empty() && test.options.recipe.kind.starts_with("rand")) raise_diagonal(a);
    const bool lower = test.options.triangle() == Part::lower;
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = lower ? 0 : j + 1; i < (lower ? j : a.rows()); ++i) a(i, j) = 0;
    }
    return a;
}

// Keeps a ratio if `condition` holds, and otherwise makes it fail.
inline double provided(bool condition, double ratio) {
    return condition ? ratio : std::numeric_limits<double>::infinity();
}

}  // namespace tandem::programs
