// Each routine's cost counts all of its flops. The counts are the leading terms of LAPACK Working Note 41.
#include <gtest/gtest.h>

#include "routines/cholesky.hpp"
#include "routines/eigen_steps.hpp"
#include "routines/lq.hpp"
#include "routines/lu.hpp"
#include "routines/pivoted_qr.hpp"
#include "routines/qr.hpp"
#include "routines/svd.hpp"
#include "routines/triangular.hpp"

namespace tandem::routines {
namespace {

constexpr Index n = 20000;
constexpr double* none = nullptr;
constexpr Pivot* no_pivots = nullptr;

template <template <Scalar> class Routine>
Cost cost(Panel panel, auto... arguments) {
    Settings settings;
    settings.panel = panel;
    Arguments check({.is_query = true});
    const auto routine = Routine<double>::parse(check, arguments...);
    return routine.cost(routine.plan({settings, precision_of<double>, {}, 1e11, 1e13}));
}

// For square matrices, over n^3.
template <template <Scalar> class Routine>
double flops(Panel panel, auto... arguments) {
    return cost<Routine>(panel, arguments...).flops / (1.0 * n * n * n);
}

TEST(Costs, CountAllFlopsWhereverThePanelsAre) {
    constexpr double lower_terms = 0.01;
    for (const Panel panel : {Panel::cpu, Panel::gpu}) {
        EXPECT_NEAR(flops<Gesv>(panel, n, n, none, n, no_pivots, none, n), 2.0 / 3 + 2, lower_terms);
        EXPECT_NEAR(flops<Getri>(panel, n, none, n, no_pivots), 4.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Posv>(panel, 'L', n, n, none, n, none, n), 1.0 / 3 + 2, lower_terms);
        EXPECT_NEAR(flops<Trtri>(panel, 'L', 'N', n, none, n), 1.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Geqrf>(panel, n, n, none, n, none), 4.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Gels>(panel, 'N', n, n, n, none, n, none, n), 4.0 / 3 + 2 + 1, lower_terms);
        EXPECT_NEAR(flops<Geqp3>(panel, n, n, none, n, no_pivots, none), 4.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Gelqf>(panel, n, n, none, n, none), 4.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Gesdd>(panel, 'N', n, n, none, n, none, none, 1, none, 1), 8.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Gesdd>(panel, 'O', n, n, none, n, none, none, 1, none, n), 8.0 / 3 + 2 * (4.0 / 3 + 2),
                    lower_terms);
        EXPECT_NEAR(flops<Heevd>(panel, 'N', 'L', n, none, n, none), 4.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Hegst>(panel, 1, 'L', n, none, n, none, n), 1, lower_terms);
        EXPECT_NEAR(flops<Hetrd>(panel, 'L', n, none, n, none, none, none), 4.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Stedc>(panel, 'V', n, none, none, none, n), 4.0 / 3 + 2, lower_terms);
        EXPECT_NEAR(flops<Orgtr>(panel, 'L', n, none, n, none), 4.0 / 3, lower_terms);
        EXPECT_NEAR(flops<Ormtr>(panel, 'L', 'L', 'N', n, n, none, n, none, none, n), 2, lower_terms);

        // potrf, sygst, the reduction, divide and conquer, and the two back-transformations
        EXPECT_NEAR(flops<Hegvd>(panel, 1, 'V', 'L', n, none, n, none, n, none),
                    1.0 / 3 + 1 + 4.0 / 3 + 4.0 / 3 + 2 + 1, lower_terms);
    }
}

// The times are those of OpenBLAS on 16 Xeon cores.
TEST(Costs, FlatterTheHostsSvdButNotByHalf) {
    const auto expect_near_below = [](const Cost& of, double measured) {
        const double seconds =
            of.host_seconds + of.host_flops / (tuning::host_core_flops * std::pow(16, tuning::host_core_scaling));
        EXPECT_LT(seconds, measured);
        EXPECT_GT(seconds, measured / 2);
    };
    constexpr Index k = 4096;
    std::int32_t* const no_rank = nullptr;
    expect_near_below(cost<Gesdd>(Panel::gpu, 'N', k, k, none, k, none, none, 1, none, 1), 6.1);
    expect_near_below(cost<Gesdd>(Panel::gpu, 'S', k, k, none, k, none, none, k, none, k), 10.6);
    expect_near_below(cost<Gelsd>(Panel::gpu, 4 * k, k / 2, 1, none, 4 * k, none, 4 * k, none, -1.0, no_rank), 3.1);
}

}  // namespace
}  // namespace tandem::routines
