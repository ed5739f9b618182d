// The nonsymmetric eigenproblem and its steps, as in routines.hpp.
#pragma once

#include <cctype>

#include "calls.hpp"
#include "support/nonsymmetric.hpp"

namespace tandem::suites {

template <Scalar T>
Dense<T> guards(Index rows, Index cols) {
    Dense<T> a(rows, cols);
    a.fill(guard_value);
    return a;
}

// Odd orders take their letters in lower case, which is accepted too.
inline char spelt(char letter, Index n) { return n % 2 == 0 ? letter : static_cast<char>(std::tolower(letter)); }

// A matrix of vectors. One that is not wanted must keep its guards, and comes back empty.
template <Scalar T>
class VectorsOperand : public Operand<T> {
public:
    VectorsOperand(bool wanted, const Dense<T>& start, const Place& place)
        : Operand<T>(wanted ? start : guards<T>(1, start.cols()), place), wanted_(wanted), n_(start.cols()) {}
    VectorsOperand(bool wanted, Index n, const Place& place)
        : VectorsOperand(wanted, guards<T>(wanted ? n : 1, n), place) {}

    Dense<T> take_if_wanted() {
        if (wanted_) return this->take();
        this->expect_still(guards<T>(1, n_));
        return {};
    }

private:
    bool wanted_;
    Index n_;
};

template <Scalar T>
class SpectrumArray {
public:
    SpectrumArray(Index n, const Place& place) : n_(n), array_(Spectrum<T>::arrays * n, place) {}

    int pass(const auto& call) { return Spectrum<T>::pass(array_.data(), n_, call); }
    Spectrum<T> take() { return {array_.take()}; }

private:
    Index n_;
    Array<T> array_;
};

struct Sides {
    bool left;
    bool right;
};

inline constexpr Sides no_vectors{false, false};
inline constexpr Sides left_vectors{true, false};
inline constexpr Sides right_vectors{false, true};
inline constexpr Sides both_sides{true, true};

template <Scalar T>
struct Eigensystem {
    int info = 0;
    Dense<T> a;
    Spectrum<T> spectrum;
    Dense<T> left;
    Dense<T> right;
    Balancing<T> balancing = {};  // this and the rest are geevx's
    Real<T> norm = 0;
    std::vector<Real<T>> rconde = {};
    std::vector<Real<T>> rcondv = {};
};

// geevx, if it has its two letters.
template <Scalar T>
Eigensystem<T> geev(Sides sides, const Dense<T>& a, const Place& place, char balanc = 0, char sense = 'N') {
    const Index n = a.rows();
    const char jobvl = spelt(sides.left ? 'V' : 'N', n);
    const char jobvr = spelt(sides.right ? 'V' : 'N', n);
    Operand<T> matrix(a, place);
    SpectrumArray<T> spectrum(n, place);
    VectorsOperand<T> left(sides.left, n, place);
    VectorsOperand<T> right(sides.right, n, place);
    Array<Real<T>> scale(n, place);
    Array<Real<T>> rconde(n, place);
    Array<Real<T>> rcondv(n, place);
    std::int32_t ilo = -1;
    std::int32_t ihi = -1;
    Real<T> norm = -1;
    const int info = spectrum.pass([&](auto... w) {
        if (balanc == 0) {
            return call(place, n == 0, api::geev<T>, api::geev_gpu<T>, jobvl, jobvr, n, matrix.data(), matrix.ld(),
                        w..., left.data(), left.ld(), right.data(), right.ld());
        }
        return call(place, n == 0, api::geevx<T>, api::geevx_gpu<T>, spelt(balanc, n), jobvl, jobvr, spelt(sense, n), n,
                    matrix.data(), matrix.ld(), w..., left.data(), left.ld(), right.data(), right.ld(), &ilo, &ihi,
                    scale.data(), &norm, rconde.data(), rcondv.data());
    });
    return {
        info, matrix.take(), spectrum.take(), left.take_if_wanted(), right.take_if_wanted(), {ilo, ihi, scale.take()},
        norm, rconde.take(), rcondv.take()};
}

// The traces, and the residuals on each side that has vectors.
template <Scalar T>
std::vector<double> ratios_of(const Eigensystem<T>& x, const Dense<T>& a) {
    const auto residual = [&](Side side, const Dense<T>& vectors) {
        return vectors.cols() > 0 ? eigenvector_ratio(side, a, x.spectrum, vectors) : 0;
    };
    return {trace_ratio(a, x.spectrum), residual(Side::left, x.left), residual(Side::right, x.right)};
}

template <Scalar T>
Verdict is_normalized(const Eigensystem<T>& x, Normalization kind = Normalization::geev) {
    const auto error = [&](const Dense<T>& vectors) {
        return vectors.cols() > 0 ? normalization_ratio(kind, x.spectrum, vectors) : 0;
    };
    return below_limit("normalization", std::max(error(x.left), error(x.right)));
}

template <Scalar T>
Verdict diagonalizes(const Eigensystem<T>& x, const Dense<T>& a, Normalization kind = Normalization::geev) {
    if (x.info != 0) return returned(x.info, 0);
    const Verdict residuals = below_limit("residual", std::ranges::max(ratios_of(x, a)));
    return residuals ? is_normalized(x, kind) : residuals;
}

template <Scalar T>
struct Schur {
    int info;
    Dense<T> t;
    Spectrum<T> spectrum;
    Dense<T> z;
    std::int32_t sdim = 0;
    Real<T> rconde = 0;
    Real<T> rcondv = 0;
};

// A choice of eigenvalues, and the same as gees's `select`.
using Choice = bool (*)(std::complex<double>);

template <Scalar T>
using Select = std::conditional_t<is_complex<T>, std::int32_t (*)(const T*), std::int32_t (*)(const T*, const T*)>;

template <Scalar T, Choice choice>
inline constexpr Select<T> selecting =
    [](const auto*... parts) -> std::int32_t { return choice(std::complex<double>(*parts...)) ? 1 : 0; };

inline bool is_stable(std::complex<double> value) { return value.real() < 0; }

// geesx, if it has a `sense`.
template <Scalar T>
Schur<T> gees(bool vectors, const Dense<T>& a, const Place& place, Select<T> select = nullptr, char sense = 0) {
    const Index n = a.rows();
    const char jobvs = spelt(vectors ? 'V' : 'N', n);
    const char sort = spelt(select != nullptr ? 'S' : 'N', n);
    Operand<T> matrix(a, place);
    SpectrumArray<T> spectrum(n, place);
    VectorsOperand<T> z(vectors, n, place);
    std::int32_t sdim = -1;
    Real<T> rconde = -1;
    Real<T> rcondv = -1;
    const int info = spectrum.pass([&](auto... w) {
        if (sense == 0) {
            return call(place, n == 0, api::gees<T>, api::gees_gpu<T>, jobvs, sort, select, n, matrix.data(),
                        matrix.ld(), &sdim, w..., z.data(), z.ld());
        }
        return call(place, n == 0, api::geesx<T>, api::geesx_gpu<T>, jobvs, sort, select, spelt(sense, n), n,
                    matrix.data(), matrix.ld(), &sdim, w..., z.data(), z.ld(), &rconde, &rcondv);
    });
    return {info, matrix.take(), spectrum.take(), z.take_if_wanted(), sdim, rconde, rcondv};
}

template <Scalar T>
std::vector<double> ratios_of(const Schur<T>& x, const Dense<T>& a) {
    const FactorRatios ratios = similarity_ratios(a, x.z, x.t);
    return {trace_ratio(a, x.spectrum), ratios.residual, ratios.orthogonality};
}

template <Scalar T>
Verdict triangularizes(const Schur<T>& x, const Dense<T>& a) {
    if (x.info != 0) return returned(x.info, 0);
    if (!is_schur_form(x.t, x.spectrum)) return ::testing::AssertionFailure() << "T is not these values' Schur form";
    return below_limit("Schur form", std::ranges::max(ratios_of(x, a)));
}

// A pair is chosen if either half is.
template <Scalar T>
Verdict is_sorted_by(Choice choice, const Schur<T>& x) {
    for (Index i = 0; i < x.spectrum.size(); ++i) {
        if ((choice(x.spectrum[i]) || choice(x.spectrum[x.spectrum.partner(i)])) != (i < x.sdim))
            return ::testing::AssertionFailure() << "value " << i << " is " << x.spectrum[i] << ", and sdim " << x.sdim;
    }
    return ::testing::AssertionSuccess();
}

template <Scalar T>
struct Balanced : Balancing<T> {
    int info;
    Dense<T> b;
};

template <Scalar T>
Balanced<T> gebal(char job, const Dense<T>& a, const Place& place) {
    const Index n = a.rows();
    Operand<T> matrix(a, place);
    Array<Real<T>> scale(n, place);
    std::int32_t ilo = -1;
    std::int32_t ihi = -1;
    const int info = call(place, n == 0, api::gebal<T>, api::gebal_gpu<T>, spelt(job, n), n, matrix.data(), matrix.ld(),
                          &ilo, &ihi, scale.data());
    return {{ilo, ihi, scale.take()}, info, matrix.take()};
}

template <Scalar T>
Verdict balances(const Balanced<T>& x, const Dense<T>& a) {
    if (x.info != 0) return returned(x.info, 0);
    if (same_bits(x.b, balanced(a, x))) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "B is not what scale describes, with rows " << x.ilo << " to " << x.ihi;
}

// In the remaining steps `active` stands for ilo and ihi.
template <Scalar T>
Qr<T> gehrd(const Dense<T>& a, Range active, const Place& place) {
    const Index n = a.rows();
    Operand<T> matrix(a, place);
    Array<T> tau(std::max<Index>(n - 1, 0), place);
    const int info = call(place, n == 0, api::gehrd<T>, api::gehrd_gpu<T>, n, active.begin + 1, active.end,
                          matrix.data(), matrix.ld(), tau.data());
    return {info, matrix.take(), tau.take()};
}

template <Scalar T>
Solution<T> orghr(const Qr<T>& reduction, Range active, const Place& place) {
    const Index n = reduction.factors.rows();
    Operand<T> matrix(reduction.factors, place);
    Array<T> tau(reduction.tau, place);
    const int info = call(place, n == 0, api::orghr<T>, api::orghr_gpu<T>, n, active.begin + 1, active.end,
                          matrix.data(), matrix.ld(), tau.data());
    tau.expect_still(reduction.tau);
    return {info, matrix.take()};
}

// Z starts as `q`, which only compz = 'V' reads.
template <Scalar T>
Schur<T> hseqr(char job, char compz, const Dense<T>& h, Range active, const Dense<T>& q, const Place& place) {
    const Index n = h.rows();
    Operand<T> matrix(h, place);
    SpectrumArray<T> spectrum(n, place);
    VectorsOperand<T> z(compz != 'N', q, place);
    const int info = spectrum.pass([&](auto... w) {
        return call(place, n == 0, api::hseqr<T>, api::hseqr_gpu<T>, spelt(job, n), spelt(compz, n), n,
                    active.begin + 1, active.end, matrix.data(), matrix.ld(), w..., z.data(), z.ld());
    });
    return {info, matrix.take(), spectrum.take(), z.take_if_wanted()};
}

// The vectors start as Z, which only howmny = 'B' reads.
template <Scalar T>
Eigensystem<T> trevc(Sides sides, char howmny, const Schur<T>& schur, const Place& place) {
    const Index n = schur.t.rows();
    const char side = !sides.left ? 'R' : sides.right ? 'B' : 'L';
    Operand<T> t(schur.t, place);
    VectorsOperand<T> left(sides.left, schur.z, place);
    VectorsOperand<T> right(sides.right, schur.z, place);
    std::int32_t m = -1;
    const int info = call(place, n == 0, api::trevc<T>, api::trevc_gpu<T>, spelt(side, n), spelt(howmny, n), nullptr, n,
                          t.data(), t.ld(), left.data(), left.ld(), right.data(), right.ld(), n, &m);
    if (info == 0 && m != n) ADD_FAILURE() << "m is " << m;
    t.expect_still(schur.t);
    return {info, schur.t, schur.spectrum, left.take_if_wanted(), right.take_if_wanted()};
}

// A quarter of the eigenvalues can be isolated at each end, behind a permutation. Lines differ in scale by up to 2^12.
template <Scalar T>
Dense<T> reducible_and_unbalanced(Index n) {
    const auto ordered = generate<T>(n, n);
    const auto original = [n](Index i) { return i % 2 == 0 ? n - 1 - i / 2 : i / 2; };
    Dense<T> a(n, n);
    for_each_element(a, [&](T& entry, Index row, Index column) {
        const Index i = original(row);
        const Index j = original(column);
        const bool is_zero = i > j && (j < n / 4 || i >= n - n / 4);
        entry = is_zero ? T(0) : ordered(i, j) * std::ldexp(Real<T>{1}, static_cast<int>(3 * (i % 5 - j % 5)));
    });
    return a;
}

// As for_each_scale, where at each order one of the places on the device's path has its turn.
inline void for_each_order(const std::function<void(Index n, const Place&)>& body) {
    constexpr std::array turns{pageable, on_device, pageable_rows, all_on_device, pinned_rows};
    const ::testing::TestInfo& test = *::testing::UnitTest::GetInstance()->current_test_info();
    const std::size_t turn = std::string_view(test.name()).size() + std::string_view(test.test_suite_name()).back();
    for_each_scale([&](Index n, const Place& place) {
        if (requested_order || std::string_view(place.name) == turns.at((turn + n) % turns.size()).name) body(n, place);
    });
}

}  // namespace tandem::suites
