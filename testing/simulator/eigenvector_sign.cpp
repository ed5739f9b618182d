// device/eigenvector_sign.hpp for the simulator.
#include "device/eigenvector_sign.hpp"

#include "launch.hpp"

namespace tandem::device {

template <Scalar T>
void choose_signs(Queue& queue, DeviceMatrix<T> z, Index real_row, DeviceMatrix<T> partners) {
    if (z.empty()) return;
    simulator::Launch launch(queue, "choose_signs", simulator::Engine::kernel);
    launch.require(real_row >= 0 && real_row < z.rows, "names a row outside the matrix");
    launch.require(partners.rows == 0 || partners.cols == z.cols, "has sizes that do not match");
    launch.submit([real_row, z = launch.writes(z), partners = launch.writes(partners)] {
        tandem::choose_signs(as_operand(z), real_row, as_operand(partners));
    });
}

#define INSTANTIATE(T) template void choose_signs<T>(Queue&, DeviceMatrix<T>, Index, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
