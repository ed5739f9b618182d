// The functions of numpy.linalg, each over the LAPACK routine that NumPy's own loop calls. Each has these members:
//
//   read(operands)     returns one problem
//   describe()         that routine's description, for routing. Where it looks at data, or chooses the host's signs,
//                      it has NumPy's own arrays.
//   on_device(stage)   returns info
//   fail()             leaves what NumPy does after a positive info
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "interfaces/python/gufunc.hpp"
#include "interfaces/python/stage.hpp"
#include "routines/cholesky.hpp"
#include "routines/eigen.hpp"
#include "routines/lu.hpp"
#include "routines/nonsymmetric.hpp"
#include "routines/qr.hpp"
#include "routines/svd.hpp"

namespace tandem::numpy {

template <Scalar T>
void fill_with_nan(T* first, Index count = 1) {
    std::fill_n(reinterpret_cast<Real<T>*>(first), count * (is_complex<T> ? 2 : 1),
                std::numeric_limits<Real<T>>::quiet_NaN());
}

template <Scalar T>
void fill_with_nan(Operand<T> a) {
    const HostMatrix<T> stored = a.storage();
    for (Index j = 0; j < stored.cols; ++j) fill_with_nan(stored.column(j).data, stored.rows);
}

enum class Rhs { matrix, vector, identity };

template <Scalar T, Rhs rhs>
struct Solve {
    Operand<T> a, b, x;

    static Solve read(Operands& next) {
        const Index n = next.dimension(0);
        const Operand<T> a = next.matrix<T>(n, n);
        if (rhs == Rhs::identity) return {a, {}, next.matrix<T>(n, n)};
        if (rhs == Rhs::vector) return {a, next.column<T>(n), next.column<T>(n)};
        return {a, next.matrix<T>(n, next.dimension(1)), next.matrix<T>(n, next.dimension(1))};
    }

    routines::Gesv<T> describe() const { return {{a, nullptr, x}}; }

    int on_device(Stage<T>& stage) const {
        std::vector<Pivot> pivots(a.rows);
        const routines::Gesv<T> gesv{{stage.copy_of(a), pivots.data(), stage.matrix(x.rows, x.cols)}};
        rhs == Rhs::identity ? stage.set_diagonal_matrix(1, gesv.b) : stage.upload(b, gesv.b);
        const int info = stage.run(gesv);
        if (info == 0) stage.download(gesv.b, x);
        return info;
    }

    void fail() const { fill_with_nan(x); }
};

// det has only `value`. For slogdet that is the sign.
template <Scalar T, bool as_logarithm>
struct Determinant {
    using R = Real<T>;

    Operand<T> a;
    T* value;
    R* logarithm;

    static Determinant read(Operands& next) {
        const Index n = next.dimension(0);
        return {next.matrix<T>(n, n), next.scalar<T>(), as_logarithm ? next.scalar<R>() : nullptr};
    }

    routines::Getrf<T> describe() const { return {{a, nullptr}}; }

    int on_device(Stage<T>& stage) const {
        const Index n = a.rows;
        std::vector<Pivot> pivots(n);
        std::vector<T> diagonal(n);
        const routines::Getrf<T> getrf{{stage.copy_of(a), pivots.data()}};
        const bool is_singular = stage.run(getrf) != 0;
        stage.download(as_operand(as_row(getrf.a.on_device().diagonal())), {diagonal.data(), 1, n});
        if (!std::ranges::all_of(diagonal, [](T entry) { return std::isfinite(std::abs(entry)); }))
            stage.prefer_host("not-finite");

        stage.flags = flags_raised_by([&] {
            if (is_singular) return deliver(0, -std::numeric_limits<R>::infinity());
            T sign = 1;
            R sum = 0;
            for (Index i = 0; i < n; ++i) {
                const R size = std::abs(diagonal[i]);
                sign *= diagonal[i] / (pivots[i] == i + 1 ? size : -size);
                sum += std::log(size);
            }
            deliver(sign, sum);
        });
        return 0;
    }

    void deliver(T sign, R log_of_size) const {
        *value = as_logarithm ? sign : sign * std::exp(log_of_size);
        if (as_logarithm) *logarithm = log_of_size;
    }

    void fail() const { fill_with_nan(value); }
};

template <Scalar T, Part triangle>
struct Cholesky {
    Operand<T> a, factor;

    static Cholesky read(Operands& next) {
        const Index n = next.dimension(0);
        return {next.matrix<T>(n, n), next.matrix<T>(n, n)};
    }

    routines::Potrf<T> describe() const { return {{triangle, a}}; }

    int on_device(Stage<T>& stage) const {
        const routines::Potrf<T> potrf{{triangle, stage.copy_of(a, triangle)}};
        if (const int info = stage.run(potrf)) return info;
        const Range head{0, a.rows - 1}, tail{1, a.rows};
        stage.set_diagonal_matrix(0, triangle == Part::lower ? potrf.a(head, tail) : potrf.a(tail, head),
                                  mirrored(triangle));
        stage.download(potrf.a, factor);
        return 0;
    }

    void fail() const { fill_with_nan(factor); }
};

// numpy.linalg.qr passes a copy of A, and expects the reflectors in its place.
template <Scalar T>
struct Reflectors {
    Operand<T> a;
    T* tau;

    static Reflectors read(Operands& next) {
        const Index m = next.dimension(0), n = next.dimension(1);
        return {next.matrix<T>(m, n), next.vector<T>(std::min(m, n))};
    }

    routines::Geqrf<T> describe() const { return {a, tau}; }

    int on_device(Stage<T>& stage) const {
        const routines::Geqrf<T> geqrf{stage.copy_of(a), tau};
        stage.run(geqrf);
        stage.download(geqrf.a, a);
        return 0;
    }

    void fail() const { fill_with_nan(tau, std::min(a.rows, a.cols)); }
};

template <Scalar T, bool square>
struct FormQ {
    Operand<T> reflectors;
    const T* tau;
    Operand<T> q;

    static FormQ read(Operands& next) {
        const Index m = next.dimension(0), n = next.dimension(1), k = std::min(m, n);
        return {next.matrix<T>(m, n)({0, m}, {0, k}), next.vector<T>(k), next.matrix<T>(m, square ? m : k)};
    }

    routines::Orgqr<T> describe() const { return {reflectors.cols, q, tau}; }

    int on_device(Stage<T>& stage) const {
        const routines::Orgqr<T> orgqr{reflectors.cols, stage.matrix(q.rows, q.cols), tau};
        stage.upload(reflectors, orgqr.a);
        stage.run(orgqr);
        stage.download(orgqr.a, q);
        return 0;
    }

    void fail() const { fill_with_nan(q); }
};

// Those two in one visit to the device. R is zero beforehand, and Q has no columns if it is not wanted.
template <Scalar T>
struct WholeQr {
    struct BothSteps : routines::Geqrf<T> {
        routines::Cost cost(const qr::Plan& plan) const {
            return routines::Geqrf<T>::cost(plan) + (orgqr.a.cols > 0 ? orgqr.cost({}) : routines::Cost{});
        }

        routines::Orgqr<T> orgqr;
    };

    Operand<T> a, r, q;

    static WholeQr read(Operands& next) {
        const Index m = next.dimension(0), n = next.dimension(1);
        return {next.matrix<T>(m, n), next.matrix<T>(next.dimension(2), n),
                next.dimension(3) > 0 ? next.matrix<T>(m, next.dimension(3)) : Operand<T>{}};
    }

    Index reflectors() const { return std::min(a.rows, a.cols); }
    BothSteps describe() const { return {{a, nullptr}, {reflectors(), q, nullptr}}; }

    int on_device(Stage<T>& stage) const {
        std::vector<T> tau(reflectors());
        const Operand<T> factors = stage.matrix(a.rows, std::max(a.cols, q.cols));
        const auto columns = [&](Index count) { return factors({0, a.rows}, {0, count}); };
        stage.upload(a, factors);
        stage.run(routines::Geqrf<T>{columns(a.cols), tau.data()});
        stage.download(factors, r({0, reflectors()}, {0, r.cols}), Part::upper);
        if (q.cols == 0) return 0;
        stage.run(routines::Orgqr<T>{reflectors(), columns(q.cols), tau.data()});
        stage.download(factors, q);
        return 0;
    }

    void fail() const { fill_with_nan(r); }
};

template <Scalar T, Part triangle, bool with_vectors>
struct Eigh {
    Operand<T> a;
    Real<T>* values;
    Operand<T> vectors;

    static Eigh read(Operands& next) {
        const Index n = next.dimension(0);
        return {next.matrix<T>(n, n), next.vector<Real<T>>(n), with_vectors ? next.matrix<T>(n, n) : Operand<T>{}};
    }

    routines::Heevd<T> describe() const {
        routines::Heevd<T> heevd;
        heevd.vectors = with_vectors;
        heevd.triangle = triangle;
        heevd.a = with_vectors ? vectors : a;
        heevd.values = values;
        heevd.indices = {0, a.rows};
        return heevd;
    }

    int on_device(Stage<T>& stage) const {
        routines::Heevd<T> heevd = describe();
        heevd.a = stage.copy_of(a, triangle);
        const int info = stage.run(heevd);
        if (info == 0) stage.download(heevd.a, vectors);
        return info;
    }

    void fail() const {
        fill_with_nan(values, a.rows);
        fill_with_nan(vectors);
    }
};

// The outputs are complex even for a real matrix. LAPACK's real vectors then arrive in the first half of each of the
// output's rows or columns, and are spread out from its end.
template <Scalar T, bool with_vectors>
struct Eig {
    using Complex = std::complex<Real<T>>;

    Operand<T> a;
    Complex* values;
    Operand<Complex> vectors;

    static Eig read(Operands& next) {
        const Index n = next.dimension(0);
        return {next.matrix<T>(n, n), next.vector<Complex>(n),
                with_vectors ? next.matrix<Complex>(n, n) : Operand<Complex>{}};
    }

    Operand<T> packed_vectors() const {
        return {reinterpret_cast<T*>(vectors.data), vectors.rows, vectors.cols, vectors.ld * (is_complex<T> ? 1 : 2),
                vectors.layout};
    }

    routines::Geev<T> describe() const { return {{{.a = a, .values = {}, .left = {}, .right = packed_vectors()}}}; }

    int on_device(Stage<T>& stage) const {
        const Index n = a.rows;
        routines::Geev<T> geev = describe();
        std::vector<T> parts(geev.values.size() * n);
        for (Index k = 0; k < std::ssize(geev.values); ++k) geev.values[k] = &parts[k * n];
        geev.right = stage.matrix(vectors.rows, vectors.cols);
        geev.a = stage.copy_of(a);
        if (const int info = stage.run(geev)) return info;
        stage.download(geev.right, packed_vectors());
        if constexpr (is_complex<T>) {
            std::ranges::copy(parts, values);
        } else {
            for (Index i = 0; i < n; ++i) values[i] = {parts[i], parts[n + i]};
            if (with_vectors) spread_vectors();
        }
        return 0;
    }

    // A conjugate pair's two columns are the real and the imaginary part of its first vector.
    void spread_vectors() const {
        const Operand<T> packed = packed_vectors();
        const auto at = [](auto matrix, Index i, Index j) -> auto& { return *matrix({i, i + 1}, {j, j + 1}).data; };
        const auto spread = [&](Index i, Index j) {
            if (values[j].imag() == 0) {
                at(vectors, i, j) = Complex(at(packed, i, j));
            } else if (values[j].imag() < 0) {
                const Complex entry(at(packed, i, j - 1), at(packed, i, j));
                at(vectors, i, j - 1) = entry;
                at(vectors, i, j) = std::conj(entry);
            }
        };
        for (Index line = 0; line < a.rows; ++line) {
            for (Index k = a.rows - 1; k >= 0; --k) vectors.row_major() ? spread(line, k) : spread(k, line);
        }
    }

    void fail() const {
        fill_with_nan(values, a.rows);
        fill_with_nan(vectors);
    }
};

template <Scalar T, SvdJob job>
struct Svd {
    Operand<T> a, u;
    Real<T>* values;
    Operand<T> vt;

    static Svd read(Operands& next) {
        const Index m = next.dimension(0), n = next.dimension(1), k = std::min(m, n);
        const Operand<T> a = next.matrix<T>(m, n);
        if (job == SvdJob::none) return {a, {}, next.vector<Real<T>>(k), {}};
        return {a, next.matrix<T>(m, job == SvdJob::all ? m : k), next.vector<Real<T>>(k),
                next.matrix<T>(job == SvdJob::all ? n : k, n)};
    }

    routines::Gesdd<T> describe() const {
        return {{{.left_job = job, .right_job = job, .a = a, .values = values, .u = u, .vt = vt}}};
    }

    int on_device(Stage<T>& stage) const {
        routines::Gesdd<T> gesdd = describe();
        gesdd.u = stage.matrix(u.rows, u.cols);
        gesdd.vt = stage.matrix(vt.rows, vt.cols);
        stage.will_read(a);  // gesdd spoils only its own copy, which it transposes on the way if that saves memory
        if (const int info = stage.run(gesdd)) return info;
        stage.download(gesdd.u, u);
        stage.download(gesdd.vt, vt);
        return 0;
    }

    void fail() const {
        fill_with_nan(u);
        fill_with_nan(values, std::min(a.rows, a.cols));
        fill_with_nan(vt);
    }
};

template <Scalar T>
struct Lstsq {
    using R = Real<T>;

    Operand<T> a, b;
    const R* rcond;
    Operand<T> x;
    R* residuals;  // the squares of their norms
    std::int32_t* rank;
    R* values;

    static Lstsq read(Operands& next) {
        const Index m = next.dimension(0), n = next.dimension(1), nrhs = next.dimension(2);
        return {next.matrix<T>(m, n),          next.matrix<T>(m, nrhs), next.scalar<R>(),
                next.matrix<T>(n, nrhs),       next.vector<R>(nrhs),    next.scalar<std::int32_t>(),
                next.vector<R>(std::min(m, n))};
    }

    routines::Gelsd<T> describe() const { return {{.a = a, .b = b, .values = values, .rcond = *rcond, .rank = rank}}; }

    int on_device(Stage<T>& stage) const {
        if (std::isnan(*rcond)) stage.prefer_host("not-finite");
        routines::Gelsd<T> gelsd = describe();
        stage.will_read(a);  // gelsd spoils only its own copy
        gelsd.b = stage.matrix(std::max(a.rows, a.cols), b.cols);
        stage.upload(b, gelsd.b);
        if (const int info = stage.run(gelsd)) return info;
        *rank == a.cols ? sum_squares(stage, gelsd.b({a.cols, a.rows}, {0, b.cols})) : fill_with_nan(residuals, b.cols);
        stage.download(gelsd.b, x);
        return 0;
    }

    // Of the rows below X.
    void sum_squares(Stage<T>& stage, Operand<T> rest) const {
        std::vector<T> copy(rest.rows * rest.cols);
        stage.download(rest, {copy.data(), rest.rows, rest.cols, rest.rows});
        for (Index j = 0; j < rest.cols; ++j) {
            residuals[j] = 0;
            for (Index i = 0; i < rest.rows; ++i) residuals[j] += std::norm(copy[i + j * rest.rows]);
        }
    }

    void fail() const {
        fill_with_nan(x);
        fill_with_nan(residuals, b.cols);
        *rank = -1;
        fill_with_nan(values, std::min(a.rows, a.cols));
    }
};

}  // namespace tandem::numpy
