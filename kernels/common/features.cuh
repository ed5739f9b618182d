// Which instructions the kernels may use. That depends on the toolkit, and on the architecture that is being compiled.
#pragma once

#include "runtime/gpu.hpp"

#define TANDEM_NVCC_VERSION (100 * __CUDACC_VER_MAJOR__ + __CUDACC_VER_MINOR__)

// Our clusters communicate by st.async, which came with CUDA 12.1.
#define TANDEM_TOOLKIT_HAS_CLUSTERS (TANDEM_NVCC_VERSION >= 1201)
#if TANDEM_TOOLKIT_HAS_CLUSTERS && __CUDA_ARCH__ >= 900
#define TANDEM_CLUSTERS
#endif

// The space in which a bulk copy names its target. On sm_120 a copy to shared::cluster compiles to a call into the
// driver, and a copy to shared::cta to one instruction. CUDA 12.8 brought both that form and sm_120.
#if TANDEM_NVCC_VERSION >= 1208
#define TANDEM_BULK_COPY_TARGET "shared::cta"
#else
#define TANDEM_BULK_COPY_TARGET "shared::cluster"
#endif

namespace tandem::kernels {

// Whether the code that the current GPU runs was compiled with TANDEM_CLUSTERS. Overlapping launches also came with
// sm_90.
inline bool has_cluster_kernels() { return TANDEM_TOOLKIT_HAS_CLUSTERS && current_gpu().overlaps_launches; }

}  // namespace tandem::kernels
