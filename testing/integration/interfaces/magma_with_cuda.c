/* MAGMA's names beside CUDA's own: the legacy cuBLAS calls, the runtime's memory and streams, and no magma_init. */
#include <cublas.h>
#include <stdio.h>
#include <stdlib.h>

#include "magma.h"

#define EXPECT(condition)                                                 \
    if (!(condition)) {                                                   \
        fprintf(stderr, "line %d: not true: %s\n", __LINE__, #condition); \
        exit(1);                                                          \
    }

enum { skipped = 77, m = 2, n = 5 };

static const double a[m * n] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, ones[m] = {1, 1};

static void expect_column_sums(const double* z, double factor) {
    for (int j = 0; j < n; ++j) EXPECT(z[j] == factor * (4 * j + 1));
}

/* Nothing waits between the calls: all are on the default stream. */
static void gemvt_between_legacy_calls(void) {
    double *da, *dx, *dz, z[n];
    EXPECT(cublasInit() == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasAlloc(m * n, sizeof(double), (void**)&da) == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasAlloc(m, sizeof(double), (void**)&dx) == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasAlloc(n, sizeof(double), (void**)&dz) == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasSetMatrix(m, n, sizeof(double), a, m, da, m) == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasSetVector(m, sizeof(double), ones, 1, dx, 1) == CUBLAS_STATUS_SUCCESS);
    cublasDscal(m, 2, dx, 1);
    magmablas_dgemvt(m, n, 3, da, m, dx, dz);
    cublasDscal(n, 5, dz, 1);
    EXPECT(cublasGetError() == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasGetVector(n, sizeof(double), dz, 1, z, 1) == CUBLAS_STATUS_SUCCESS);
    expect_column_sums(z, 30);
    EXPECT(cublasFree(da) == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasFree(dx) == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasFree(dz) == CUBLAS_STATUS_SUCCESS);
    EXPECT(cublasShutdown() == CUBLAS_STATUS_SUCCESS);
}

static void memory_and_streams_from_either_side(void) {
    double *da, *dx, *dz, z[n];
    cudaStream_t stream;
    magma_queue_t queue;
    EXPECT(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
    magma_queue_create_from_cuda(0, stream, NULL, NULL, &queue);
    EXPECT(magma_queue_get_cuda_stream(queue) == stream);
    EXPECT(cudaMalloc((void**)&da, sizeof a) == cudaSuccess);
    EXPECT(magma_dmalloc(&dx, m) == MAGMA_SUCCESS);
    EXPECT(magma_dmalloc(&dz, n) == MAGMA_SUCCESS);
    EXPECT(cudaMemcpyAsync(da, a, sizeof a, cudaMemcpyHostToDevice, stream) == cudaSuccess);
    magma_dsetvector_async(m, ones, 1, dx, 1, queue);
    magmablas_dgemv(MagmaTrans, m, n, 1, da, m, dx, 1, 0, dz, 1, queue);
    EXPECT(cudaMemcpyAsync(z, dz, sizeof z, cudaMemcpyDeviceToHost, stream) == cudaSuccess);
    magma_queue_sync(queue);
    expect_column_sums(z, 1);
    EXPECT(magma_free(da) == MAGMA_SUCCESS);
    EXPECT(cudaFree(dx) == cudaSuccess);
    EXPECT(magma_free(dz) == MAGMA_SUCCESS);
    magma_queue_destroy(queue);
    EXPECT(cudaStreamDestroy(stream) == cudaSuccess);
}

/* Here the complex type is CUDA's, and in the library it is not. */
static void complex_scalar_by_value(void) {
    cuDoubleComplex value = make_cuDoubleComplex(1, 2), *d;
    EXPECT(magma_zmalloc(&d, 2) == MAGMA_SUCCESS);
    magma_zsetvector(1, &value, 1, d, 1);
    magmablas_zgemvt(1, 1, MAGMA_Z_MAKE(0, 1), d, 1, d, d + 1);
    EXPECT(cudaMemcpy(&value, d + 1, sizeof value, cudaMemcpyDeviceToHost) == cudaSuccess);
    EXPECT(cuCreal(value) == -4 && cuCimag(value) == -3);
    EXPECT(magma_free(d) == MAGMA_SUCCESS);
}

/* The program's runtime is not the one inside Tandem. */
static void solves_around_a_reset(void) {
    EXPECT(setenv("TANDEM_OFFLOAD", "always", 1) == 0);
    for (int round = 0; round < 3; ++round) {
        double matrix[] = {0, 2, 4, 0}, x[] = {4, 2};
        magma_int_t pivots[2], info;
        EXPECT(magma_dgesv(2, 1, matrix, 2, pivots, x, 2, &info) == 0 && x[0] == 1 && x[1] == 1);
        EXPECT(cudaDeviceReset() == cudaSuccess);
    }
}

int main(void) {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess || count == 0) {
        printf("Skipped, because there is no GPU: %s\n", cudaGetErrorString(status));
        return skipped;
    }
    gemvt_between_legacy_calls();
    memory_and_streams_from_either_side();
    complex_scalar_by_value();
    solves_around_a_reset();
    memory_and_streams_from_either_side();
    puts("passed");
    return 0;
}
