/* Passes its arguments on to LAPACK. With optimization that is a tail call. */
void dgesv_(void* n, void* nrhs, void* a, void* lda, void* ipiv, void* b, void* ldb, void* info);

void solve(void* n, void* nrhs, void* a, void* lda, void* ipiv, void* b, void* ldb, void* info) {
    dgesv_(n, nrhs, a, lda, ipiv, b, ldb, info);
}
