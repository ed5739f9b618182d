// Generated from src/routines/signatures.toml. Do not edit.
#include "interfaces/drop_in/invocation.hpp"

using namespace tandem;
using namespace tandem::drop_in;

// clang-format off
TANDEM_FORTRAN_NAMES(sgemm, gemm, float, (void* transa, void* transb, void* m, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(dgemm, gemm, double, (void* transa, void* transb, void* m, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(cgemm, gemm, tandem_complex_float, (void* transa, void* transb, void* m, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(zgemm, gemm, tandem_complex_double, (void* transa, void* transb, void* m, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(ssymm, symm, float, (void* side, void* uplo, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(dsymm, symm, double, (void* side, void* uplo, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(csymm, symm, tandem_complex_float, (void* side, void* uplo, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(zsymm, symm, tandem_complex_double, (void* side, void* uplo, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(chemm, hemm, tandem_complex_float, (void* side, void* uplo, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(zhemm, hemm, tandem_complex_double, (void* side, void* uplo, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(strsm, trsm, float, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(dtrsm, trsm, double, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(ctrsm, trsm, tandem_complex_float, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(ztrsm, trsm, tandem_complex_double, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(strmm, trmm, float, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(dtrmm, trmm, double, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(ctrmm, trmm, tandem_complex_float, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(ztrmm, trmm, tandem_complex_double, (void* side, void* uplo, void* transa, void* diag, void* m, void* n, void* alpha, void* a, void* lda, void* b, void* ldb), (side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb))
TANDEM_FORTRAN_NAMES(ssyrk, syrk, float, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, beta, c, ldc))
TANDEM_FORTRAN_NAMES(dsyrk, syrk, double, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, beta, c, ldc))
TANDEM_FORTRAN_NAMES(csyrk, syrk, tandem_complex_float, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, beta, c, ldc))
TANDEM_FORTRAN_NAMES(zsyrk, syrk, tandem_complex_double, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, beta, c, ldc))
TANDEM_FORTRAN_NAMES(cherk, herk, tandem_complex_float, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, beta, c, ldc))
TANDEM_FORTRAN_NAMES(zherk, herk, tandem_complex_double, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, beta, c, ldc))
TANDEM_FORTRAN_NAMES(ssyr2k, syr2k, float, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(dsyr2k, syr2k, double, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(csyr2k, syr2k, tandem_complex_float, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(zsyr2k, syr2k, tandem_complex_double, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(cher2k, her2k, tandem_complex_float, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
TANDEM_FORTRAN_NAMES(zher2k, her2k, tandem_complex_double, (void* uplo, void* trans, void* n, void* k, void* alpha, void* a, void* lda, void* b, void* ldb, void* beta, void* c, void* ldc), (uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc))
// clang-format on
