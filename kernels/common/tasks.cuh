// Runs independent tasks (i, j), a thread for each. Neighbouring threads take neighbouring i.
#pragma once

#include "common/launch.cuh"
#include "core/matrix.hpp"
#include "tuning.hpp"

namespace tandem::kernels {

template <typename Task>
__global__ void __launch_bounds__(tuning::pass_threads) run_tasks(const Task task, const Index rows, const Index cols) {
    const Index i = Index{blockIdx.x} * tuning::pass_threads + threadIdx.x;
    await_earlier_kernels();
    if (i >= rows) return;
    for (Index j = blockIdx.y; j < cols; j += gridDim.y) task(i, j);
}

template <typename Task>
void launch_tasks(device::Queue& queue, Index rows, Index cols, const Task& task) {
    const Grid grid{ceil_div(rows, tuning::pass_threads), tuning::pass_threads, std::min(cols, Grid::most_layers)};
    launch(queue, grid, run_tasks<Task>, task, rows, cols);
}

}  // namespace tandem::kernels
