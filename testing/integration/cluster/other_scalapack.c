/* A library whose pdlaswp and pdsyevd the preload must leave in charge: alone, or with BITS = 64 as part of a ScaLAPACK
 * with wide integers. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#pragma GCC visibility push(default)

void pdlaswp_(const char* direction, const char* what, const void* n, double* a, const void* ia, const void* ja,
              const void* descriptor, const void* k1, const void* k2, const void* pivots);

/* The arguments would pass for 32-bit ones. The volatile keeps the call from being inlined. */
void swap_rows(void) {
    __typeof__(&pdlaswp_) volatile laswp = pdlaswp_;
    const int64_t one = 1, descriptor[9] = {1, 0, 1, 1, 1, 1, 0, 0, 1};
    double a = 0;
    laswp("F", "R", &one, &a, &one, &one, descriptor, &one, &one, &one);
}

void pdlaswp_(const char* direction, const char* what, const void* n, double* a, const void* ia, const void* ja,
              const void* descriptor, const void* k1, const void* k2, const void* pivots) {
    (void)direction, (void)what, (void)n, (void)a, (void)ia, (void)ja;
    (void)descriptor, (void)k1, (void)k2, (void)pivots;
    puts("its own pdlaswp");
}

void pdsyevd_(const char* jobz, const char* uplo, const void* n, double* a, const void* ia, const void* ja,
              const void* desca, double* w, double* z, const void* iz, const void* jz, const void* descz, double* work,
              const void* lwork, void* iwork, const void* liwork, int64_t* info, size_t jobz_length,
              size_t uplo_length) {
    (void)jobz, (void)uplo, (void)n, (void)a, (void)ia, (void)ja, (void)desca, (void)w, (void)z, (void)iz, (void)jz;
    (void)descz, (void)work, (void)lwork, (void)iwork, (void)liwork;
    if (*info == 42 && jobz_length == 1 && uplo_length == 1) puts("its own pdsyevd");
}

void find_eigenpairs(void) {
    __typeof__(&pdsyevd_) volatile syevd = pdsyevd_;
    int64_t one = 1, iwork = 0, info = 42, descriptor[9] = {1, 0, 1, 1, 1, 1, 0, 0, 1};
    double a = 0;
    syevd("V", "L", &one, &a, &one, &one, descriptor, &a, &a, &one, &one, descriptor, &a, &one, &iwork, &one, &info, 1,
          1);
}

/* Weak, since the lone library has none of its own. */
__attribute__((weak)) int64_t pilaenv_(const int64_t* context, const char* precision);

int has_deep_block(void) {
    __typeof__(&pilaenv_) volatile pilaenv = pilaenv_;
    const int64_t context = 0;
    return pilaenv(&context, "D") == 512;
}

/* The preload's first step in taking a call. */
void blacs_gridinfo_(void) { abort(); }

#if BITS == 64
int64_t iceil_(const int64_t* dividend, const int64_t* divisor) { return (*dividend + *divisor - 1) / *divisor; }
void pdswap_(void) { abort(); }
int64_t pilaenv_(const int64_t* context, const char* precision) { return (void)context, (void)precision, 32; }
#endif
