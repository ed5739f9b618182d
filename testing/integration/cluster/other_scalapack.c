/* A library whose pdlaswp the preload must leave in charge: alone, or with BITS = 64 as part of a ScaLAPACK with wide
 * integers. */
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

/* The preload's first step in taking a call. */
void blacs_gridinfo_(void) { abort(); }

#if BITS == 64
int64_t iceil_(const int64_t* dividend, const int64_t* divisor) { return (*dividend + *divisor - 1) / *divisor; }
void pdswap_(void) { abort(); }
#endif
