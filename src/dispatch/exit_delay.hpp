// exit() takes CUDA and cuBLAS apart while other threads run on. A program with host matrices need not know that it
// uses either, so exit first waits for the calls that are on the device, and later ones take the host path.
#pragma once

namespace tandem::dispatch {

// While one of these lives, CUDA stays whole, unless it came too late.
class ExitDelay {
public:
    ExitDelay();
    ExitDelay(const ExitDelay&) = delete;
    ExitDelay& operator=(const ExitDelay&) = delete;
    ~ExitDelay();

    bool too_late() const { return too_late_; }

private:
    bool too_late_;
};

}  // namespace tandem::dispatch
