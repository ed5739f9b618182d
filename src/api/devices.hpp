// Loads a device library at the first call that needs it, and finds out where the caller's memory is.
#pragma once

#include <initializer_list>

#include "core/settings.hpp"
#include "drivers/seam.hpp"

namespace tandem::api {

// Throws TANDEM_ERROR_NO_DEVICE with the reason. A failure is final for the process.
const DeviceLibrary& device_library(Backend backend);

// The same, with the outcome left in device_state().
void start_device(Backend backend);

enum class DeviceState { not_started, running, missing, forked };

DeviceState device_state(Backend backend);

// Some failures end a call, and others the device. After note_failure, device_lost asks which it was.
void note_failure(Backend backend);
bool device_lost(Backend backend);

// The peak rate, in the problem's precision, of the device chosen at the start; before that, a guess.
double device_flops(Backend backend, const Problem& problem);

// An array that the caller passed. A null address stands for one that will not be touched.
struct Placement {
    const void* address;
    Space space;
    int position;
    std::size_t alignment = 1;  // that kernels need of a device array
};

template <typename T>
Placement placement(const Operand<T>& a) {
    return {a.storage().empty() ? nullptr : a.data, a.space, a.position, sizeof(T)};
}

// The device that owns the device arrays, or else the current one, or under MPI the local rank's if all arrays are the
// host's. An array in the wrong place is a bad argument.
int owning_device(const DeviceLibrary& library, std::initializer_list<Placement> arrays);

}  // namespace tandem::api
