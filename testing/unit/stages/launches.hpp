// Watches and steers the kernels' launches. The linker's --wrap puts launches.cpp between them and CUDA's runtime.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/gpu.hpp"

namespace tandem::stages {

struct KernelUse {
    std::string name;
    bool launched;
};

// Every kernel in the program.
std::vector<KernelUse> kernels_so_far();

// Meanwhile this thread's launches see a smaller GPU, on which small matrices take the ways of large ones. `resident`
// bounds the blocks on a multiprocessor, and those in a cluster.
class SmallGpu {
public:
    explicit SmallGpu(int multiprocessors, std::optional<int> shared_bytes = {}, std::optional<int> resident = {});
    SmallGpu(const SmallGpu&) = delete;
    SmallGpu& operator=(const SmallGpu&) = delete;
    ~SmallGpu();

    void forgo_fp64_tensor_cores() { gpu_.sums_in_double = false; }

private:
    kernels::Gpu& gpu_ = const_cast<kernels::Gpu&>(kernels::current_gpu());
    kernels::Gpu actual_ = gpu_;
};

}  // namespace tandem::stages
