// cuBLAS's emulation of double precision, by Ozaki's scheme. Its guard takes as many 8-bit slices as the operands need
// to be as accurate as FP64, and turns to FP64 if those are too many.
#pragma once

#include "runtime/cublas_handle.hpp"

namespace tandem::kernels {

// The flops that one multiprocessor emulates in a cycle, at most. 0 if this GPU or this cuBLAS has no guarded
// emulation.
double emulated_flops_per_cycle(int capability);

// A turn in which the handle emulates, in the queue's workspace for that.
class EmulatingTurn : public HandleTurn {
public:
    explicit EmulatingTurn(device::Queue& queue);
    EmulatingTurn(const EmulatingTurn&) = delete;
    EmulatingTurn& operator=(const EmulatingTurn&) = delete;
    ~EmulatingTurn() { cublasSetMathMode(*this, usual_); }

private:
    cublasMath_t usual_ = CUBLAS_DEFAULT_MATH;
};

}  // namespace tandem::kernels
