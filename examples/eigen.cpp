// Tandem works on Eigen's matrices where they lie: tandem::view copies nothing.
#include <Eigen/Core>
#include <iostream>
#include <tandem/tandem.hpp>

int main() try {
    constexpr int n = 100;
    const Eigen::MatrixXd random = Eigen::MatrixXd::Random(n, n);
    const Eigen::MatrixXd a = random + random.transpose();

    Eigen::MatrixXd vectors = a;
    Eigen::VectorXd values(n);
    tandem::syevd(tandem::Job::vectors, tandem::Uplo::lower, tandem::view(vectors), values);
    const double eigen_residual = (a.lazyProduct(vectors) - vectors * values.asDiagonal()).norm() / a.norm();

    // Blocks and row-major matrices need no copy either. This is [A b].
    Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> system(n, n + 1);
    const Eigen::VectorXd b = Eigen::VectorXd::Ones(n);
    system << a, b;
    Eigen::VectorXi pivots(n);
    tandem::gesv(tandem::view(system.leftCols(n)), pivots, tandem::view(system.col(n)));
    const double solve_residual = (a.lazyProduct(system.col(n)) - b).norm() / (a.norm() * system.col(n).norm());

    std::cout << "residuals: syevd " << eigen_residual << ", gesv " << solve_residual << '\n';
    return eigen_residual < 1e-13 && solve_residual < 1e-13 ? 0 : 1;
} catch (const tandem::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
