// Puts a proposal into place that the host knows to be accepted (accepted.cuh). The blocks are small and independent,
// so they slip in beside a product's, where those of complete_qr need most of the GPU at once. Memory bounds it.
#include "qr/accepted.cuh"

namespace tandem {
namespace kernels::qr {
namespace {

constexpr int accepting_threads = tuning::qr_accepting_warps * warp_size;

template <typename E>
constexpr int accepted_rows = (tuning::qr_accepting_warps * fragment_rows<E>);

template <typename E>
__global__ void __launch_bounds__(accepting_threads, 2)
    accept(const MatrixRef<const E> top, const MatrixRef<const E> m, const MatrixRef<const E> t, const MatrixRef<E> a,
           const VectorRef<E> tau, const MatrixRef<E> v) {
    static_assert(accepted_rows<E> >= widest);
    __shared__ Multiplier<E> multiplier;
    await_earlier_kernels();
    multiply_into_place<accepting_threads>(top, m, strip_of(a, accepted_rows<E>), strip_of(v, accepted_rows<E>),
                                           multiplier);
    if (blockIdx.x == 0 && threadIdx.x < a.cols) tau[threadIdx.x] = t(threadIdx.x, threadIdx.x);
}

}  // namespace
}  // namespace kernels::qr

template <Scalar T>
void device::accept_qr(Queue& queue, const QrProposal<T>& proposal, DeviceMatrix<T> a, DeviceVector<T> tau,
                       DeviceMatrix<T> v) {
    using namespace kernels;
    using E = Element<T>;
    launch(queue, {ceil_div(a.rows, qr::accepted_rows<E>), qr::accepting_threads}, qr::accept<E>,
           to_kernel(DeviceMatrix<const T>(proposal.top)), to_kernel(DeviceMatrix<const T>(proposal.multiplier)),
           to_kernel(DeviceMatrix<const T>(proposal.t)), to_kernel(a), to_kernel(tau), to_kernel(v));
}

#define TANDEM_INSTANTIATE(T) \
    template void device::accept_qr<T>(Queue&, const QrProposal<T>&, DeviceMatrix<T>, DeviceVector<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
