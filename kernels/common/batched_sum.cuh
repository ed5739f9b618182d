// A thread's sum of a few terms that come from global memory.
#pragma once

namespace tandem::kernels {

// Adds term(k) for k = first, first + stride, ... below `end`, in that order. A batch of terms is fetched at once. So
// is the last, which an unrolled loop would take one by one, each with the whole latency of memory.
template <int batch, typename V, typename Term>
__device__ void add_in_batches(V& sum, int first, int end, int stride, Term term) {
#pragma unroll 1
    for (; first < end; first += batch * stride) {
        V terms[batch];
#pragma unroll
        for (int b = 0; b < batch; ++b) terms[b] = term(min(first + b * stride, end - 1));
#pragma unroll
        for (int b = 0; b < batch; ++b) sum = sum + (first + b * stride < end ? terms[b] : V{});
    }
}

}  // namespace tandem::kernels
