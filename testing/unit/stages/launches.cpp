#include "launches.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "core/lifetime.hpp"

namespace tandem::stages {
namespace {

struct Register {
    std::mutex mutex;
    std::map<const void*, const char*> names;
    std::set<const void*> launched;
};

std::optional<int> most_resident;

std::string demangled(const char* name) {
    const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(name, nullptr, nullptr, nullptr),
                                                           std::free);
    return text ? text.get() : name;
}

}  // namespace

std::vector<KernelUse> kernels_so_far() {
    auto& seen = per_process<Register>();
    const std::lock_guard lock(seen.mutex);
    std::vector<KernelUse> uses;
    uses.reserve(seen.names.size());
    for (const auto& [kernel, name] : seen.names) uses.push_back({demangled(name), seen.launched.contains(kernel)});
    return uses;
}

SmallGpu::SmallGpu(int multiprocessors, std::optional<int> shared_bytes, std::optional<int> resident) {
    gpu_.multiprocessors = std::min(multiprocessors, gpu_.multiprocessors);
    gpu_.shared_bytes = shared_bytes.value_or(gpu_.shared_bytes);
    most_resident = resident;
}

SmallGpu::~SmallGpu() {
    gpu_ = actual_;
    most_resident.reset();
}

using Registration = void(void**, const char*, char*, const char*, int, uint3*, uint3*, dim3*, dim3*, int*);
Registration register_kernel asm("__real___cudaRegisterFunction");
Registration note_kernel asm("__wrap___cudaRegisterFunction");
decltype(cudaLaunchKernelExC) launch_kernel asm("__real_cudaLaunchKernelExC");
decltype(cudaLaunchKernelExC) note_launch asm("__wrap_cudaLaunchKernelExC");
decltype(cudaOccupancyMaxPotentialClusterSize) real_cluster_size asm("__real_cudaOccupancyMaxPotentialClusterSize");
decltype(cudaOccupancyMaxPotentialClusterSize) cluster_size asm("__wrap_cudaOccupancyMaxPotentialClusterSize");
using Occupancy = cudaError_t(int*, const void*, int, std::size_t, unsigned);
Occupancy real_occupancy asm("__real_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags");
Occupancy occupancy asm("__wrap_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags");

void note_kernel(void** module, const char* kernel, char* symbol, const char* name, int limit, uint3* thread,
                 uint3* block, dim3* threads, dim3* blocks, int* warp) {
    per_process<Register>().names[kernel] = name;
    register_kernel(module, kernel, symbol, name, limit, thread, block, threads, blocks, warp);
}

cudaError_t note_launch(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
    auto& seen = per_process<Register>();
    const std::lock_guard lock(seen.mutex);
    seen.launched.insert(kernel);
    return launch_kernel(config, kernel, arguments);
}

cudaError_t cluster_size(int* blocks, const void* kernel, const cudaLaunchConfig_t* config) {
    const cudaError_t status = real_cluster_size(blocks, kernel, config);
    *blocks = std::min(*blocks, most_resident.value_or(*blocks));
    return status;
}

cudaError_t occupancy(int* blocks, const void* kernel, int threads, std::size_t shared_bytes, unsigned flags) {
    const cudaError_t status = real_occupancy(blocks, kernel, threads, shared_bytes, flags);
    *blocks = std::min(*blocks, most_resident.value_or(*blocks));
    return status;
}

}  // namespace tandem::stages
