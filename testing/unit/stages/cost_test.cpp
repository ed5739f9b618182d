// Each routine's cost counts all of its flops. The counts are the leading terms of LAPACK Working Note 41.
#include <gtest/gtest.h>

#include "routines/cholesky.hpp"
#include "routines/eigen.hpp"
#include "routines/lu.hpp"
#include "routines/qr.hpp"
#include "routines/triangular.hpp"

namespace tandem::routines {
namespace {

constexpr Index n = 20000;
constexpr double* none = nullptr;
constexpr Pivot* no_pivots = nullptr;

// For square matrices, over n^3.
template <template <Scalar> class Routine>
double flops(Panel panel, auto... arguments) {
    Settings settings;
    settings.panel = panel;
    Arguments check({.is_query = true});
    const auto routine = Routine<double>::parse(check, arguments...);
    return routine.cost(routine.plan({settings, precision_of<double>, {}, 1e11, 1e13})).flops / (1.0 * n * n * n);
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
        EXPECT_NEAR(flops<Heevd>(panel, 'N', 'L', n, none, n, none), 4.0 / 3, lower_terms);

        // potrf, sygst, the reduction, divide and conquer, and the two back-transformations
        EXPECT_NEAR(flops<Hegvd>(panel, 1, 'V', 'L', n, none, n, none, n, none),
                    1.0 / 3 + 1 + 4.0 / 3 + 4.0 / 3 + 2 + 1, lower_terms);
    }
}

}  // namespace
}  // namespace tandem::routines
