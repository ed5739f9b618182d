// What the nonsymmetric eigenproblems add to LAPACK's names: a callback, LOGICALs, and integers that come back.
#include <gtest/gtest.h>
#include <tandem/tandem.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

using Letter = const char*;

#define DECLARE(suffix, Integer)                                                                                       \
    void dgeev##suffix(Letter jobvl, Letter jobvr, const Integer* n, double* a, const Integer* lda, double* wr,        \
                       double* wi, double* vl, const Integer* ldvl, double* vr, const Integer* ldvr, double* work,     \
                       const Integer* lwork, Integer* info);                                                           \
    void dgeevx##suffix(Letter balanc, Letter jobvl, Letter jobvr, Letter sense, const Integer* n, double* a,          \
                        const Integer* lda, double* wr, double* wi, double* vl, const Integer* ldvl, double* vr,       \
                        const Integer* ldvr, Integer* ilo, Integer* ihi, double* scale, double* abnrm, double* rconde, \
                        double* rcondv, double* work, const Integer* lwork, Integer* iwork, Integer* info);            \
    void dgeesx##suffix(Letter jobvs, Letter sort, Integer (*select)(const double*, const double*), Letter sense,      \
                        const Integer* n, double* a, const Integer* lda, Integer* sdim, double* wr, double* wi,        \
                        double* vs, const Integer* ldvs, double* rconde, double* rcondv, double* work,                 \
                        const Integer* lwork, Integer* iwork, const Integer* liwork, Integer* bwork, Integer* info);   \
    void dtrevc##suffix(Letter side, Letter howmny, Integer* select, const Integer* n, const double* t,                \
                        const Integer* ldt, double* vl, const Integer* ldvl, double* vr, const Integer* ldvr,          \
                        const Integer* mm, Integer* m, double* work, Integer* info);
extern "C" {
DECLARE(_, int)
DECLARE(_64_, std::int64_t)
}

namespace {

template <class Integer>
class NonsymmetricNames : public testing::Test {
protected:
    static constexpr Integer order = 6, one = 1, ample = 200;

    // A Schur form with the eigenvalues 1, 2, 3 +- 2i, 5 and 6.
    NonsymmetricNames() {
        for (Integer i = 0; i < order; ++i) a[i + i * order] = static_cast<double>(i + 1);
        a[3 + 3 * order] = 3;
        a[2 + 3 * order] = 2;
        a[3 + 2 * order] = -2;
    }

    static auto in_width(auto narrow, auto wide) {
        if constexpr (sizeof(Integer) == sizeof(int)) {
            return narrow;
        } else {
            return wide;
        }
    }

    std::vector<double> a = std::vector<double>(order * order), v = a, wr = std::vector<double>(order), wi = wr;
    std::vector<double> work = std::vector<double>(ample);
    std::vector<Integer> iwork = std::vector<Integer>(ample), logicals = std::vector<Integer>(order);
    Integer info = -1;
};

using Widths = testing::Types<int, std::int64_t>;
TYPED_TEST_SUITE(NonsymmetricNames, Widths, );

TYPED_TEST(NonsymmetricNames, GeevTakesTheLeastWorkspaceAndNullForUnwantedVectors) {
    const TypeParam n = this->order, query = -1, least = 3 * n;
    const auto geev = [&](double* matrix, const TypeParam& lwork) {
        this->in_width(dgeev_, dgeev_64_)("N", "N", &n, matrix, &n, this->wr.data(), this->wi.data(), nullptr,
                                          &this->one, nullptr, &this->one, this->work.data(), &lwork, &this->info);
        return this->info;
    };
    EXPECT_EQ(geev(nullptr, query), 0);
    EXPECT_GE(this->work[0], least);
    EXPECT_EQ(geev(this->a.data(), least - 1), -13);
    EXPECT_EQ(geev(this->a.data(), least), 0);
    std::ranges::sort(this->wr);
    EXPECT_EQ(this->wr, (std::vector<double>{1, 2, 3, 3, 5, 6}));
}

TYPED_TEST(NonsymmetricNames, GeevxWritesWholeIntegers) {
    const TypeParam n = this->order, least = 3 * n;
    TypeParam ilo = -1, ihi = -1;
    std::vector<double> scale(n);
    double norm = 0;
    this->in_width(dgeevx_, dgeevx_64_)("B", "N", "V", "N", &n, this->a.data(), &n, this->wr.data(), this->wi.data(),
                                        nullptr, &this->one, this->v.data(), &n, &ilo, &ihi, scale.data(), &norm,
                                        nullptr, nullptr, this->work.data(), &least, nullptr, &this->info);
    EXPECT_EQ(this->info, 0);
    EXPECT_EQ(ilo, 1);
    EXPECT_EQ(ihi, 2);
    EXPECT_EQ(norm, 6);
}

TYPED_TEST(NonsymmetricNames, GeesxSortsAndFindsConditionNumbers) {
    const TypeParam n = this->order;
    const auto is_complex = [](const double* /*real*/, const double* imaginary) -> TypeParam {
        return *imaginary > 0 ? 1 : 0;
    };
    for (const std::string sense : {"N", "E"}) {
        std::vector<double> copy = this->a;
        TypeParam sdim = -1;
        double rconde = 0;
        this->in_width(dgeesx_, dgeesx_64_)("V", "S", is_complex, sense.c_str(), &n, copy.data(), &n, &sdim,
                                            this->wr.data(), this->wi.data(), this->v.data(), &n, &rconde, nullptr,
                                            this->work.data(), &this->ample, this->iwork.data(), &this->one,
                                            this->logicals.data(), &this->info);
        EXPECT_EQ(this->info, 0);
        EXPECT_EQ(sdim, 2);
        EXPECT_DOUBLE_EQ(this->wi[0], 2);
        EXPECT_DOUBLE_EQ(rconde, sense == "E" ? 1 : 0);
    }
}

TYPED_TEST(NonsymmetricNames, TrevcReadsAndWritesLogicalsOfTheIntegersWidth) {
    const TypeParam n = this->order;
    TypeParam found = -1;
    const auto trevc = [&](const TypeParam& mm) {
        this->logicals = {0, 0, 0, 1, 0, 1};
        this->in_width(dtrevc_, dtrevc_64_)("R", "S", this->logicals.data(), &n, this->a.data(), &n, nullptr,
                                            &this->one, this->v.data(), &n, &mm, &found, this->work.data(),
                                            &this->info);
        return this->info;
    };
    EXPECT_EQ(trevc(2), -11);
    tandem_set_local("TANDEM_LOG", "1");
    testing::internal::CaptureStderr();
    EXPECT_EQ(trevc(3), 0);
    const std::string log = testing::internal::GetCapturedStderr();
    tandem_set_local("TANDEM_LOG", nullptr);
    EXPECT_NE(log.find("dtrevc m=6 n=6 path=host reason=host-option"), std::string::npos) << log;
    EXPECT_EQ(found, 3);
    EXPECT_EQ(this->logicals, (std::vector<TypeParam>{0, 0, 1, 0, 0, 1}));
    EXPECT_EQ(this->v[5 + 2 * n], 1);
}

}  // namespace
