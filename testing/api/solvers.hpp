// The rest of the routines, as in routines.hpp. Calls on a triangle also check that the other one is unchanged.
#pragma once

#include "routines.hpp"
#include "support/identities.hpp"

namespace tandem::suites {

inline constexpr std::array triangles{Part::lower, Part::upper};

template <Scalar T>
struct Solved : Solution<T> {
    Dense<T> factors;
};

// Without a range, the routine is one that selects nothing.
struct Request {
    char jobz = 'V';
    char range = 0;
    Index il = 0;
    Index iu = 0;
    double vl = 0;
    double vu = 0;
    bool twin = false;  // syev, syevx or sygv instead of syevd, syevr or sygvd
    double abstol = 0;
};

template <Scalar T>
struct Eigenpairs {
    int info;
    std::vector<Real<T>> values;  // those that were found
    Dense<T> z;
    Dense<T> a;
    Dense<T> factor;
    std::vector<std::int32_t> indices;  // isuppz or ifail, with -1 where nothing was written
};

template <Scalar T>
Solution<T> getri(const Lu<T>& lu, const Place& place);
template <Scalar T>
Solution<T> potrf(Part triangle, const Dense<T>& a, const Place& place);
template <Scalar T>
Solution<T> potri(Part triangle, const Dense<T>& a, const Place& place);
template <Scalar T>
Solution<T> potrs(Part triangle, const Dense<T>& a, const Dense<T>& b, const Place& place);
template <Scalar T>
Solved<T> posv(Part triangle, const Dense<T>& a, const Dense<T>& b, const Place& place);
template <Scalar T>
Solution<T> trtri(Part triangle, Diagonal diagonal, const Dense<T>& a, const Place& place);

template <Scalar T>
Solution<T> trtrs(Part triangle, Op op, Diagonal diagonal, const Dense<T>& a, const Dense<T>& b, const Place& place);

template <Scalar T>
Solution<T> orgqr(const Qr<T>& qr, const Place& place);
template <Scalar T>
Solution<T> ormqr(Side side, Op op, const Qr<T>& qr, const Dense<T>& c, const Place& place);
template <Scalar T>
Solved<T> gels(Op op, const Dense<T>& a, const Dense<T>& b, const Place& place);
template <Scalar T>
Eigenpairs<T> eigenpairs(const Pencil<T>& pencil, const Request& request, const Place& place);

// Positive definite and well conditioned.
template <Scalar T>
Dense<T> definite(Index n, std::uint64_t seed = 1) {
    return generate<T>(n, n, {.kind = "poev_arith", .seed = seed, .cond = 10, .hermitian = true});
}

// With NaN in the other triangle and, if complex, an imaginary part on the diagonal. No routine may see either.
template <Scalar T>
Dense<T> only(Part triangle, Dense<T> a) {
    for_each_element(a, [&](T& entry, Index i, Index j) {
        if (triangle == Part::lower ? i < j : i > j) entry = Limits<T>::quiet_NaN();
        if (is_complex<T> && i == j) entry += turn<T>();
    });
    return a;
}

// That info is 0, and that the ratio passes.
Verdict succeeds(int info, const char* name, double ratio);

template <Scalar T>
Verdict diagonalizes(const Eigenpairs<T>& pairs, const Pencil<T>& pencil) {
    const FactorRatios ratios = eigenpair_ratios(pencil, pairs.z, pairs.values);
    const Verdict residual = succeeds(pairs.info, "residual", ratios.residual);
    return residual ? below_limit("orthogonality", ratios.orthogonality) : residual;
}

}  // namespace tandem::suites
