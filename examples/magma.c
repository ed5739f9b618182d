/* A program written for MAGMA: least squares on the GPU, by the geqrf_gpu and geqrs_gpu pair. */
#include <stdio.h>
#include <stdlib.h>

#include "magma_v2.h"

static void check(magma_int_t code) {
    if (code == MAGMA_SUCCESS) return;
    fprintf(stderr, "failed: %s\n", magma_strerror(code));
    exit(1);
}

int main(void) {
    const magma_int_t m = 150, n = 70, ldda = magma_roundup(m, 32), nb = magma_get_dgeqrf_nb(m, n);
    magma_int_t info;
    magma_device_t device;
    magma_queue_t queue;
    double *a, *x, *tau, *work, work_size;
    magmaDouble_ptr da, dx, db, dt;

    check(magma_init());
    magma_getdevice(&device);
    magma_queue_create(device, &queue);
    check(magma_dmalloc_pinned(&a, (size_t)m * n));
    check(magma_dmalloc_cpu(&x, n));
    check(magma_dmalloc_cpu(&tau, n));
    check(magma_dmalloc(&da, (size_t)ldda * n));
    check(magma_dmalloc(&dx, n));
    check(magma_dmalloc(&db, m));
    check(magma_dmalloc(&dt, (size_t)(2 * n + magma_roundup(n, 32)) * nb));

    /* b = A x, with x(j) = j. */
    for (magma_int_t j = 0; j < n; ++j) {
        for (magma_int_t i = 0; i < m; ++i) a[i + j * m] = sin((i + 1.0) * (j + 1.0));
        x[j] = j;
    }
    magma_dsetmatrix(m, n, a, m, da, ldda, queue);
    magma_dsetvector(n, x, 1, dx, 1, queue);
    magmablas_dgemv(MagmaNoTrans, m, n, MAGMA_D_ONE, da, ldda, dx, 1, MAGMA_D_ZERO, db, 1, queue);

    const real_Double_t start = magma_sync_wtime(queue);
    check(magma_dgeqrf_gpu(m, n, da, ldda, tau, dt, &info));
    check(magma_dgeqrs_gpu(m, n, 1, da, ldda, tau, dt, db, m, &work_size, -1, &info));
    check(magma_dmalloc_cpu(&work, (size_t)work_size));
    check(magma_dgeqrs_gpu(m, n, 1, da, ldda, tau, dt, db, m, work, (magma_int_t)work_size, &info));
    const real_Double_t seconds = magma_wtime() - start;

    magma_dgetvector(n, db, 1, x, 1, queue);
    double error = 0;
    for (magma_int_t j = 0; j < n; ++j) error += fabs(x[j] - j);
    printf("solved in %.3f s; the errors in x sum to %.1e\n", seconds, error);

    magma_free(dt);
    magma_free(db);
    magma_free(dx);
    magma_free(da);
    magma_free_cpu(work);
    magma_free_cpu(tau);
    magma_free_cpu(x);
    magma_free_pinned(a);
    magma_queue_destroy(queue);
    check(magma_finalize());
    return error < 1e-10 ? 0 : 1;
}
