// device/eigenvector_sign.hpp for the simulator.
#include "device/eigenvector_sign.hpp"

#include "launch.hpp"

namespace tandem::device {

template <Scalar T>
void choose_signs(Queue& queue, DeviceMatrix<T> z, Index real_row) {
    if (z.empty()) return;
    simulator::Launch launch(queue, "choose_signs", simulator::Engine::kernel);
    launch.require(real_row >= 0 && real_row < z.rows, "names a row outside the matrix");
    launch.submit([real_row, z = launch.writes(z)] {
        for (Index j = 0; j < z.cols; ++j) choose_sign(z.column(j), real_row);
    });
}

#define INSTANTIATE(T) template void choose_signs<T>(Queue&, DeviceMatrix<T>, Index);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
