// A routine is one value, which is passed down unchanged. Its type, the description, owns its checks, its plan, its
// cost and its host path. It is named after its entry in signatures.toml, and has these members:
//
//   symbol                 that entry
//   parse(check, ...)      checks LAPACK's arguments, less the workspace and info, and returns the value
//   sizes()
//   plan(machine)
//   cost(plan)
//   on_host(lapack)        returns info
//
// and these where they apply:
//
//   least_workspace()      what LAPACK 3.11 demands, if the routine takes any
//   deciding_cost(plan)    that of another job, whose path this one must share
//   fingerprint()          of the matrix, which must then stay with the host if it got there before CUDA started
//   on_empty()             writes what an empty problem still returns
//   needs_host()           whether the call has an option that the device does not serve
//   ends_early()           whether a glance at the host matrix shows that the host will soon be done with it
//   imitate_device()       after the host has stood in for a GPU that has not started, makes a choice that LAPACK
//                          leaves open, such as a sign, as the GPU will
//   lapack_refuses_nan     present if under LAPACK's names a matrix with NaN is a bad argument, without xerbla
//   streaming() and plan(machine, slabs)      for a routine that can work out of core
//
// Its driver is started by run(context, routine, plan), in the family's file under device/.
#pragma once

#include <algorithm>
#include <concepts>

#include "core/generated/symbols.hpp"
#include "core/machine.hpp"
#include "drivers/common/plan.hpp"
#include "host/lapack.hpp"
#include "routines/arguments.hpp"

namespace tandem::routines {

// For routing and the log.
struct Sizes {
    static Sizes of_factorization(Index m, Index n, Index nrhs = 0) {
        return {m, n, nrhs, std::min(m, n), m == 0 || n == 0};
    }
    static Sizes of_solve(Index m, Index n, Index nrhs) {
        return {m, n, nrhs, std::min(m, n), m == 0 || n == 0 || nrhs == 0};
    }

    Index m;
    Index n;
    Index nrhs;
    Index least;      // which TANDEM_MIN_SIZE is compared with
    bool empty;       // there is nothing to compute
    Index depth = 0;  // of a product
};

// What the cost model knows of a call. Flops are counted as for a real matrix. The costs of stages add up.
struct Cost {
    // Arithmetic that the host does at this share of its rate in level 3. Some may be `kept` on the CPU either way.
    static Cost of_flops(double flops, double host_efficiency = 1, double kept = 0) {
        const double offloaded = flops * std::max(0.0, 1 - kept);
        return {.flops = flops, .device_flops = offloaded, .host_flops = offloaded / host_efficiency};
    }
    static Cost of_copies(double elements) { return {.elements_moved = elements}; }
    static Cost of_latency(double seconds) { return {.latency_seconds = seconds}; }

    // The chain of a factorization's leaves, and that of a substitution's rows.
    static Cost of_leaves(double columns, const PanelPlan& plan) {
        return of_latency(tuning::leaf_seconds * columns / static_cast<double>(plan.leaf));
    }
    static Cost of_substitution(double rows) { return of_latency(tuning::substitution_row_seconds * rows); }

    // The same arithmetic, as the products of an algorithm whose least dimension is this.
    Cost in_products(double least) const {
        Cost cost = *this;
        cost.product_flops = device_flops * (1 - tuning::unemulated_width / std::max(least, tuning::unemulated_width));
        return cost;
    }

    Cost operator+(const Cost& other) const {
        return {flops + other.flops,
                device_flops + other.device_flops,
                product_flops + other.product_flops,
                host_flops + other.host_flops,
                host_seconds + other.host_seconds,
                elements_moved + other.elements_moved,
                latency_seconds + other.latency_seconds,
                on_every_rank || other.on_every_rank};
    }

    double flops = 0;          // all of them
    double device_flops = 0;   // those that offloading moves,
    double product_flops = 0;  // of which these can be emulated,
    double host_flops = 0;     // and as many in level 3 as would take the host as long
    double host_seconds = 0;   // of work that more cores do not speed up
    double elements_moved = 0;
    double latency_seconds = 0;
    bool on_every_rank = false;  // under MPI, all ranks make such a call at about the same time
};

// Sizes as the cost formulas need them, whose products would overflow an integer.
template <std::same_as<Index>... Indices>
std::array<double, sizeof...(Indices)> as_reals(Indices... sizes) {
    return {static_cast<double>(sizes)...};
}

// Those of an m x n LU. A QR has twice as many.
inline double elimination_flops(double m, double n) {
    const double k = std::min(m, n);
    return k * k * (std::max(m, n) - k / 3);
}

// The matrix that passes through the device in slabs. Its factors cross the bus again for every later slab, and there
// each element serves `flops_per_use` flops for each column.
struct Streaming {
    Index rows;
    Index cols;
    double factorization_flops;
    double flops_per_use;
};

template <typename R>
concept Description = requires(const R routine, const Machine machine, const host::Lapack& lapack) {
    { R::symbol } -> std::convertible_to<const Symbol&>;
    { routine.sizes() } -> std::same_as<Sizes>;
    { routine.cost(routine.plan(machine)) } -> std::same_as<Cost>;
    { routine.on_host(lapack) } -> std::same_as<int>;
};

template <typename R>
concept WorksOutOfCore = requires(const R routine) {
    routine.streaming();
};

}  // namespace tandem::routines
