#pragma once

#include "launch.hpp"

namespace tandem::simulator {

// Independent tasks (i, j). It works backwards, which exposes a task that leans on an earlier one.
void submit_tasks(Launch& launch, Index rows, Index cols, const auto& task) {
    launch.submit([=] {
        for (Index j = cols - 1; j >= 0; --j) {
            for (Index i = rows - 1; i >= 0; --i) task(i, j);
        }
    });
}

}  // namespace tandem::simulator
