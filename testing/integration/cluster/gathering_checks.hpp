// How gathering.cpp makes a call on its four ranks, and what it requires of one that is gathered or handed on.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <utility>

#include "driver_call.hpp"

namespace tandem::cluster {

using Complex = std::complex<double>;

inline constexpr std::size_t tile_bytes = 1024;  // under the script's block size

inline int rank = 0;
inline std::string subject;
inline int complaints = 0;  // to pxerbla
inline int reductions = 0;
inline bool refuses_copies = false;
inline std::size_t copied_bytes = 0;

inline void require(bool condition, const std::string& complaint) {
    if (condition) return;
    std::fprintf(stderr, "rank %d, %s: %s\n", rank, subject.c_str(), complaint.c_str());
    std::exit(EXIT_FAILURE);
}

inline void set(const char* name, const char* value) {
    require(invoke<int>(RTLD_DEFAULT, "tandem_set", name, value) == 0, std::string("cannot set ") + name);
}

// For a while, and on the chosen ranks.
struct Setting {
    Setting(const char* of, const char* value, bool here = true) : name(of) {
        if (here) set(name, value);
    }
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;
    ~Setting() { set(name, nullptr); }

    const char* name;
};

inline std::string log_path() { return "log." + std::to_string(rank); }

// Makes the call through Tandem, and returns its lines in the log.
template <Scalar T>
std::string logged(DriverCall<T>& call) {
    const Problem& p = call.problem;
    subject =
        call.name() + ' ' + std::string{p.job, p.second_job, p.range, p.uplo} + " of order " + std::to_string(p.n);
    std::remove(log_path().c_str());
    call.make(RTLD_DEFAULT);
    std::string text;
    std::getline(std::ifstream(log_path()), text, '\0');
    return text;
}

inline void require_in(const std::string& log, const std::string& words) {
    require(log.find(words) != std::string::npos, "the log lacks '" + words + "': " + log);
}

// ScaLAPACK's p?sygvx would come back to Tandem for p?syevx.
template <Scalar T>
DriverCall<T> without_tandem(DriverCall<T> call) {
    invoke<int>(RTLD_DEFAULT, "tandem_set_local", "TANDEM_OFFLOAD", "never");
    call.make(library);
    invoke<int>(RTLD_DEFAULT, "tandem_set_local", "TANDEM_OFFLOAD", nullptr);
    return call;
}

inline const Grid& square() {
    static const Grid grid(2, {0, 2, 1, 3});
    return grid;
}

// This rank's grid among those.
inline Grid own_of(const std::vector<std::vector<int>>& grids) {
    std::vector<Grid> made;
    made.reserve(grids.size());
    for (const auto& members : grids) made.emplace_back(1, members);
    return *std::ranges::find_if(made, &Grid::has_this_rank);
}

inline const Grid& alone() {
    static const Grid grid = own_of({{0}, {1}, {2}, {3}});
    return grid;
}

inline void* simulator_library() { return dlopen("libtandem_sim.so.0", RTLD_NOW | RTLD_NOLOAD); }

// Checks a gathered call by LAPACK's ratios, and against ScaLAPACK's own on one rank. With a submatrix, that one may
// fail.
template <Scalar T>
void check_results(DriverCall<T>& call) {
    const Problem& p = call.problem;
    const Grid& grid = *call.a.grid;
    Problem plain = p;
    plain.placement = {};
    const DriverCall<T> own = without_tandem(DriverCall<T>(alone(), plain));
    require(call.info == 0 && own.info == 0, "info is not 0");
    require(call.found == own.found && call.vectors_found == own.vectors_found, "M or NZ is not ScaLAPACK's");

    const int k = p.selects() ? call.found : std::min(p.m, p.n);
    const Dense a = call.matrix();
    const auto is_small = [&](const Dense& error, double scale) {
        return error.norm() <= 30 * std::max(p.m, p.n) * std::numeric_limits<Real<T>>::epsilon() / 2 * scale;
    };
    const auto diagonal = [=](const auto& entries) {
        return Dense(k, k, [&](int i, int j) { return i == j ? static_cast<double>(entries[i]) : 0.0; });
    };
    const Dense w = diagonal(call.values);
    const Dense identity = diagonal(std::vector(k, 1.0));
    require(is_small(w - diagonal(own.values), a.norm()) && call.values[k] == untouched, "the values are wrong");

    if (p.routine == Routine::svd) {
        const Dense u = call.z.take(p.m, p.job == 'V' ? k : 0);
        const Dense vt = call.vt.take(p.second_job == 'V' ? k : 0, p.n);
        const auto belong = [&](const Dense& x, const Dense& ax) {
            return is_small(x.adjoint() * x - identity, 1) && is_small(ax.adjoint() * ax - w * w, a.norm() * a.norm());
        };
        require(p.job == 'N' || belong(u, a.adjoint() * u), "U is wrong");
        require(p.second_job == 'N' || belong(vt.adjoint(), a * vt.adjoint()), "VT is wrong");
        require(p.job == 'N' || p.second_job == 'N' || is_small(a - u * w * vt, a.norm()), "U and VT do not pair");
    } else {
        const bool generalized = p.routine == Routine::gvx;
        const Dense b = generalized ? call.metric() : Dense(p.n, p.n, [](int i, int j) { return i == j ? 1.0 : 0.0; });
        if (generalized) {
            const Dense factor = call.b.take(p.n, p.n, p.uplo);
            require(is_small(b - (p.uplo == 'L' ? factor * factor.adjoint() : factor.adjoint() * factor), b.norm()),
                    "B does not hold its factor");
        }
        if (p.job == 'V') {
            const Dense z = call.z.take(p.n, k);
            const Dense residual = p.itype == 1 ? a * z - b * z * w : (p.itype == 2 ? a * b : b * a) * z - z * w;
            const Dense gram = p.itype == 3 ? z.adjoint() * a * z - w : z.adjoint() * b * z - identity;
            require(is_small(residual, a.norm()) && is_small(gram, p.itype == 3 ? a.norm() : 1), "Z is wrong");
        }
    }
    require(call.b.is_untouched() && call.z.is_untouched() && call.vt.is_untouched(), "it wrote outside a submatrix");

    const int ranks = grid.rows * grid.cols;
    require(call.failures == own.failures, "IFAIL is not ScaLAPACK's");
    for (int i = 0; i <= 2 * ranks; ++i) {
        require(call.clusters[i] == (i < 2 * ranks ? own.clusters[0] : untouched), "ICLUSTR is not as ScaLAPACK's");
        require(call.gaps[i / 2] == (i / 2 < ranks ? own.gaps[0] : untouched), "GAP is not as ScaLAPACK's");
    }
}

// Returns the log.
template <Scalar T>
std::string check_gathered(DriverCall<T> call) {
    copied_bytes = 0;
    const std::string log = logged(call);
    require_in(log, "tandem: " + call.name() + " m=");
    require_in(log, " path=gathered");
    const bool is_root = log.find(" gpu=") != std::string::npos;
    const std::size_t allowed = sizeof(T) * 2 * call.problem.m * call.problem.n + tile_bytes;
    require(is_root ? copied_bytes > tile_bytes && copied_bytes <= allowed : copied_bytes == 0,
            "it holds too many copies");
    check_results(call);
    return log;
}

enum class Signs { scalapacks, any };

// The call must end exactly as it does without Tandem. Returns the log.
template <Scalar T>
std::string check_handed_on(DriverCall<T> call, Signs signs = Signs::scalapacks) {
    complaints = 0;
    const DriverCall<T> own = without_tandem(call);
    const int own_complaints = std::exchange(complaints, 0);
    const std::string log = logged(call);
    if (signs == Signs::any) {
        const auto forgive_phase = [](T x, T y) {
            const bool same_size =
                std::abs(std::abs(x) - std::abs(y)) <= 8 * std::numeric_limits<Real<T>>::epsilon() * std::abs(y);
            return same_size && y != T(untouched) ? y : x;
        };
        std::ranges::transform(call.z.data, own.z.data, call.z.data.begin(), forgive_phase);
        std::ranges::transform(call.vt.data, own.vt.data, call.vt.data.begin(), forgive_phase);
    }
    require(call.outputs() == own.outputs(), "the outputs are not ScaLAPACK's, with info " + std::to_string(call.info));
    require(call.info != 0 || call.answers == own.answers, "the workspace's sizes are not ScaLAPACK's");
    require(complaints == own_complaints, "pxerbla was not called as often");
    return log;
}

}  // namespace tandem::cluster
