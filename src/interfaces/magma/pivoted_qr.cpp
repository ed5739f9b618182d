// QR with column pivoting. One element of the workspace is enough.
#include "workspace.hpp"

using namespace tandem::magma;

// The _gpu form's workspace is on the device, so it is never written, and a query only checks the arguments.
#define PIVOTED_QR(p, T, R, sy)                                                               \
    int magma_get_##p##geqp3_nb(int, int) { return block_size; }                              \
    int magma_##p##geqp3(int m, int n, T* a, int lda, int* jpvt, T* tau, T* work, int lwork,  \
                         UNSIZED_RWORK_##sy(R) int* info) {                                   \
        const auto run = [&] { return ON_HOST(p##geqp3, m, n, a, lda, jpvt, tau); };          \
        Checks checks = Checks().size(m).size(n).matrix(lda, m).skip(2);                      \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);        \
    }                                                                                         \
    int magma_##p##geqp3_gpu(int m, int n, T* da, int ldda, int* jpvt, T* tau, T*, int lwork, \
                             UNSIZED_RWORK_##sy(R) int* info) {                               \
        const auto run = [&] { return ON_DEVICE(p##geqp3, m, n, da, ldda, jpvt, tau); };      \
        T unseen{};                                                                           \
        Checks checks = Checks().size(m).size(n).matrix(ldda, m).skip(2);                     \
        return report(__func__, checks.with_workspace({{&unseen, lwork, 1}}, run), info);     \
    }
PIVOTED_QR(s, float, float, sy)
PIVOTED_QR(d, double, double, sy)
PIVOTED_QR(c, magmaFloatComplex, float, he)
PIVOTED_QR(z, magmaDoubleComplex, double, he)
