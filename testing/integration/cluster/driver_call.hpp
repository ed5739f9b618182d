// A call of one of ScaLAPACK's eigensolvers or of its SVD, with all its arrays, for gathering.cpp.
#pragma once

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/scalar.hpp"

namespace tandem::cluster {

inline void* library = nullptr;  // the scope of ScaLAPACK's own routines; RTLD_DEFAULT is that of Tandem's

template <typename Result = void, typename... Arguments>
Result invoke(void* scope, const std::string& name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(scope, name.c_str()))(arguments...);
}

// Every rank makes it. The members are listed down the columns.
struct Grid {
    Grid(int process_rows, std::vector<int> members) {
        invoke(library, "Cblacs_get", -1, 0, &context);
        invoke(library, "Cblacs_gridmap", &context, members.data(), process_rows, process_rows,
               static_cast<int>(members.size()) / process_rows);
        invoke(library, "Cblacs_gridinfo", context, &rows, &cols, &row, &col);
    }

    bool has_this_rank() const { return row >= 0; }

    int context = 0, rows = 0, cols = 0, row = 0, col = 0;
};

using Wide = std::complex<double>;

// A whole matrix on one rank.
struct Dense {
    Dense(int m, int n) : rows(m), cols(n), entries(static_cast<std::size_t>(m) * n) {}

    Dense(int m, int n, const auto& entry) : Dense(m, n) {
        for (int k = 0; k < m * n; ++k) entries[k] = entry(k % m, k / m);
    }

    Wide operator()(int i, int j) const { return entries[i + j * rows]; }

    Dense adjoint() const {
        return {cols, rows, [&](int i, int j) { return std::conj((*this)(j, i)); }};
    }

    Dense operator*(const Dense& other) const {
        return {rows, other.cols, [&](int i, int j) {
                    Wide sum = 0;
                    for (int k = 0; k < cols; ++k) sum += (*this)(i, k) * other(k, j);
                    return sum;
                }};
    }

    Dense operator-(const Dense& other) const {
        return {rows, cols, [&](int i, int j) { return (*this)(i, j) - other(i, j); }};
    }

    // Frobenius's, which keeps a NaN.
    double norm() const {
        double sum = 0;
        for (const Wide x : entries) sum += std::norm(x);
        return std::sqrt(sum);
    }

    int rows, cols;
    std::vector<Wide> entries;
};

enum class Routine { ev, evd, evr, evx, gvx, svd };

inline constexpr std::array all_routines{Routine::ev,  Routine::evd, Routine::evr,
                                         Routine::evx, Routine::gvx, Routine::svd};

// Where every submatrix of a call lies.
struct Placement {
    int block = 3;
    int blocks_above = 0;
    int blocks_left = 0;
    int first_process_row = 0;
    int first_process_col = 0;
    int margin = 0;  // rows below, and columns to the right
};

struct Problem {
    Routine routine = Routine::evd;
    int m = 14, n = 14;
    char job = 'V', second_job = 'V', range = 'A', uplo = 'L';
    int itype = 1;
    double low = -0.26, high = 1.1;
    int first = 2, last = 6;
    Placement placement = {};

    bool selects() const { return routine == Routine::evr || bisects(); }
    bool bisects() const { return routine == Routine::evx || routine == Routine::gvx; }
};

inline constexpr int untouched = -777;  // fills whatever a call must not read or write

template <Scalar T>
struct Distributed {
    Distributed(const Grid& on, const Problem& problem) : grid(&on) {
        const auto [block, above, left, first_row, first_col, margin] = problem.placement;
        const int size = std::max(problem.m, problem.n) + block * std::max(above, left) + margin;
        const auto share = [&, nb = block](int own, int first, int processes) {
            return on.has_this_rank() ? invoke<int>(library, "numroc_", &size, &nb, &own, &first, &processes) : 0;
        };
        ia = 1 + above * block, ja = 1 + left * block;
        local_rows = share(on.row, first_row, on.rows);
        descriptor = {1, on.context, size, size, block, block, first_row, first_col, local_rows + 2};
        data.assign(static_cast<std::size_t>(local_rows + 2) * (share(on.col, first_col, on.cols) + 1), untouched);
    }

    // Calls visit(element, i, j) for this rank's elements of the m x n submatrix.
    void for_each(int m, int n, const auto& visit) {
        const int block = descriptor[4], ld = descriptor[8];
        const auto global = [=](int local, int own, int first, int processes) {
            return (local / block * processes + (own - first + processes) % processes) * block + local % block;
        };
        for (int k = 0; k < std::ssize(data) && grid->has_this_rank(); ++k) {
            const int i = global(k % ld, grid->row, descriptor[6], grid->rows) - (ia - 1);
            const int j = global(k / ld, grid->col, descriptor[7], grid->cols) - (ja - 1);
            if (k % ld < local_rows && i >= 0 && i < m && j >= 0 && j < n) visit(data[k], i, j);
        }
    }

    void store(const Dense& whole, char part) {
        for_each(whole.rows, whole.cols, [&](T& x, int i, int j) {
            if (!lies_in(part, i, j)) return;
            if constexpr (is_complex<T>) x = static_cast<T>(whole(i, j));
            if constexpr (!is_complex<T>) x = static_cast<T>(whole(i, j).real());
        });
    }

    // On every rank. What is taken becomes untouched again.
    Dense take(int m, int n, char part = 'A') {
        Dense whole(m, n);
        for_each(m, n, [&](T& x, int i, int j) {
            if (lies_in(part, i, j)) whole.entries[i + j * m] = x, x = untouched;
        });
        if (n > 0 && m > 0)
            invoke(library, "Czgsum2d", grid->context, "All", " ", m, n, whole.entries.data(), m, -1, -1);
        return whole;
    }

    bool is_untouched() const { return std::ranges::count(data, T(untouched)) == std::ssize(data); }
    bool operator==(const Distributed&) const = default;

    static bool lies_in(char part, int i, int j) { return part == 'A' || (part == 'L' ? i >= j : i <= j); }

    const Grid* grid;
    int ia, ja, local_rows;
    std::array<int, 9> descriptor;
    std::vector<T> data;
};

template <Scalar T>
struct DriverCall {
    using R = Real<T>;

    static constexpr int plenty = 60000;  // of workspace

    DriverCall(const Grid& grid, const Problem& asked)
        : problem(asked),
          a(grid, asked),
          b(a),
          z(a),
          vt(a),
          values(asked.n + 1, untouched),
          gaps(5, untouched),
          failures(asked.n + 1, untouched),
          clusters(9, untouched) {
        a.store(matrix(), problem.routine == Routine::svd ? 'A' : problem.uplo);
        if (problem.routine == Routine::gvx) b.store(metric(), problem.uplo);
    }

    // Exact in single precision.
    static Wide random(std::uint64_t i, std::uint64_t j) {
        std::uint64_t x = (i * 1000 + j + 1) * 0x9e3779b97f4a7c15;
        x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9;
        const auto part = [=](int shift) { return static_cast<double>(x >> shift & 1023) / 1024 - 0.5; };
        return {part(50), is_complex<T> ? part(40) : 0};
    }

    Dense matrix() const {
        if (problem.routine == Routine::svd) return {problem.m, problem.n, random};
        return {problem.n, problem.n, [](int i, int j) { return random(i, j) + std::conj(random(j, i)); }};
    }

    Dense metric() const {
        return {problem.n, problem.n, [](int i, int j) {
                    return (random(i + 100, j) + std::conj(random(j + 100, i))) / 16.0 + (i == j ? 1.0 : 0.0);
                }};
    }

    std::string name() const {
        constexpr std::array stems{"ev", "evd", "evr", "evx", "gvx", "svd"};
        const char* kind = problem.routine == Routine::svd ? "ge" : is_complex<T> ? "he" : "sy";
        return std::string{'p', precision_letter<T>} + kind + stems[static_cast<int>(problem.routine)];
    }

    bool has_real_length() const { return is_complex<T> && problem.routine != Routine::svd; }
    bool has_integers() const { return problem.routine != Routine::ev && problem.routine != Routine::svd; }

    void make(void* scope) {
        static std::vector<T> work(plenty);
        static std::vector<R> reals(plenty);
        static std::vector<int> integers(plenty);
        work[0] = reals[0] = integers[0] = untouched;
        R low = static_cast<R>(problem.low), high = static_cast<R>(problem.high), abstol = 0, orfac = -1;

        std::array<void*, 39> list{};
        list.fill(std::bit_cast<void*>(std::uintptr_t{1}));  // the letters' lengths
        auto end = list.begin();
        const auto add = [&](auto*... addresses) { ((*end++ = addresses), ...); };
        const auto add_matrix = [&](Distributed<T>& x) { add(x.data.data(), &x.ia, &x.ja, x.descriptor.data()); };
        const bool is_svd = problem.routine == Routine::svd;
        if (problem.routine == Routine::gvx) add(&problem.itype);
        add(&problem.job);
        if (problem.selects()) add(&problem.range);
        is_svd ? add(&problem.second_job, &problem.m, &problem.n) : add(&problem.uplo, &problem.n);
        add_matrix(a);
        if (problem.routine == Routine::gvx) add_matrix(b);
        if (problem.selects()) add(&low, &high, &problem.first, &problem.last);
        if (problem.bisects()) add(&abstol);
        if (problem.selects()) add(&found, &vectors_found);
        add(values.data());
        if (problem.bisects()) add(&orfac);
        add_matrix(z);
        if (is_svd) add_matrix(vt);
        add(work.data(), &lengths[0]);
        if (is_complex<T>) add(reals.data());
        if (has_real_length()) add(&lengths[1]);
        if (has_integers()) add(integers.data(), &lengths[2]);
        if (problem.bisects()) add(failures.data(), clusters.data(), gaps.data());
        add(&info);
        std::apply([&](auto... arguments) { invoke(scope, name() + '_', arguments...); }, list);
        answers = {std::real(work[0]), reals[0], static_cast<R>(integers[0])};
    }

    auto outputs() const { return std::tie(a, b, z, vt, values, gaps, failures, clusters, found, vectors_found, info); }

    Problem problem;
    Distributed<T> a, b, z, vt;  // z is U too
    std::vector<R> values, gaps;
    std::vector<int> failures, clusters;
    int found = untouched, vectors_found = untouched, info = untouched;
    std::array<int, 3> lengths{plenty, plenty, plenty};
    std::array<R, 3> answers{};  // WORK(1), RWORK(1) and IWORK(1)
};

}  // namespace tandem::cluster
