// Singular values. One element of the workspace is enough.
#include "workspace.hpp"

using namespace tandem::magma;

namespace {

bool is_job(magma_vec_t job) {
    return job == MagmaNoVec || job == MagmaSomeVec || job == MagmaAllVec || job == MagmaOverwriteVec;
}

// The arguments after the jobs.
struct Decomposition {
    int m;
    int n;
    int lda;
    int ldu;
    int ldvt;

    Checks of_gesvd(magma_vec_t jobu, magma_vec_t jobvt) const {
        const bool both_overwrite = jobu == MagmaOverwriteVec && jobvt == jobu;
        return arrays(Checks().next(is_job(jobu)).next(is_job(jobvt) && !both_overwrite), jobu, jobvt);
    }

    Checks of_gesdd(magma_vec_t jobz) const {
        const magma_vec_t shorter = jobz == MagmaOverwriteVec ? MagmaSomeVec : jobz;
        return arrays(Checks().next(is_job(jobz)), m >= n ? jobz : shorter, m >= n ? shorter : jobz);
    }

private:
    Checks arrays(Checks checks, magma_vec_t left, magma_vec_t right) const {
        checks.size(m).size(n).matrix(lda, m).skip(1).matrix(ldu, left == MagmaAllVec || left == MagmaSomeVec ? m : 0);
        return checks.matrix(ldvt, right == MagmaAllVec ? n : right == MagmaSomeVec ? std::min(m, n) : 0);
    }
};

}  // namespace

#define SVD(p, T, R, sy)                                                                                               \
    int magma_get_##p##gesvd_nb(int, int) { return block_size; }                                                       \
    int magma_##p##gesdd(magma_vec_t jobz, int m, int n, T* a, int lda, R* s, T* u, int ldu, T* vt, int ldvt, T* work, \
                         int lwork, UNSIZED_RWORK_##sy(R) int*, int* info) {                                           \
        const auto run = [&] { return ON_HOST(p##gesdd, jobz, m, n, a, lda, s, u, ldu, vt, ldvt); };                   \
        Checks checks = Decomposition{m, n, lda, ldu, ldvt}.of_gesdd(jobz);                                            \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);                                 \
    }                                                                                                                  \
    int magma_##p##gesvd(magma_vec_t jobu, magma_vec_t jobvt, int m, int n, T* a, int lda, R* s, T* u, int ldu, T* vt, \
                         int ldvt, T* work, int lwork, UNSIZED_RWORK_##sy(R) int* info) {                              \
        const auto run = [&] { return ON_HOST(p##gesvd, jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, nullptr); };   \
        Checks checks = Decomposition{m, n, lda, ldu, ldvt}.of_gesvd(jobu, jobvt);                                     \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);                                 \
    }
SVD(s, float, float, sy)
SVD(d, double, double, sy)
SVD(c, magmaFloatComplex, float, he)
SVD(z, magmaDoubleComplex, double, he)
