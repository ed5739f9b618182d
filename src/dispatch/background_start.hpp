#pragma once

#include <thread>

#include "core/settings.hpp"

namespace tandem::dispatch {

// Starts the device on another thread, while this one gives a call to the host. The start has ended when this object
// has, so the next call's path does not depend on a race. Nor can the program, back from its call, find CUDA half
// started as it forks, exits or changes its environment.
class BackgroundStart {
public:
    explicit BackgroundStart(Backend backend) noexcept;
    BackgroundStart(const BackgroundStart&) = delete;
    BackgroundStart& operator=(const BackgroundStart&) = delete;
    ~BackgroundStart();

private:
    Backend backend_;
    std::thread thread_;
};

}  // namespace tandem::dispatch
