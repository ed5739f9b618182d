#pragma once

#include "decompositions.hpp"
#include "nonsymmetric.hpp"

namespace tandem::suites {

// Solves, and holds the worst backward errors beside the host's.
template <Scalar T>
class Judge {
public:
    Eigensystem<T> vectors(Sides sides, const Dense<T>& a, const Place& place, char balanc = 0) {
        Eigensystem<T> x = geev(sides, a, place, balanc);
        EXPECT_TRUE(returned(x.info, 0));
        EXPECT_TRUE(is_normalized(x));
        of_vectors_.add("geev", ratios_of(x, a), [&] { return ratios_of(geev(sides, a, host_path, balanc), a); });
        return x;
    }

    Schur<T> schur_form(const Dense<T>& a, const Place& place, Select<T> select = nullptr) {
        Schur<T> x = gees(true, a, place, select);
        EXPECT_TRUE(returned(x.info, 0));
        EXPECT_TRUE(is_schur_form(x.t, x.spectrum));
        EXPECT_TRUE(select != nullptr ? is_sorted_by(is_stable, x) : Verdict(x.sdim == 0));
        of_forms_.add("gees", ratios_of(x, a), [&] { return ratios_of(gees(true, a, host_path, select), a); });
        return x;
    }

    Eigensystem<T> both(const Dense<T>& a, const Place& place) {
        schur_form(a, place);
        return vectors(both_sides, a, place);
    }

private:
    RatiosBesideTheHost of_vectors_;
    RatiosBesideTheHost of_forms_;
};

}  // namespace tandem::suites
