// device/reversal.hpp for the simulator.
#include "device/reversal.hpp"

#include <algorithm>
#include <vector>

#include "launch.hpp"

namespace tandem::device {

using simulator::Engine;
using simulator::Launch;
using simulator::Shape;

template <Scalar T>
void reverse_hermitian(Queue& queue, DeviceMatrixIn<T> a, DeviceMatrix<T> target, Part triangle) {
    Launch launch(queue, "reverse_hermitian", Engine::kernel);
    launch.require(a.cols == a.rows && target.rows == a.rows && target.cols == a.rows, "has sizes that do not match");
    const bool in_place = a.data == target.data;  // then it is one access, which may span both triangles
    const HostMatrix<T> output =
        launch.writes(target, in_place && triangle == Part::lower ? Shape::rectangle : simulator::shape_of(triangle));
    const HostMatrix<const T> input = in_place ? output : launch.reads(a, Shape::upper);
    launch.submit([triangle, a = input, target = output] {
        std::vector<T> entries;
        for (Index j = 0; j < a.cols; ++j) entries.insert(entries.end(), &a(0, j), &a(j, j) + 1);
        for (Index j = 0; j < a.cols; ++j) {
            for (Index i = a.rows - 1; i >= j; --i) {
                const Index row = a.rows - 1 - i;
                const Index col = a.cols - 1 - j;
                const T entry = entries[col * (col + 1) / 2 + row];
                triangle == Part::lower ? target(i, j) = entry : target(j, i) = conjugate(entry);
            }
        }
    });
}

template <Scalar T>
void reverse_rows(Queue& queue, DeviceMatrix<T> a) {
    if (a.empty()) return;
    Launch launch(queue, "reverse_rows", Engine::kernel);
    launch.submit([a = launch.writes(a)] {
        for (Index j = 0; j < a.cols; ++j) std::reverse(&a(0, j), &a(0, j) + a.rows);
    });
}

#define INSTANTIATE(T)                                                                    \
    template void reverse_hermitian<T>(Queue&, DeviceMatrixIn<T>, DeviceMatrix<T>, Part); \
    template void reverse_rows<T>(Queue&, DeviceMatrix<T>);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::device
