// The SVD, and least squares through it, as in routines.hpp.
#pragma once

#include <ostream>

#include "solvers.hpp"
#include "support/random.hpp"

namespace tandem::suites {

// gesvd's two letters; or without the second, gesdd's one.
struct JobLetters {
    char first;
    char second = 0;

    bool is_gesvd() const { return second != 0; }
};

std::ostream& operator<<(std::ostream& stream, JobLetters job);

// gesdd's four, and then gesvd's fifteen.
const std::vector<JobLetters>& all_job_letters();

template <Scalar T>
struct Svd {
    int info;
    std::vector<Real<T>> values;
    Dense<T> u;   // empty if it was not wanted, and taken from A under 'O'
    Dense<T> vt;  // likewise
    Dense<T> a;
};

enum class FitRoutine { gelsd, gelss };

inline constexpr std::array fit_routines{FitRoutine::gelsd, FitRoutine::gelss};

std::ostream& operator<<(std::ostream& stream, FitRoutine routine);

template <Scalar T>
struct Fit : Solution<T> {
    Dense<T> b;  // all of its max(m, n) rows, of which x has the first n
    std::vector<Real<T>> values;
    Index rank;
    Dense<T> a;
};

// The outputs start as NaN, and those that the job does not name must keep their guards.
template <Scalar T>
Svd<T> svd(JobLetters job, const Dense<T>& a, const Place& place);

// B has m rows. Any that the routine needs beyond them start as NaN.
template <Scalar T>
Fit<T> fit(FitRoutine routine, const Dense<T>& a, const Dense<T>& b, double rcond, const Place& place);

template <Scalar T>
Verdict decomposes(const Svd<T>& result, const Dense<T>& a);

// That two sets of singular values of A are equal to rounding.
template <Scalar T>
Verdict same_values(const std::vector<Real<T>>& values, const std::vector<Real<T>>& reference, const Dense<T>& a);

// The worst test ratios over some calls, which must be under 1 or within 4 times those of the host's same routine.
// A single tiny matrix says little, since a few roundings decide its ratios.
class RatiosBesideTheHost {
public:
    RatiosBesideTheHost() = default;
    RatiosBesideTheHost(const RatiosBesideTheHost&) = delete;
    RatiosBesideTheHost& operator=(const RatiosBesideTheHost&) = delete;
    ~RatiosBesideTheHost();

    // Each ratio must also pass. Under --order N, the host runs only if one is not under 1.
    void add(const char* name, const std::vector<double>& ours, const std::function<std::vector<double>()>& hosts);

private:
    std::vector<double> ours_;
    std::vector<double> hosts_;
};

// Seeded draws, by which jobs and places take turns where every combination would take too long.
class Draws {
public:
    explicit Draws(std::uint64_t seed) : random_(seed) {}

    auto from(const auto& list) { return list.at(random_.bits(count_++) % list.size()); }

private:
    Random random_;
    Index count_ = 0;
};

struct Extent {
    Index m;
    Index n;
};

std::ostream& operator<<(std::ostream& stream, Extent extent);

// As for_each_scale, with a square matrix, and a tall and a wide one on either side of where a QR comes first. Each
// unpinned place on the device's path takes one of those five in turn. Under --order N, the one place takes three.
void for_each_scale_and_shape(const std::function<void(Index m, Index n, const Place&)>& body);

template <Scalar T>
Dense<T> times(Dense<T> a, Real<T> factor) {
    for_each_element(a, [&](T& entry, Index, Index) { entry *= factor; });
    return a;
}

// op(A) X, summed in extended precision.
template <Scalar T>
Dense<T> product(Op op, const Dense<T>& a, const Dense<T>& x);

}  // namespace tandem::suites
