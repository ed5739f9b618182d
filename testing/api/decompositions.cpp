#include "decompositions.hpp"

#include <cctype>

#include "calls.hpp"
#include "support/graded.hpp"

namespace tandem::suites {
namespace {

constexpr double allowed_ratio_factor = 4;

template <Scalar T>
Dense<T> filled(Index rows, Index cols, Real<T> value) {
    Dense<T> a(rows, cols);
    a.fill(value);
    return a;
}

// What gesvd's letters would be.
std::pair<char, char> letters(JobLetters job, Index m, Index n) {
    if (job.is_gesvd()) return {job.first, job.second};
    if (job.first != 'O') return {job.first, job.first};
    return m >= n ? std::pair('O', 'S') : std::pair('S', 'O');
}

bool has_own_array(char letter) { return letter == 'A' || letter == 'S'; }

}  // namespace

std::ostream& operator<<(std::ostream& stream, JobLetters job) {
    if (job.is_gesvd()) return stream << "gesvd " << job.first << job.second;
    return stream << "gesdd " << job.first;
}

std::ostream& operator<<(std::ostream& stream, FitRoutine routine) {
    return stream << (routine == FitRoutine::gelsd ? "gelsd" : "gelss");
}

std::ostream& operator<<(std::ostream& stream, Extent extent) { return stream << extent.m << " x " << extent.n; }

const std::vector<JobLetters>& all_job_letters() {
    static const std::vector<JobLetters> all = [] {
        constexpr std::string_view choices = "NSAO";
        std::vector<JobLetters> list;
        for (const char jobz : choices) list.push_back({jobz});
        for (const char jobu : choices) {
            for (const char jobvt : choices) {
                if (jobu != 'O' || jobvt != 'O') list.push_back({jobu, jobvt});
            }
        }
        return list;
    }();
    return all;
}

template <Scalar T>
Svd<T> svd(JobLetters job, const Dense<T>& a, const Place& place) {
    const Index m = a.rows();
    const Index n = a.cols();
    const Index k = std::min(m, n);
    const auto [left, right] = letters(job, m, n);
    const Dense<T> unnamed = filled<T>(1, std::max(m, n), guard_value);
    const Real<T> nan = Limits<T>::quiet_NaN();
    Operand<T> matrix(a, place);
    Operand<T> u(has_own_array(left) ? filled<T>(m, left == 'A' ? m : k, nan) : unnamed, place);
    Operand<T> vt(has_own_array(right) ? filled<T>(right == 'A' ? n : k, n, nan) : unnamed, place);
    Array<Real<T>> values(k, place);
    Array<Real<T>> unconverged(std::max<Index>(k - 1, 1), pageable);

    // Odd shapes take their letters in lower case, which is accepted too.
    const auto spelt = [&](char letter) { return (m + n) % 2 == 0 ? letter : static_cast<char>(std::tolower(letter)); };
    const int info =
        job.is_gesvd()
            ? call(place, k == 0, api::gesvd<T>, api::gesvd_gpu<T>, spelt(job.first), spelt(job.second), m, n,
                   matrix.data(), matrix.ld(), values.data(), u.data(), u.ld(), vt.data(), vt.ld(), unconverged.data())
            : call(place, k == 0, api::gesdd<T>, api::gesdd_gpu<T>, spelt(job.first), m, n, matrix.data(), matrix.ld(),
                   values.data(), u.data(), u.ld(), vt.data(), vt.ld());
    unconverged.take();
    Svd<T> result{info, values.take(), {}, {}, matrix.take()};
    const auto collect = [&](char letter, Operand<T>& array, Range rows, Range cols) {
        if (has_own_array(letter)) return array.take();
        array.expect_still(unnamed);
        return letter == 'O' ? block_of(result.a, rows, cols) : Dense<T>();
    };
    result.u = collect(left, u, {0, m}, {0, k});
    result.vt = collect(right, vt, {0, k}, {0, n});
    return result;
}

template <Scalar T>
Fit<T> fit(FitRoutine routine, const Dense<T>& a, const Dense<T>& b, double rcond, const Place& place) {
    const Index m = a.rows();
    const Index n = a.cols();
    Dense<T> longer = filled<T>(std::max(m, n), b.cols(), Limits<T>::quiet_NaN());
    for_each_element(b, [&](T entry, Index i, Index j) { longer(i, j) = entry; });
    Operand<T> matrix(a, place);
    Operand<T> rhs(longer, place);
    Array<Real<T>> values(std::min(m, n), place);
    std::int32_t rank = -1;
    const bool gelsd = routine == FitRoutine::gelsd;
    const int info = call(place, a.stored().empty(), gelsd ? api::gelsd<T> : api::gelss<T>,
                          gelsd ? api::gelsd_gpu<T> : api::gelss_gpu<T>, m, n, b.cols(), matrix.data(), matrix.ld(),
                          rhs.data(), rhs.ld(), values.data(), static_cast<Real<T>>(rcond), &rank);
    longer = rhs.take();
    return {{info, block_of(longer, {0, n}, {0, b.cols()})}, longer, values.take(), rank, matrix.take()};
}

template <Scalar T>
Verdict decomposes(const Svd<T>& result, const Dense<T>& a) {
    if (result.info != 0) return returned(result.info, 0);
    const SvdRatios ratios = svd_ratios(a, result.u, result.values, result.vt);
    const Verdict values = below_limit("values", ratios.values);
    return values ? below_limit({ratios.residual, std::max(ratios.left, ratios.right)}) : values;
}

template <Scalar T>
Verdict same_values(const std::vector<Real<T>>& values, const std::vector<Real<T>>& reference, const Dense<T>& a) {
    const auto aspect = static_cast<double>(std::max(a.rows(), a.cols())) / static_cast<double>(values.size());
    return below_limit("difference of the values", eigenvalue_ratio<T>(values, reference) / aspect);
}

RatiosBesideTheHost::~RatiosBesideTheHost() {
    for (std::size_t i = 0; i < ours_.size(); ++i)
        EXPECT_LE(ours_[i], std::max(1.0, allowed_ratio_factor * hosts_[i])) << "ratio " << i << ", host " << hosts_[i];
}

void RatiosBesideTheHost::add(const char* name, const std::vector<double>& ours,
                              const std::function<std::vector<double>()>& hosts) {
    const auto raise = [](std::vector<double>& worst, const std::vector<double>& ratios) {
        worst.resize(ratios.size());
        std::ranges::transform(worst, ratios, worst.begin(), [](double x, double y) { return std::max(x, y); });
    };
    for (std::size_t i = 0; i < ours.size(); ++i) EXPECT_TRUE(below_limit(name, ours[i])) << "ratio " << i;
    raise(ours_, ours);
    raise(hosts_, requested_order && std::ranges::max(ours) < 1 ? std::vector<double>(ours.size()) : hosts());
}

void for_each_scale_and_shape(const std::function<void(Index, Index, const Place&)>& body) {
    std::size_t turn = 0;
    for_each_scale([&](Index n, const Place& place) {
        if (place.storage.memory == Memory::pinned || place.route == Route::host) return;
        const std::array<Extent, 5> extents{{{n, n}, {n + 3, n / 3}, {n - n / 8, n}, {n, n - n / 8}, {n / 3, n + 3}}};
        for (int count = requested_order ? 3 : 1; count > 0; --count) {
            const Extent extent = extents.at(turn++ % extents.size());
            SCOPED_TRACE(extent);
            body(extent.m, extent.n, place);
        }
    });
}

template <Scalar T>
Dense<T> product(Op op, const Dense<T>& a, const Dense<T>& x) {
    Dense<T> result(op == Op::none ? a.rows() : a.cols(), x.cols());
    for (Index p = 0; p < x.cols(); ++p) {
        std::vector<Extended<T>> sums(result.rows());
        for_each_element(a, [&](T entry, Index i, Index j) {
            if (op == Op::none) {
                sums[i] += Extended<T>(entry) * Extended<T>(x(j, p));
            } else {
                sums[j] += Extended<T>(conjugate(entry)) * Extended<T>(x(i, p));
            }
        });
        for (Index i = 0; i < result.rows(); ++i) result(i, p) = static_cast<T>(sums[i]);
    }
    return result;
}

#define INSTANTIATE(T)                                                                                       \
    template Svd<T> svd(JobLetters, const Dense<T>&, const Place&);                                          \
    template Fit<T> fit(FitRoutine, const Dense<T>&, const Dense<T>&, double, const Place&);                 \
    template Verdict decomposes(const Svd<T>&, const Dense<T>&);                                             \
    template Verdict same_values(const std::vector<Real<T>>&, const std::vector<Real<T>>&, const Dense<T>&); \
    template Dense<T> product(Op, const Dense<T>&, const Dense<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::suites
