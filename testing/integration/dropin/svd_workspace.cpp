// The workspace of the routines on singular values, whose least size LAPACK works out by many paths.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <tandem/tandem.h>

#include <array>
#include <complex>
#include <limits>
#include <string>
#include <vector>

namespace {

using Wide = std::int64_t;

// One call of gesdd, gesvd, gelsd or gelss on a zero matrix. A routine with 32-bit integers reads their low halves.
struct Call {
    char precision;
    std::string stem;
    std::string jobs;
    Wide m;
    Wide n;
    Wide nrhs = 0;

    struct Answer {
        int info;
        double work;
        double rwork;
        Wide iwork;
    };

    bool is_complex() const { return precision == 'z' || precision == 'c'; }

    // `routine` is a Fortran name's address. Without `has_arrays` only the workspace's first elements exist.
    Answer operator()(void* routine, Wide lwork, bool has_arrays = true) const {
        const Wide ld = std::max(m, n);
        const auto room = [&](Wide size) { return std::vector<double>(has_arrays ? 2 * size : 2); };
        auto a = room(ld * ld), b = room(ld * std::max(ld, nrhs)), vt = room(ld * ld), s = room(ld);
        auto work = room(std::max<Wide>(lwork, 1)), rwork = room(8 * ld * ld + 1000);
        std::vector<Wide> iwork(has_arrays ? 20 * ld : 1);
        const double rcond = -1;
        Wide rank = 0, info = 0;

        std::vector<const void*> list;
        for (const char& job : jobs) list.push_back(&job);
        if (jobs.empty()) {
            list.insert(list.end(), {&m, &n, &nrhs, a.data(), &ld, b.data(), &ld, s.data(), &rcond, &rank});
        } else {
            list.insert(list.end(), {&m, &n, a.data(), &ld, s.data(), b.data(), &ld, vt.data(), &ld});
        }
        list.insert(list.end(), {work.data(), &lwork});
        if (is_complex()) list.push_back(rwork.data());
        if (stem == "gesdd" || stem == "gelsd") list.push_back(iwork.data());
        list.push_back(&info);
        std::array<const void*, 17> padded{};
        padded.fill(reinterpret_cast<const void*>(1));  // the options' hidden lengths
        std::ranges::copy(list, padded.begin());
        std::apply([&](auto... each) { reinterpret_cast<void (*)(decltype(each)...)>(routine)(each...); }, padded);

        const bool single = precision == 's' || precision == 'c';
        const auto first = [&](const void* x) {
            return single ? *static_cast<const float*>(x) : *static_cast<const double*>(x);
        };
        return {static_cast<int>(info), first(work.data()), first(rwork.data()), iwork[0]};
    }

    void* ours(const std::string& prefix, const std::string& suffix) const {
        return dlsym(RTLD_DEFAULT, (prefix + precision + stem + suffix).c_str());
    }

    // No library here has this spelling, so Tandem answers alone.
    void* alone() const { return ours("scipy_", "_64_"); }

    void* lapacks() const {
        static void* const lapacke = dlopen(TANDEM_LAPACKE_PATH, RTLD_NOW);
        return dlsym(lapacke, (precision + stem + '_').c_str());
    }
};

constexpr Wide query = -1;

// On both sides of each aspect at which LAPACK changes its path, and of gelsd's levels.
std::vector<Call> calls_on_every_path() {
    std::vector<Call> calls;
    for (const char precision : {'d', 'z'}) {
        for (const Wide k : {1, 2, 13, 14, 27}) {
            for (const Wide longer :
                 {k, k * 8 / 5 - 1, k * 8 / 5, k * 11 / 6 - 1, k * 11 / 6, k * 17 / 9 - 1, k * 17 / 9, 12 + 3 * k}) {
                for (const auto& [m, n] : {std::pair(k, longer), std::pair(longer, k)}) {
                    if (longer < k) continue;
                    for (const char* job : {"N", "S", "O", "A"}) calls.push_back({precision, "gesdd", job, m, n});
                    for (const char* jobs : {"NN", "NO", "SN", "AA"}) calls.push_back({precision, "gesvd", jobs, m, n});
                    for (const char* stem : {"gelsd", "gelss"}) {
                        for (const Wide nrhs : {1, 60}) calls.push_back({precision, stem, "", m, n, nrhs});
                    }
                }
            }
        }
    }
    return calls;
}

TEST(SvdWorkspace, TheLeastIsLapacks) {
    tandem_set_local("TANDEM_OFFLOAD", "never");
    for (const Call& call : calls_on_every_path()) {
        SCOPED_TRACE(testing::Message() << call.precision << call.stem << ' ' << call.jobs << ' ' << call.m << " x "
                                        << call.n << ", nrhs " << call.nrhs);
        const Call::Answer asked = call(call.alone(), query, false);
        const auto least = static_cast<Wide>(asked.work);
        EXPECT_EQ(call(call.lapacks(), least).info, 0);
        EXPECT_LT(call(call.lapacks(), least - 1).info, 0);

        const Call::Answer lapacks = call(call.lapacks(), query, false);
        EXPECT_EQ(std::pair(asked.rwork, asked.iwork), std::pair(lapacks.rwork, lapacks.iwork));
    }
    tandem_set_local("TANDEM_OFFLOAD", nullptr);
}

TEST(SvdWorkspace, SinglePrecisionQueriesNeverRoundDown) {
    for (Wide n = 2500; n < 26754; n += 97) {
        const Call square{'s', "gesdd", "S", n, n};
        ASSERT_GE(square(square.ours("", "_"), query, false).work, 3 * n * n + 7 * n) << n;

        const Call fit{'c', "gelsd", "", n, n, n}, in_double{'z', "gelsd", "", n, n, n};
        const Call::Answer asked = fit(fit.ours("", "_"), query, false);
        const Call::Answer exact = in_double(in_double.alone(), query, false);
        ASSERT_GE(asked.work, exact.work) << n;
        ASSERT_GE(asked.rwork, exact.rwork) << n;
    }
}

TEST(SvdWorkspace, ASizeThatOverflows32BitsIsNeverWrapped) {
    for (const Wide n : {26753, 26754, 37837, 46341, 65536}) {
        const Call call{'d', "gesdd", "S", n, n};
        for (const char* suffix : {"_", "_64_"}) {
            const Call::Answer asked = call(call.ours("", suffix), query, false);
            EXPECT_EQ(asked.info, 0);
            EXPECT_GE(asked.work, 3 * n * n + 7 * n) << n;
        }
        if (n > 26753) {
            EXPECT_EQ(call(call.ours("", "_"), std::numeric_limits<int>::max(), false).info, -12) << n;
        }
    }
}

}  // namespace
