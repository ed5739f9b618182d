#include "runtime/gpu.hpp"

namespace tandem::kernels {
namespace {

__global__ void probe() {}

}  // namespace

cudaError_t probe_kernel_image(cudaFuncAttributes& image) { return cudaFuncGetAttributes(&image, probe); }

}  // namespace tandem::kernels
