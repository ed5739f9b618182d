// Runs the work of device/nonsymmetric/vectors.hpp, a block for each vector. Latency bounds it: a reflector is one pass
// to sum and one to scale, and a back-substitution has a barrier for each row.
#include "common/block_collectives.cuh"
#include "common/element.cuh"
#include "device/nonsymmetric/vectors.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels::nonsymmetric {
namespace {

template <int threads, typename Work>
__global__ void __launch_bounds__(threads) work_on_vectors(const Work work) {
    __shared__ typename Work::Shared shared;
    await_earlier_kernels();
    work(BlockCollectives<threads>{}, shared, static_cast<int>(blockIdx.x));
}

template <int threads, typename Work>
void launch_vectors(device::Queue& queue, Index vectors, const Work& work) {
    launch(queue, {vectors, threads}, work_on_vectors<threads, Work>, work);
}

}  // namespace
}  // namespace kernels::nonsymmetric

using namespace kernels;
using namespace kernels::nonsymmetric;

template <Scalar T>
void device::make_reflector(Queue& queue, DeviceVector<T> x, DeviceVector<T> tau, DeviceVector<T> v,
                            DeviceVector<T> scaled_v) {
    const MakeReflector<Element<T>> work{to_kernel(x), to_kernel(tau), to_kernel(v), to_kernel(scaled_v)};
    launch_vectors<kernels::tuning::reflector_threads>(queue, 1, work);
}

template <Scalar T>
void device::substitute_shifted(Queue& queue, Side side, DeviceMatrixIn<T> t, Range rows,
                                SubstitutionScales<Real<T>> scales, DeviceMatrix<T> x) {
    const SubstituteShifted<Element<T>> work(side, to_kernel(t), rows, scales, to_kernel(x));
    launch_vectors<kernels::tuning::shifted_substitution_threads>(queue, work.vectors(), work);
}

template <Scalar T>
void device::normalize_eigenvectors(Queue& queue, Side side, Normalization normalization, DeviceMatrixIn<T> t,
                                    DeviceVectorIn<Exponent> exponents, DeviceMatrixIn<T> source,
                                    DeviceMatrix<T> target) {
    const NormalizeEigenvectors<Element<T>> work{
        side, normalization, to_kernel(t), plain(exponents), to_kernel(source), to_kernel(target)};
    launch_vectors<kernels::tuning::pass_threads>(queue, target.cols, work);
}

#define TANDEM_INSTANTIATE(T)                                                                          \
    template void device::make_reflector<T>(Queue&, DeviceVector<T>, DeviceVector<T>, DeviceVector<T>, \
                                            DeviceVector<T>);                                          \
    template void device::substitute_shifted<T>(Queue&, Side, DeviceMatrixIn<T>, Range,                \
                                                device::SubstitutionScales<Real<T>>, DeviceMatrix<T>); \
    template void device::normalize_eigenvectors<T>(Queue&, Side, Normalization, DeviceMatrixIn<T>,    \
                                                    DeviceVectorIn<Exponent>, DeviceMatrixIn<T>, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
