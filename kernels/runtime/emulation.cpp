// A build may meet any cuBLAS of its major version. So this calls nothing that 13.0 lacks, and leaves the guard to
// cuBLAS's defaults.
#include "runtime/emulation.hpp"

#include <cstdlib>
#include <utility>

#include "core/error.hpp"
#include "device/emulation.hpp"
#include "runtime/queue_state.hpp"

namespace tandem::kernels {

#if CUBLAS_VERSION >= 130100

namespace {

bool cublas_has_guarded_emulation() {
    int major = 0;
    int minor = 0;
    check(cublasGetProperty(MAJOR_VERSION, &major), "asking for cuBLAS's version");
    check(cublasGetProperty(MINOR_VERSION, &minor), "asking for cuBLAS's version");
    return std::pair(major, minor) >= std::pair(13, 1) &&
           std::getenv("CUBLAS_FIXEDPOINT_EMULATION_MANTISSA_BIT_COUNT") == nullptr &&
           std::getenv("CUBLAS_EMULATION_SPECIAL_VALUES_SUPPORT_MASK") == nullptr;
}

// Of one multiprocessor's tensor cores, on the GPUs for which cuBLAS has the emulation.
int int8_operations_per_cycle(int capability) {
    switch (capability) {
        case 80: return 4096;
        case 90: return 8192;
        case 100: return 16384;
        case 103: return 0;
        default: return capability > 80 ? 2048 : 0;
    }
}

}  // namespace

double emulated_flops_per_cycle(int capability) {
    constexpr double slices = 8;  // of ordinary data; each may meet each of the other operand's
    return cublas_has_guarded_emulation() ? int8_operations_per_cycle(capability) / (slices * slices) : 0;
}

EmulatingTurn::EmulatingTurn(device::Queue& queue) : HandleTurn(queue) {
    constexpr const char* action = "asking cuBLAS to emulate";
    const bool forced = queue.emulation() != Emulation::large_products;
    check(cublasSetWorkspace(*this, queue.state().emulation_workspace.get(), device::emulation_bytes), action);
    check(cublasSetEmulationStrategy(*this,
                                     forced ? CUBLAS_EMULATION_STRATEGY_EAGER : CUBLAS_EMULATION_STRATEGY_PERFORMANT),
          action);
    check(cublasGetMathMode(*this, &usual_), action);
    check(cublasSetMathMode(*this, CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH), action);
}

#else

double emulated_flops_per_cycle(int /*capability*/) { return 0; }

EmulatingTurn::EmulatingTurn(device::Queue& queue) : HandleTurn(queue) {
    throw Error(TANDEM_ERROR_INTERNAL, "this build's cuBLAS cannot emulate");
}

#endif

}  // namespace tandem::kernels
