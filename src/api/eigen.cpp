#include <algorithm>
#include <functional>
#include <utility>

#include "api/arguments.hpp"
#include "api/dispatch.hpp"
#include "api/routines.hpp"
#include "host/path.hpp"

namespace tandem::api {
namespace {

// The eigenvalue routines' argument lists are made of the same runs. Each function here checks the next run, and adds
// it to the problem.
template <Scalar T>
class EigenCall {
    using R = Real<T>;

public:
    explicit EigenCall(const Caller& caller) : caller_(caller), check_(caller) {}

    void pencil(Index itype) {
        check_.require(next(), itype >= 1 && itype <= 3, "itype", "must be 1, 2 or 3");
        problem_.pencil = static_cast<Pencil>(itype);
    }

    void options(char jobz, char uplo) {
        problem_.vectors = check_.wants_vectors(next(), jobz);
        problem_.triangle = check_.triangle(next(), uplo);
    }

    void options(char jobz, char range, char uplo) {
        problem_.vectors = check_.wants_vectors(next(), jobz);
        problem_.wanted = static_cast<Wanted>(check_.range(next(), range));
        problem_.triangle = check_.triangle(next(), uplo);
    }

    void matrix(Index n, T* a, Index lda) {
        check_.size(next(), "n", n);
        problem_.a = check_.matrix(next(2), "a", a, n, n, lda);
        problem_.indices = {0, n};
    }

    void metric(T* b, Index ldb) { problem_.b = check_.matrix(next(2), "b", b, n(), n(), ldb); }

    // abstol follows, and is not used.
    void bounds(R vl, R vu, Index il, Index iu) {
        const int first = next(5);
        if (problem_.wanted == Wanted::by_value) {
            check_.require(first + 1, n() == 0 || !(vu <= vl), "vu", "is not greater than vl");
            problem_.low = vl;
            problem_.high = vu;
        } else if (problem_.wanted == Wanted::by_index) {
            check_.require(first + 2, il >= 1 && il <= std::max<Index>(n(), 1), "il", "lies outside 1 to n");
            check_.require(first + 3, iu >= std::min(n(), il) && iu <= n(), "iu", "lies outside il to n");
            problem_.indices = {il - 1, iu};
        }
    }

    void values(R* w) {
        check_.array(next(), "w", w, n());
        problem_.values = w;
    }

    void outputs(std::int32_t* m, R* w, T* z, Index ldz) {
        count_ = host_integers("m", m, 1);
        m_ = m;
        problem_.found = &found_;
        values(w);
        const bool vectors = problem_.vectors;
        problem_.z = check_.matrix(next(2), "z", z, vectors ? n() : 0, vectors ? problem_.indices.size() : 0, ldz);
    }

    int run(Routine routine) const {
        const auto on_host = caller_.is_drop_in() ? host::path::eigen<T> : host::path::eigen_if_finite<T>;
        const int info =
            dispatch(caller_, {routine, precision_letter<T>, n(), n(), 0, problem_.vectors},
                     {placement(problem_.a), placement(problem_.b), placement(problem_.z), count_, indices_}, on_host,
                     &Routines<T>::eigen, std::cref(problem_));
        if (problem_.selects() && writes_outputs()) *m_ = found_;
        return info;
    }

    // LAPACK writes isuppz only for a whole spectrum, and callers size it accordingly.
    int run_with_support(std::int32_t* isuppz) {
        const bool whole = problem_.vectors && problem_.wanted != Wanted::by_value && problem_.indices.size() == n();
        indices_ = host_integers("isuppz", isuppz, whole ? 2 * n() : 0);
        const int info = run(Routine::heevr);
        if (!whole || info != 0 || !writes_outputs()) return info;
        for (Index i = 0; i < 2 * n(); ++i) isuppz[i] = i % 2 == 0 ? 1 : static_cast<std::int32_t>(n());
        return 0;
    }

    int run_with_failures(Routine routine, std::int32_t* ifail) {
        indices_ = host_integers("ifail", ifail, problem_.vectors ? n() : 0);
        const int info = run(routine);
        if (problem_.vectors && info == 0 && writes_outputs()) std::fill_n(ifail, found_, 0);
        return info;
    }

private:
    Index n() const { return problem_.a.rows; }

    // The position of the first of so many arguments.
    int next(int count = 1) { return std::exchange(position_, position_ + count); }

    Placement host_integers(const char* name, const std::int32_t* array, Index size) {
        const int position = next();
        check_.array(position, name, array, size);
        return {size > 0 ? array : nullptr, Space::host, position + caller_.leading_arguments};
    }

    bool writes_outputs() const { return !caller_.checks_only && !caller_.was_handed_on(); }

    const Caller& caller_;
    Arguments check_;
    Eigenproblem<T> problem_;
    std::int32_t* m_ = nullptr;  // written last, when it is known to be in host memory
    std::int32_t found_ = 0;
    Placement count_{};
    Placement indices_{};
    int position_ = 1;
};

}  // namespace

template <Scalar T>
int heevd(const Caller& caller, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w) {
    return guarded([&] {
        EigenCall<T> call(caller);
        call.options(jobz, uplo);
        call.matrix(n, a, lda);
        call.values(w);
        return call.run(Routine::heevd);
    });
}

template <Scalar T>
int heev(const Caller& caller, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w) {
    return guarded([&] {
        EigenCall<T> call(caller);
        call.options(jobz, uplo);
        call.matrix(n, a, lda);
        call.values(w);
        return call.run(Routine::heev);
    });
}

template <Scalar T>
int heevr(const Caller& caller, char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu,
          Index il, Index iu, Real<T> /*abstol*/, std::int32_t* m, Real<T>* w, T* z, Index ldz, std::int32_t* isuppz) {
    return guarded([&] {
        EigenCall<T> call(caller);
        call.options(jobz, range, uplo);
        call.matrix(n, a, lda);
        call.bounds(vl, vu, il, iu);
        call.outputs(m, w, z, ldz);
        return call.run_with_support(isuppz);
    });
}

template <Scalar T>
int heevx(const Caller& caller, char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu,
          Index il, Index iu, Real<T> /*abstol*/, std::int32_t* m, Real<T>* w, T* z, Index ldz, std::int32_t* ifail) {
    return guarded([&] {
        EigenCall<T> call(caller);
        call.options(jobz, range, uplo);
        call.matrix(n, a, lda);
        call.bounds(vl, vu, il, iu);
        call.outputs(m, w, z, ldz);
        return call.run_with_failures(Routine::heevx, ifail);
    });
}

template <Scalar T>
int hegvd(const Caller& caller, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb,
          Real<T>* w) {
    return guarded([&] {
        EigenCall<T> call(caller);
        call.pencil(itype);
        call.options(jobz, uplo);
        call.matrix(n, a, lda);
        call.metric(b, ldb);
        call.values(w);
        return call.run(Routine::hegvd);
    });
}

template <Scalar T>
int hegv(const Caller& caller, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb,
         Real<T>* w) {
    return guarded([&] {
        EigenCall<T> call(caller);
        call.pencil(itype);
        call.options(jobz, uplo);
        call.matrix(n, a, lda);
        call.metric(b, ldb);
        call.values(w);
        return call.run(Routine::hegv);
    });
}

template <Scalar T>
int hegvx(const Caller& caller, Index itype, char jobz, char range, char uplo, Index n, T* a, Index lda, T* b,
          Index ldb, Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> /*abstol*/, std::int32_t* m, Real<T>* w, T* z,
          Index ldz, std::int32_t* ifail) {
    return guarded([&] {
        EigenCall<T> call(caller);
        call.pencil(itype);
        call.options(jobz, range, uplo);
        call.matrix(n, a, lda);
        call.metric(b, ldb);
        call.bounds(vl, vu, il, iu);
        call.outputs(m, w, z, ldz);
        return call.run_with_failures(Routine::hegvx, ifail);
    });
}

}  // namespace tandem::api

using namespace tandem;

#define DEFINE_ALL(x, T, sy, ortho)                                                                               \
    TANDEM_DEFINE(x##sy##evd, heevd, T, (char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w),             \
                  (jobz, uplo, n, a, lda, w))                                                                     \
    TANDEM_DEFINE(x##sy##ev, heev, T, (char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w),               \
                  (jobz, uplo, n, a, lda, w))                                                                     \
    TANDEM_DEFINE(x##sy##evr, heevr, T,                                                                           \
                  (char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu, Index il,  \
                   Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z, Index ldz, std::int32_t* isuppz), \
                  (jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w, z, ldz, isuppz))                   \
    TANDEM_DEFINE(x##sy##evx, heevx, T,                                                                           \
                  (char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu, Index il,  \
                   Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z, Index ldz, std::int32_t* ifail),  \
                  (jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w, z, ldz, ifail))                    \
    TANDEM_DEFINE(x##sy##gvd, hegvd, T,                                                                           \
                  (Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb, Real<T>* w),     \
                  (itype, jobz, uplo, n, a, lda, b, ldb, w))                                                      \
    TANDEM_DEFINE(x##sy##gv, hegv, T,                                                                             \
                  (Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb, Real<T>* w),     \
                  (itype, jobz, uplo, n, a, lda, b, ldb, w))                                                      \
    TANDEM_DEFINE(x##sy##gvx, hegvx, T,                                                                           \
                  (Index itype, char jobz, char range, char uplo, Index n, T* a, Index lda, T* b, Index ldb,      \
                   Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z, \
                   Index ldz, std::int32_t* ifail),                                                               \
                  (itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, abstol, m, w, z, ldz, ifail))
TANDEM_FOR_EACH_PRECISION(DEFINE_ALL)
