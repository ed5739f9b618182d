// The device memory that the drivers take for large matrices. They take it all when they are made, so none has to run.
#include "drivers/cholesky/potrf.hpp"
#include "drivers/eigen/eigensolver.hpp"
#include "drivers/qr/geqrf.hpp"
#include "rig.hpp"

namespace tandem::stages {
namespace {

using Footprints = StageTest;

// What make(context, machine) holds, in columns of n doubles.
double columns_taken(Index n, EigStages stages, auto make) {
    Settings settings = with_gpu_panels({});
    settings.eig_stages = stages;
    Rig rig;
    make(rig.context, machine_under(settings, precision_of<double>));
    return static_cast<double>(rig.context.workspace.device_bytes()) / static_cast<double>(n * sizeof(double));
}

TEST_F(Footprints, QrTakesASmallShareOfASquareMatrixAndAtMost1150Columns) {
    for (const Index n : {1024, 2048, 3000, 4096, 8191, 8192, 24000}) {
        const double columns = columns_taken(n, EigStages::automatic, [=](Context& context, const Machine& machine) {
            qr::Workspace<double>(context, qr::plan(machine, n, n, true), n, n, 2);
        });
        EXPECT_LT(columns, std::min<Index>(n / 4, 1150)) << n;
    }
}

TEST_F(Footprints, CholeskyTakesOnlyItsLargestPanel) {
    const auto columns = [](Index n, Index last_leaf) {
        return columns_taken(n, EigStages::automatic, [=](Context& context, const Machine& /*machine*/) {
            Cholesky<double>(context, {{1024, 512, true}, last_leaf}, n);
        });
    };
    EXPECT_NEAR(columns(8192, 5000), 1024.0 * (8192 - 768) / 8192, 2);
    EXPECT_NEAR(columns(5600, 5000), 768, 2);
    EXPECT_NEAR(columns(2816, 512), 768, 4);
}

TEST_F(Footprints, WithVectorsASecondStageTakesOnlyALeaf) {
    constexpr Index n = 2048;
    const auto make = [=](Context& context, const Machine& machine) {
        const DeviceMatrix<double> a = context.workspace.device_matrix<double>(n, n);
        Eigensolver<double>(context, eigen::plan(machine, n, true), Part::lower, a, Expendable::triangle, a);
    };
    EXPECT_LT(columns_taken(n, EigStages::two, make) - columns_taken(n, EigStages::one, make), 2 * tuning::band_width);
}

TEST_F(Footprints, AnExpendableSquareBesideTheVectorsIsNotCopied) {
    constexpr Index n = 2048;
    const auto columns_with = [=](Expendable expendable) {
        return columns_taken(n, EigStages::automatic, [=](Context& context, const Machine& machine) {
            const DeviceMatrix<double> a = context.workspace.device_matrix<double>(n, n);
            const DeviceMatrix<double> z = context.workspace.device_matrix<double>(n, n);
            Eigensolver<double>(context, eigen::plan(machine, n, true), Part::lower, a, expendable, z);
        });
    };
    EXPECT_NEAR(columns_with(Expendable::triangle) - columns_with(Expendable::square), n, 2);
}

}  // namespace
}  // namespace tandem::stages
