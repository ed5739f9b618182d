// Every routine in every precision as an opaque job, for tests that care only whether the answer was right.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "routines.hpp"

namespace tandem::suites {

struct Outcome {
    int info;
    Verdict right;
    bool untouched;    // the matrix that the routine overwrites still holds the input
    std::size_t bits;  // a hash of the output
};

struct Job {
    std::string name;
    std::function<Outcome(const Place&)> run;
};

// getrf, getrs, gesv, geqrf, geqrs, and syevd with and without vectors, at order n.
template <Scalar T>
std::vector<Job> jobs(Index n);

// gesdd with and without vectors, gesvd, gelsd and gelss, on square, tall and wide matrices whose longer side is n.
template <Scalar T>
std::vector<Job> svd_jobs(Index n);

// Those of jobs, and gesdd with vectors.
std::vector<Job> jobs_in_all_precisions(Index n);

// The remaining routines in double precision; and all three lists in that precision.
std::vector<Job> compound_jobs(Index n);
std::vector<Job> every_job(Index n);

// Expects the right answer from each job, and if `side` is given, from that side: "host" or "device".
void expect_right(const std::vector<Job>& list, const Place& place, const char* side = nullptr);

}  // namespace tandem::suites
